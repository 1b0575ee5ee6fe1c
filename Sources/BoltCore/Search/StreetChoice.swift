/// The known streets that answer to a name, on the maps, among the address points and among the centerlines.
struct StreetChoice {
  struct Option {
    let name: StreetName
    let match: StreetName.Match
  }

  let onMaps: [Option]
  let inPoints: [Option]
  let inCenterlines: [Option]

  /// `isStrained` makes every match doubtful, and `isPrefix` takes the name as begun and perhaps not finished.
  init(_ asked: StreetName, isStrained: Bool = false, isPrefix: Bool = false, in gazetteer: Gazetteer) {
    func options(in source: StreetSource) -> [Option] {
      var found = gazetteer.streets(KeyMatch(asked.core), in: source).compactMap { known in
        asked.match(known).map { Option(name: known, match: $0) }
      }
      let hasExact = found.contains { $0.match == .exact }
      if isPrefix, !asked.core.isEmpty, !hasExact {
        let ofSameInitial = gazetteer.streets(KeyMatch(String(asked.core.prefix(1)), isPrefix: true), in: source)
        let begun = ofSameInitial.filter { $0.mayComplete(asked) }.map { Option(name: $0, match: .partial) }
        found = (found + begun).distinct { $0.name.key }
      }
      return found.map { option in
        // Beside a street of exactly this name, one of nearly this name is another street.
        let isOutdone = hasExact && option.match != .exact
        return isStrained || isOutdone ? Option(name: option.name, match: .doubtful) : option
      }
    }
    onMaps = options(in: .maps)
    inPoints = gazetteer.hasAddressPoints ? options(in: .addressPoints) : []
    inCenterlines = gazetteer.centerlines != nil ? options(in: .centerlines) : []
  }

  /// Nil if no street answers.
  var quality: StreetName.Match? { (onMaps + inPoints + inCenterlines).map { $0.match }.min() }

  var bestOnMaps: [StreetName] { best(of: onMaps) }
  var bestInPoints: [StreetName] { best(of: inPoints) }
  var bestInCenterlines: [StreetName] { best(of: inCenterlines) }

  /// The best matches, by the maps' names if they have any as good.
  var best: [StreetName] { [bestOnMaps, bestInPoints, bestInCenterlines].first { !$0.isEmpty } ?? [] }

  /// "N MAIN ST or S MAIN ST".
  var bestInWords: String { best.map { $0.text }.listed(or: true) }

  private func best(of options: [Option]) -> [StreetName] {
    let quality = quality
    return options.filter { $0.match == quality }.map { $0.name }
  }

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

  /// Whether this could be what someone has begun to type, even in the middle of "Street".
  fileprivate func mayComplete(_ typed: StreetName) -> Bool {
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
