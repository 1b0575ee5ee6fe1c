import BoltCore

/// The known streets that answer to a name, on the maps and among the address points.
struct StreetChoice {
  typealias Matches = [(name: StreetName, match: StreetName.Match)]

  private(set) var onMaps: Matches = [], inPoints: Matches = []

  init(_ asked: StreetName, isStrained: Bool = false, isPrefix: Bool = false, in gazetteer: Gazetteer) throws {
    func matches(ofPoints: Bool) throws -> Matches {
      var found = try gazetteer.streets(core: asked.core, ofPoints: ofPoints).compactMap { known in
        asked.match(known).map { (name: known, match: $0) }
      }
      if isPrefix, !asked.core.isEmpty, !found.contains(where: { $0.match == .exact }) {
        let begun = try gazetteer.streets(
          from: String(asked.core.prefix(1)), through: asked.core.prefix(1) + "\u{10FFFF}", ofPoints: ofPoints)
        found = (found + begun.filter { Self.begins($0, with: asked) }.map { ($0, .partial) }).distinct(by: \.name.key)
      }
      // Beside a street of exactly this name, one of nearly this name is another street.
      let hasExact = found.contains { $0.match == .exact }
      return found.map { ($0.name, isStrained || (hasExact && $0.match != .exact) ? .doubtful : $0.match) }
    }
    onMaps = try matches(ofPoints: false)
    if gazetteer.source != nil { inPoints = try matches(ofPoints: true) }
  }

  /// Nil if no street answers.
  var quality: StreetName.Match? { (onMaps + inPoints).map(\.match).min() }

  /// The best matches, by the maps' names if they have any as good.
  var best: [StreetName] {
    let mapped = onMaps.filter { $0.match == quality }
    return (mapped.isEmpty ? inPoints.filter { $0.match == quality } : mapped).map(\.name)
  }

  /// Whether a house on this mapped street is surely on the one asked for.
  func isSure(_ key: String) -> Bool {
    guard let match = onMaps.first(where: { $0.name.key == key })?.match else { return false }
    return match == .exact
      || (match == .partial && onMaps.count { $0.match == .partial } == 1
        && inPoints.count { $0.match <= .partial } <= 1)
  }

  /// Whether `known` could be what someone has begun to type, even in the middle of "Street".
  private static func begins(_ known: StreetName, with typed: StreetName) -> Bool {
    guard typed.before.isEmpty || typed.before == known.before else { return false }
    if typed.type.isEmpty, known.core.hasPrefix(typed.core) { return true }
    guard typed.core.hasPrefix(known.core), typed.type.isEmpty else { return false }
    let rest = typed.core.dropFirst(known.core.count)
    return StreetWords.types.contains { $0.value == known.type && $0.key.hasPrefix(rest) }
  }

  /// Known streets spelled nearly like `asked`, nearest first.
  static func suggestions(for asked: StreetName, among known: [StreetName]) -> [StreetName] {
    let spelled = asked.core + asked.type
    let allowed = spelled.utf8.count <= 5 ? 1 : spelled.utf8.count <= 10 ? 2 : 3
    let scored = known.compactMap { street -> (street: StreetName, score: Int)? in
      guard abs(street.core.utf8.count - asked.core.utf8.count) <= 10 else { return nil }
      // A misspelled type ends up in the core: "mainstreat".
      let types =
        asked.type.isEmpty && asked.core.hasPrefix(street.core)
        ? StreetWords.types.filter { $0.value == street.type }.map(\.key) : []
      let distance = ([""] + types).map { asked.core.editDistance(to: street.core + $0) }.min() ?? 0
      guard distance <= allowed, distance * 2 < max(asked.core.utf8.count, 1) else { return nil }
      return (street, 2 * distance + (asked.type.isEmpty || asked.type == street.type ? 0 : 1))
    }
    let best = scored.map(\.score).min() ?? 0
    return Array(
      scored.filter { $0.score <= best + 1 }.sorted {
        $0.score != $1.score ? $0.score < $1.score : $0.street.text.precedesNaturally($1.street.text)
      }.map(\.street).distinct(by: \.key).prefix(4))
  }
}
