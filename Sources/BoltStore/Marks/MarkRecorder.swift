import BoltBase
import BoltMarks
import BoltPlaces

/// A change that was not recorded because of what it asks for, rather than because the machine failed.
package struct RefusedChange: Error, CustomStringConvertible {
  package enum Ground { case badValue, noSuchMark, idTaken }

  package let ground: Ground
  let error: BoltError

  package var description: String { error.description }
}

/// The one way to change a mark. The command line and the server record a change at a time, and imports and feeds many.
package struct MarkRecorder {
  let reader: MarkReader
  let loader: EditionLoader
  var legend: Legend { loader.folder.settings.legend }

  package init(_ reader: MarkReader, loader: EditionLoader) {
    self.reader = reader
    self.loader = loader
  }

  /// Checks a change and writes it to the log. One that is sent again under its `id` is recorded once.
  /// A change that gives a kind and a place may make its mark. `photo` is the picture that it names, if that is new.
  package func record(
    _ asked: MarkChange, to mark: String, photo: [UInt8]? = nil, author: String, time: Timestamp = .now,
    id: String = .randomID()
  ) throws -> PlacedMark {
    let history = try reader.log.history(of: mark)
    let earlier = history.first { $0.id == id }
    let kind =
      asked.kind.flatMap { try? legend.kind(named: $0).get().id } ?? Mark(history: history, legend: legend).kind
    var change = try earlier == nil ? checked(asked, ofKind: kind, isNew: history.isEmpty) : asked
    if kind == MarkKind.hydrant {
      change.storeFlow(usual: loader.folder.settings.usesFeet == false ? .litersPerMinute : .gallonsPerMinute)
    }
    let entry = change.entry(id, to: mark, by: author, at: time, legend: legend)
    if let photo { try Photos.store(photo, in: loader.folder.root) }
    try reader.log.append([entry])
    guard try reader.log.history(of: mark).contains(where: entry.isSameChange) else {
      throw RefusedChange(
        ground: .idTaken, error: BoltError("", "Another change already has that id", "Give each change its own."))
    }
    return try reader.mark(named: mark)
  }

  /// Writes what Bolt itself has made of a feed, as one file. Such a mark may have no place.
  package func record(fed changes: [(mark: String, change: MarkChange, time: Timestamp)], author: String) throws {
    try reader.log.append(
      changes.map { mark, given, time in
        var change = given
        change.place = try given.place.map(tiedToTodaysMap)
        return change.entry(.randomID(), to: mark, by: author, at: time, legend: legend)
      })
  }

  private func checked(_ asked: MarkChange, ofKind kind: String, isNew: Bool) throws -> MarkChange {
    if let objection = asked.objection(legend: legend, isNew: isNew, currentKind: kind) {
      throw RefusedChange(ground: .badValue, error: objection)
    }
    guard !isNew || (asked.kind != nil && (asked.place != nil || !asked.needsPlace)) else {
      throw RefusedChange(
        ground: .noSuchMark, error: BoltError("", "There is no such mark", "A new one needs a kind and a place."))
    }
    var change = asked
    change.place = try asked.place.map(tiedToTodaysMap)
    return change
  }

  /// A place that gives neither the ground nor the map that it was made on means today's sheet of that name.
  private func tiedToTodaysMap(_ given: MarkPlace) throws -> MarkPlace {
    guard given.ground == nil, given.signature.isEmpty, let name = given.sheet else { return given }
    let page = try page(given.page, ofSheet: name, holding: given.point)
    var place = try reader.withMap { map, _ in map.drawings.place(on: page, at: given.point) }
    place.address = given.address
    return place
  }

  private func page(_ number: Int, ofSheet name: String, holding point: Point?) throws -> MapPage {
    func refusal(_ error: BoltError) -> RefusedChange { RefusedChange(ground: .badValue, error: error) }
    let file: Listing.File
    do { file = try loader.folder.listing.sheet(name) } catch { throw refusal(BoltError(wrapping: error)) }
    if let trouble = try loader.read([file])[0].info.unreadable { throw refusal(trouble.about(file.path)) }
    guard let page = try reader.edition.withGazetteer({ $0.sheets.page(number, ofSheet: file.name) }) else {
      throw refusal(BoltError(file.path, "it has no page \(number)"))
    }
    guard let point, !page.bounds.contains(point) else { return page }
    let size = "\(page.bounds.width.whole) × \(page.bounds.height.whole) points"
    throw refusal(
      BoltError(
        "\(point.x.plain),\(point.y.plain)", "it lies off \(file.name), which is \(size)", "Count from the top left."))
  }
}

extension MarkPlace {
  /// At a house or a crossing that a search found. `query` names it in an error.
  package init(at hit: Hit, query: String) throws {
    guard hit.certainty != .possible else {
      throw BoltError(
        query, "the map leaves it in doubt which house that is", "Look with `bolt search`, then use --sheet and --at.")
    }
    self.init(of: hit)
  }
}

extension MarkChange {
  /// Spells a hydrant's flow as the log keeps it. `usual` is the unit of a bare number, if that is known.
  mutating func storeFlow(usual: Flow.Unit?) {
    for index in fields.indices where MarkWords.field(fields[index].name) == Flow.field {
      fields[index].value = Flow.stored(fields[index].value.trimmed, usual: usual)
    }
  }
}
