import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting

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
    is one way*, 1 way, directionality, fahrtricht*, one way*, trafdir*, traffic dir*, dir travel, travel dir*, dirtrav*, flow dir*, traffic flow, einbahn*, fahrtrichtung, sens, \
    sentido, senso, rijricht*, eenrichting*
    """
  /// These may as well hold the N of N Main St.
  private static let vagueNames = ["direction", "dir", "richtung", "dircode"]
  /// The rule is someone else's, or only holds at times.
  private static let otherTraffic: PhraseList =
    "bicycle, bike, bus, psv, foot, moped, mofa, taxi, conditional, emergency, source, note, lanes"

  private static let yes: Set = ["yes", "y", "true", "ja", "j", "oui", "si", "sim"]
  private static let oneWay: PhraseList = "one way, 1 way, einbahn*, sens unique, unico, eenrichting*"
  private static let no: Set = ["no", "false", "0", "none", "nein", "non", "nao", "nee"]
  private static let forward: PhraseList = """
    in direction, digitizing direction, in digitalisierungsricht*, ft, from to, from node to, forward, with, fw, along, follow*, positive, same direction, as drawn, sens direct, direct, \
    in richtung, directo, diretto, direto, heen
    """
  private static let backward: PhraseList = """
    in opposite direction, tf, to from, to node to, backward, reverse*, against, bw, opposite, negative, sens inverse, inverse, gegen*, inverso, terug
    """
  private static let both: PhraseList = """
    both directions, dois, dos sentidos, b, both, two way*, 2 way, tw, bi, bidir*, alternating, not one way, double*, beide*, doble*, ambos, doppio*, entrambi, duplo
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
    let name = column.name
    // OpenStreetMap's oneway:bicycle, however it is cut.
    let isOthers =
      name.text.lowercased().hasPrefix("oneway:") && !["onewaymot", "onewayveh"].contains(where: name.key.hasPrefix)
    guard !name.mentions(Self.otherTraffic), !isOthers else { return nil }
    if name.mentions(Self.names) || isInverted
      || (name.isAmong(Self.vagueNames) && !column.isEmpty && !column.holds(.direction))
    {
      return
    }
    guard column.hasFewValues, column.share(where: { meaning(of: $0) != .notUnderstood || $0 == "reversible" }) >= 0.5,
      showsOneWays
    else {
      return nil
    }
  }

  /// It is a flag named `TWO_WAY`.
  private var isInverted: Bool { ["twoway", "istwoway", "2way"].contains(column.name.key) }

  /// By its values alone. Under a name of its own they must be words, since single letters are anyone's codes.
  private var showsOneWays: Bool {
    let isUnnamed = column.name.isGeneric || Self.isBegun(by: column.name)
    let telling = column.values.map(\.text).filter {
      isUnnamed ? !Content.flag.fits($0) || keys.contains("b") : $0.count > 1 && !Content.flag.fits($0)
    }
    if telling.contains(where: { Self.oneWay.isIn($0.plainWords) }) { return true }
    let meanings = telling.map(meaning)
    let directedCount = [Traffic.forward, .backward].count { meanings.contains(.traffic($0)) }
    guard !isUnnamed else {
      return directedCount > 0 || keys.contains(where: Self.isBound) || keys.contains("reversible")
    }
    return directedCount == 2 || (directedCount == 1 && (keys.contains("b") || meanings.contains(.traffic(.bothWays))))
  }

  /// Whether it could be a value of a column of directions, or of access.
  static func isKnown(_ value: String) -> Bool {
    Content.flag.fits(value) || isBound(key(value))
      || [forward, backward, both, oneWay].contains { $0.isIn(value.plainWords) }
      || RoadVocabulary.meaning(ofAccess: value) != nil
  }

  static func isBegun(by name: ColumnName) -> Bool { name.isStart(ofAny: [names]) }

  func meaning(of value: String) -> Meaning {
    let key = Self.key(value)
    if let traffic = taught[key] { return .traffic(traffic) }
    if isInverted { return StatusColumn.flag(value).map { $0 ? .traffic(.bothWays) : .oneWay } ?? .notUnderstood }
    // New York City's "with", "against" and "two-way".
    if keys.contains("t"), !keys.isDisjoint(with: ["w", "a"]),
      let traffic: Traffic = ["w": .forward, "a": .backward, "t": .bothWays][key]
    {
      return .traffic(traffic)
    }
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
    // "Against digitizing direction" holds a phrase for each.
    let phrase = starts.least {
      $0.at.count == 3 && words.contains("node") ? $0.at.lowerBound - words.count : $0.at.lowerBound
    }
    guard Set(starts.map { $0.traffic == .bothWays }).count < 2 else { return .notUnderstood }
    return phrase.map { .traffic($0.traffic) } ?? (Self.oneWay.isIn(words) ? .oneWay : .notUnderstood)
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
