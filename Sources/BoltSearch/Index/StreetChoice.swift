import BoltBase
import BoltPlaces

/// The known streets that answer to a name, on the maps, among the address points and among the centerlines.
package final class StreetChoice {
  package struct Option {
    package let name: StreetName
    /// How well it answers where something else can confirm it.
    let ownMatch: StreetName.Match
    /// How well it answers among its rivals, and with nothing else to go by.
    package var match: StreetName.Match

    init(_ name: StreetName, _ match: StreetName.Match) {
      self.name = name
      ownMatch = match
      self.match = match
    }
  }

  package let onMaps: [Option], inPoints: [Option], inCenterlines: [Option]
  /// Nil if no street answers.
  let quality: StreetName.Match?
  let bestOnMaps: [StreetName], bestInPoints: [StreetName], bestInCenterlines: [StreetName]

  /// Kept here by the `Gazetteer`, once it was asked for them.
  var numbers: StreetNumbers?

  private init(options: (StreetSource) -> [Option]) {
    onMaps = options(.maps)
    inPoints = options(.addressPoints)
    inCenterlines = options(.centerlines)
    let quality = (onMaps + inPoints + inCenterlines).map { $0.match }.min()
    func best(of options: [Option]) -> [StreetName] { options.filter { $0.match == quality }.map { $0.name } }
    self.quality = quality
    bestOnMaps = best(of: onMaps)
    bestInPoints = best(of: inPoints)
    bestInCenterlines = best(of: inCenterlines)
  }

  /// `isPrefix` takes the name as begun and perhaps not finished.
  package convenience init(_ asked: StreetName, isPrefix: Bool = false, in gazetteer: Gazetteer) {
    guard let namesake = asked.namesake, !Self.isKnown(asked, in: gazetteer), Self.isKnown(namesake, in: gazetteer)
    else {
      self.init { Self.options(for: asked, isPrefix: isPrefix, in: $0, of: gazetteer) }
      return
    }
    // People shorten East St to E St, but do not spell out the letter of E St.
    let least: StreetName.Match = namesake.core.utf8.count > 1 ? .partial : .doubtful
    self.init { Self.options(for: namesake, in: $0, of: gazetteer).map { Option($0.name, max($0.match, least)) } }
  }

  private static func isKnown(_ name: StreetName, in gazetteer: Gazetteer) -> Bool {
    StreetSource.allCases.contains { !options(for: name, in: $0, of: gazetteer).isEmpty }
  }

  private static func options(
    for asked: StreetName, isPrefix: Bool = false, in source: StreetSource, of gazetteer: Gazetteer
  ) -> [Option] {
    guard gazetteer.has(source) else { return [] }
    var found = gazetteer.streets(KeyMatch(asked.core), in: source).compactMap { known in
      asked.match(known).map { match in
        var option = Option(known, asked.hasDirectionOnOtherSide(of: known) ? .partial : match)
        option.match = match
        return option
      }
    }
    if found.contains(where: { $0.match == .exact }) {
      // Beside a street of exactly this name, one of nearly this name is another street.
      for index in found.indices where found[index].match != .exact { found[index].match = .doubtful }
    } else if isPrefix, !asked.core.isEmpty {
      let initials = [String(asked.core.prefix(1)), RouteName.sign].distinct
      let alike = initials.flatMap { gazetteer.streets(KeyMatch($0, isPrefix: true), in: source) }
      found = (found + alike.filter { $0.mayComplete(asked) }.map { Option($0, .partial) }).distinct { $0.name.key }
    }
    return found
  }

  /// With every match doubtful.
  var strained: StreetChoice { changing { Option($0.name, .doubtful) } }

  /// For when something else will tell the streets apart: ASH ST W then answers to "Ash St" as well as ASH ST does.
  lazy var widened = changing { Option($0.name, max($0.ownMatch, .partial)) }

  private func changing(_ change: (Option) -> Option) -> StreetChoice {
    let all = [onMaps, inPoints, inCenterlines]
    return StreetChoice { all[$0.rawValue].map(change) }
  }

  /// The best matches, by the maps' names if they have any as good.
  var best: [StreetName] { bestOnMaps.nonEmpty ?? bestInPoints.nonEmpty ?? bestInCenterlines }

  lazy var putsNumberLast = best.contains { $0.putsNumberLast }
  /// "N MAIN ST or S MAIN ST".
  lazy var bestInWords = best.map { $0.text }.listed(or: true)

  /// Whether a house on this mapped street is surely on the one asked for.
  func isSure(_ key: String) -> Bool {
    switch onMaps.first(where: { $0.name.key == key })?.match {
    case .exact: true
    case .partial: [onMaps, inPoints, inCenterlines].allSatisfy { $0.count { $0.match <= .partial } <= 1 }
    case .doubtful, nil: false
    }
  }
}

extension StreetName {
  private static let mostSuggestions = 4
  /// More than the longest type's spelling, which may be what makes one name longer than another.
  private static let mostLengthDifference = 10

  /// N Garth Ave, and GARTH AV N.
  fileprivate func hasDirectionOnOtherSide(of known: StreetName) -> Bool {
    before != known.before && before + after == known.before + known.after && (type.isEmpty || type == known.type)
  }

  /// Whether this could be what someone has begun to type, even in the middle of "Street".
  fileprivate func mayComplete(_ typed: StreetName) -> Bool {
    if isRoute { return text.squashed.hasPrefix(typed.text.squashed) }
    guard typed.type.isEmpty, typed.before.isEmpty || typed.before == before else { return false }
    if core.hasPrefix(typed.core) { return true }
    guard typed.core.hasPrefix(core) else { return false }
    let rest = typed.core.dropFirst(core.count)
    return spellingsOfType.contains { $0.hasPrefix(rest) }
  }

  private var spellingsOfType: [String] { StreetWords.types.filter { $0.value == type }.map { $0.key } }

  /// Known streets spelled nearly like this one, nearest first.
  func suggestions(among known: [StreetName]) -> [StreetName] {
    let scored = known.compactMap { street in unlikeness(to: street).map { (street: street, score: $0) } }
    let best = scored.map { $0.score }.min() ?? 0
    let close = scored.filter { $0.score <= best + 1 }.sorted {
      $0.score != $1.score ? $0.score < $1.score : $0.street.text.precedesNaturally($1.street.text)
    }
    return Array(close.map { $0.street }.distinct { $0.key }.prefix(Self.mostSuggestions))
  }

  /// Two for each slip in the name, and one for another type. Nil if this is no misspelling of that.
  private func unlikeness(to known: StreetName) -> Int? {
    guard abs(known.core.utf8.count - core.utf8.count) <= Self.mostLengthDifference else { return nil }
    // A misspelled type ends up in the core: "mainstreat".
    let mayHoldType = type.isEmpty && core.hasPrefix(known.core)
    let endings = [""] + (mayHoldType ? known.spellingsOfType : [])
    let slips = endings.map { core.editDistance(to: known.core + $0) }.min() ?? 0
    let isMostlyRight = slips * 2 < max(core.utf8.count, 1)
    guard slips <= allowedSlips, isMostlyRight else { return nil }
    return 2 * slips + (type.isEmpty || type == known.type ? 0 : 1)
  }

  private var allowedSlips: Int {
    switch (core + type).utf8.count {
    case ...5: 1
    case ...10: 2
    default: 3
    }
  }
}
