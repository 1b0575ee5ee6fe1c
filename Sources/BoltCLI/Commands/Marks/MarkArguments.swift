import BoltBase
import BoltKit
import BoltMarks
import BoltStore
import BoltSystem

extension PlacedMark {
  var location: String {
    if let carrier = mark.carrier { return "on " + carrier }
    if mark.place.isNowhere { return mark.kind == MarkKind.alert ? "area-wide" : "without a place" }
    guard let spot = spots.first else { return unplacedFrom.map { "UNPLACED, was on \($0)" } ?? "on no sheet" }
    return pageName(spot.sheet, spot.page) + (spot.point.map { " at \($0.x.whole),\($0.y.whole)" } ?? ", whole sheet")
  }
}

/// For answers that lack such marks, or have no room to say so.
func warnOfUnplaced(among marks: [PlacedMark]) {
  let names = marks.compactMap { placed in
    placed.unplacedFrom.map { "\(placed.title) \(placed.mark.shortID) (was on \($0))" }
  }
  guard !names.isEmpty else { return }
  Console.warn("bolt: unplaced, since the map has changed or gone: \(names.listed()). `bolt mark show` has more.")
}

/// The words and flags that several commands about marks share.
extension Invocation {
  var author: String { self["author"] ?? Environment.author }

  func binderAndMark() throws -> (Binder, PlacedMark) {
    let (words, path) = try arguments(1)
    let binder = try open(path)
    do { return (binder, try binder.marks().mark(named: words[0])) } catch {
      // A pre-plan is known by its address.
      guard words[0].words.count > 1, let hit = try binder.lookup(addresses: nil).search(words[0]).surePlace,
        let plan = try binder.marks().withMap({ map in map.prePlans(of: MarkPlace(of: hit)).first.map(map.placed) })
      else { throw error }
      return (binder, plan)
    }
  }

  /// A date and time, or a span before now such as `2h` or `7d`.
  func time(_ name: String) throws -> Timestamp? {
    guard let text = self[name] else { return nil }
    let units: [Character: Int64] = ["m": Timestamp.minute, "h": Timestamp.hour, "d": Timestamp.day]
    if let unit = text.last.flatMap({ units[$0] }), let count = Int64(text.dropLast()), (0..<100_000).contains(count) {
      return Timestamp(seconds: Timestamp.now.seconds - count * unit)
    }
    guard let time = name == "until" ? Timestamp(endOf: text) : Timestamp(text) else {
      throw BoltError(
        "--\(name) \(text)", "it is not a time", "Write 2026-03-14, 2026-03-14T09:30, or how long ago: 30m, 2h, 7d.")
    }
    return time
  }

  /// A kind that has left the legend can still be asked for, while it has marks.
  func kind(named name: String, in binder: Binder) throws -> String {
    switch binder.settings.legend.kind(named: name) {
    case .success(let kind): return kind.id
    case .failure(let error):
      guard try !binder.marks().marks(matching: MarkFilter(kinds: [name]), most: 1).isEmpty else { throw error }
      return name
    }
  }

  func fields() throws -> [(name: String, value: String)] {
    try all("field").map { text in
      guard let (name, value) = text.cut(at: "=") else { throw BoltError("--field \(text)", "it must be NAME=VALUE") }
      return (name, value)
    }
  }

  /// From `Option.markTests`.
  func markTests() throws -> MarkFilter {
    var filter = MarkFilter()
    filter.status = self["status"]
    filter.text = self["text"]
    filter.fields = try all("field").map { try FieldTest($0) }
    return filter
  }
}
