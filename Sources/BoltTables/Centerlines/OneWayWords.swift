import BoltCore
import BoltModel

/// What one column says of one-way traffic. Some letters and numbers mean one thing in one scheme and another in the
/// next, so the column is read as a whole.
struct OneWayWords {
  enum Meaning: Equatable {
    /// It is empty for a line that is closed both ways.
    case traffic(Traffic)
    /// One-way: as drawn, unless another column says which way.
    case oneWay
    /// One-way toward a compass bearing.
    case toward(Double)
    case notUnderstood
  }

  let column: Column
  private let taught: [String: Traffic]
  private let keys: Set<String>
  /// Beside 2 and 3, nothing says that 1 is "as drawn".
  private let hasOtherNumbers: Bool

  static let names: PhraseList = """
    one way*, trafdir*, traffic dir*, dir travel, travel dir*, dirtrav*, flow dir*, traffic flow, einbahn*, fahrtrichtung, sens, \
    sentido, senso, rijricht*, eenrichting*
    """
  /// These may as well hold the N of N Main St.
  private static let vagueNames = ["direction", "dir", "richtung", "dircode"]
  /// The rule is someone else's, or only holds at times.
  private static let otherTraffic: PhraseList =
    "bicycle, bike, bus, psv, foot, moped, mofa, taxi, conditional, emergency, source, note, lanes"

  private static let yes: Set = [
    "yes", "y", "true", "ja", "j", "oui", "si", "sim", "oneway", "1way", "sensunique", "einbahn",
  ]
  private static let no: Set = ["no", "false", "0", "none", "nein", "non", "nao", "nee"]
  private static let forward: PhraseList = """
    ft, from to, from node to, forward, with, fw, along, follow*, positive, same direction, as drawn, sens direct, direct, \
    in richtung, directo, diretto, direto, heen
    """
  private static let backward: PhraseList = """
    tf, to from, to node to, backward, reverse*, against, bw, opposite, negative, sens inverse, inverse, gegen*, inverso, terug
    """
  private static let both: PhraseList = """
    b, both, two way*, 2 way, tw, bi, bidir*, alternating, not one way, double*, beide*, doble*, ambos, doppio*, entrambi, duplo
    """

  /// Nil if the column is about something else.
  init?(_ column: Column, isChosen: Bool, file: CenterlineFile) {
    self.column = column
    keys = Set(column.values.map { Self.key($0.text) })
    let lessons: [(String?, Traffic)] = [
      (file.forward, .forward), (file.backward, .backward), (file.twoWay, .bothWays), (file.closed, []),
    ]
    taught = Dictionary(
      lessons.flatMap { words, traffic in (words ?? "").parts(",").map { (Self.key($0.trimmed), traffic) } }
    ) { $1 }
    let others = column.share { Int(Self.key($0)).map { abs($0) > 1 } ?? false }
    hasOtherNumbers = others * 5 > column.share { Self.key($0) == "1" }
    guard !isChosen else { return }
    guard !column.name.mentions(Self.otherTraffic) else { return nil }
    if column.name.mentions(Self.names) { return }
    if Self.isBegun(by: column.name), column.share(where: { Self.isBound(Self.key($0)) }) > 0 { return }
    if column.name.isAmong(Self.vagueNames), !column.isEmpty, !column.holds(.direction) { return }
    // By its values alone it must name both a way along the line and its lack, or both ways along it.
    let meanings = column.values.filter { !Content.flag.fits($0.text) || keys.contains("b") }.map {
      meaning(of: $0.text)
    }
    let directedCount = [Traffic.forward, .backward].count { meanings.contains(.traffic($0)) }
    let isPlain =
      !keys.isDisjoint(with: ["ft", "tf"]) && keys.contains { $0 != "ft" } || directedCount == 2
      || (directedCount == 1 && (meanings.contains(.traffic(.bothWays)) || column.name.isGeneric))
      || (column.name.isGeneric && (column.share { Self.isBound(Self.key($0)) } > 0 || keys.contains("b")))
    guard isPlain, column.hasFewValues, column.share(where: { meaning(of: $0) != .notUnderstood }) >= 0.6 else {
      return nil
    }
  }

  /// Whether it could be a value of a column of directions, or of access.
  static func isKnown(_ value: String) -> Bool {
    Content.flag.fits(value) || isBound(key(value)) || [forward, backward, both].contains { $0.isIn(value.plainWords) }
      || RoadVocabulary.meaning(ofAccess: value) != nil
  }

  static func isBegun(by name: ColumnName) -> Bool { name.isStart(ofAny: [names]) }

  func meaning(of value: String) -> Meaning {
    let key = Self.key(value)
    if let traffic = taught[key] { return .traffic(traffic) }
    if let bearing = bearing(of: key) { return .toward(bearing) }
    switch key {
    // Beside B for both, F and T are "from" and "to", or Dutch "heen" and "terug". Alone they are as likely "false" and "true".
    case "f" where keys.contains("b"), "h" where !keys.isDisjoint(with: ["b", "t"]): return .traffic(.forward)
    case "t" where !keys.isDisjoint(with: ["b", "h"]): return .traffic(.backward)
    // Beside FT and TF, and unless Y shows it to be "no", N is Esri's "no travel".
    case "n": return .traffic(!keys.isDisjoint(with: ["ft", "tf"]) && !keys.contains("y") ? [] : .bothWays)
    case "nv", "closed", "sansobjet": return .traffic([])
    case "1": return hasOtherNumbers ? .notUnderstood : keys.contains("-1") ? .traffic(.forward) : .oneWay
    case "-1": return .traffic(.backward)
    case _ where Self.yes.contains(key): return .oneWay
    case _ where Self.no.contains(key): return .traffic(.bothWays)
    default: break
    }
    let words = value.plainWords
    let found: [(PhraseList, Traffic)] = [(Self.forward, .forward), (Self.backward, .backward), (Self.both, .bothWays)]
    // In "traveling from TO node to FROM node" the first of the two that is named in full counts.
    let starts = found.compactMap { list, traffic in list.matches(in: words).first.map { (at: $0, traffic: traffic) } }
    let phrase = starts.filter { $0.at.count == 3 }.least(by: \.at.lowerBound) ?? (starts.count == 1 ? starts[0] : nil)
    return phrase.map { .traffic($0.traffic) } ?? .notUnderstood
  }

  private static func isBound(_ key: String) -> Bool {
    ["nb", "sb", "eb", "wb"].contains(key) || key.hasSuffix("bound")
  }

  /// N alone is "no", unless the column has other points of the compass.
  private func bearing(of key: String) -> Double? {
    let bare =
      key.hasSuffix("bound") ? String(key.dropLast("bound".count)) : Self.isBound(key) ? String(key.dropLast()) : key
    guard let point = StreetWords.directions[bare] else { return nil }
    let isCompass = Self.isBound(key) || key.count > 1 || !keys.isDisjoint(with: ["e", "w"])
    return isCompass ? Direction(rawValue: point)?.bearing : nil
  }

  private static func key(_ value: String) -> String {
    if let number = Double(decimal: value.folded) { return number.plain }
    // A spreadsheet may write −1 as "(1)", which must not pass for 1.
    return value.squashed.isDigits ? value : value.squashed
  }
}
