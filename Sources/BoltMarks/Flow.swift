import BoltBase

/// How much water a hydrant gives.
package struct Flow: Sendable, Equatable {
  package enum Unit: String, Sendable, CaseIterable {
    case gallonsPerMinute = "gpm"
    case imperialGallonsPerMinute = "imperial gpm"
    case litersPerMinute = "L/min"
    case litersPerSecond = "L/s"
    case cubicMetersPerHour = "m³/h"

    private static let litersInGallon = 3.785411784, litersInImperialGallon = 4.54609

    var inGallonsPerMinute: Double {
      switch self {
      case .gallonsPerMinute: 1
      case .imperialGallonsPerMinute: Self.litersInImperialGallon / Self.litersInGallon
      case .litersPerMinute: 1 / Self.litersInGallon
      case .litersPerSecond: 60 / Self.litersInGallon
      case .cubicMetersPerHour: 1000 / 60 / Self.litersInGallon
      }
    }

    /// The first that is named anywhere in a text, such as a column's name.
    package init?(in text: String) {
      let words = text.plainWords.map { $0.startsWithDigit ? String($0.drop { $0.isNumber }) : $0 }
      let named = words.indices.lazy.compactMap { Self.spelled(by: words[$0...]) }.first
      let squashed = words.joined()
      let joined = Self.joinedSpellings.first { squashed.has($0) }.flatMap { Self.spellings[$0] }
      guard let unit = named ?? joined else { return nil }
      self = unit
    }

    /// The one that these words start with.
    fileprivate static func spelled(by words: ArraySlice<String>) -> Unit? {
      (1...longestSpelling).reversed().lazy.compactMap { spellings[words.prefix($0).joined()] }.first
    }

    private static let longestSpelling = 4
    /// Those that can be told inside a longer word, as in FLOWGPM.
    private static let joinedSpellings = ["gpm", "lpm", "lmin", "lps", "lsec", "m3h"]

    private static let spellings: [String: Unit] = {
      let liters = ["l", "lt", "ltr", "liter", "liters", "litre", "litres", "litros", "litri"]
      let minutes = ["m", "mn", "min", "minute", "minuto"]
      let parts: [(Unit, [String], [String])] = [
        (.gallonsPerMinute, ["g", "gal", "gals", "gallon", "gallons", "usg", "usgal"], minutes),
        (.imperialGallonsPerMinute, ["ig", "impg", "impgal", "imperialg", "imperialgallons", "ukg"], minutes),
        (.litersPerMinute, liters, minutes),
        (.litersPerSecond, liters, ["s", "sec", "sek", "seg", "second", "seconde", "sekunde", "segundo"]),
        (
          .cubicMetersPerHour, ["m3", "cbm", "cubicmeters", "cubicmetres"],
          ["h", "hr", "hour", "u", "uur", "std", "heure", "hora"]
        ),
      ]
      var spellings: [String: Unit] = ["cmh": .cubicMetersPerHour]
      for (unit, amounts, times) in parts {
        for amount in amounts {
          for link in ["", "p", "per", "a", "an", "pro", "par", "por"] {
            for time in times { spellings[amount + link + time] = unit }
          }
        }
      }
      // These are words and abbreviations of their own.
      for word in ["gm", "gam", "lam", "las", "lts", "liters", "litres"] { spellings[word] = nil }
      return spellings
    }()
  }

  package static let field = "flow"

  package let gallonsPerMinute: Double
  package let unit: Unit
  package let namesItsUnit: Bool

  /// In gallons a minute. Zero is how tables say that nothing was measured, 1.450 may well mean 1450, and 61503 is a date.
  static let possible = 10.0...10_000

  /// Nil for what is no flow that a hydrant could give. `usual` is the unit of a bare number, if that is known.
  package init?(_ text: String, usual: Unit? = .gallonsPerMinute) {
    let (digits, tail) = text.isDigits ? (text, "") : Self.parts(of: text)
    guard let number = MarkWords.number(in: digits) else { return nil }
    let rest = Self.droppingEndOfRange(tail, from: number)
    let own = rest.isEmpty ? nil : Unit.spelled(by: rest.plainWords[...])
    let isBare = rest.isEmpty || ["@", "(", "+", "at "].contains { rest.hasPrefix($0) }
    guard let unit = own ?? (isBare ? usual : nil) else { return nil }
    self.unit = unit
    namesItsUnit = own != nil
    // Nobody measures a hydrant's liters a minute to three decimals, so 1.600 is Europe's 1600.
    let hasPointForThousands = unit == .litersPerMinute && digits.trimmed.cut(at: ".")?.after.count == 3
    gallonsPerMinute = (hasPointForThousands && number < 100 ? number * 1000 : number) * unit.inGallonsPerMinute
    guard Self.possible.contains(gallonsPerMinute) else { return nil }
  }

  /// Its number as written, and what follows that.
  private static func parts(of text: String) -> (digits: String, tail: String) {
    let start = text.drop { ">≥=~ ".contains($0) }
    let digits = start.prefix {
      ($0.isASCII && $0.isNumber) || ".,'’".contains($0) || $0.unicodeScalars.allSatisfy { $0.isSpace }
    }
    return (String(digits), String(start.dropFirst(digits.count)))
  }

  /// "1000-1499" counts as its lower end, but "2019-06-15" is no range.
  private static func droppingEndOfRange(_ rest: String, from low: Double) -> String {
    guard let dash = rest.first, "-–".contains(dash) else { return rest }
    let digits = rest.dropFirst().prefix { $0.isNumber || ", ".contains($0) }
    guard let high = MarkWords.number(in: String(digits)), high > low else { return rest }
    return String(rest.dropFirst(1 + digits.count))
  }

  /// A flow as the log keeps it. Filters and bands take its first number for gallons a minute, so that must be true.
  package static func stored(_ text: String, usual: Unit?) -> String {
    let firstNumber = MarkWords.number(in: text)
    guard let flow = Flow(text, usual: usual) else {
      return (firstNumber ?? 0) < possible.lowerBound ? text : "unclear (\(text))"
    }
    guard flow.gallonsPerMinute != firstNumber else { return text }
    let given = flow.namesItsUnit ? text : "\(text) \(flow.unit.rawValue)"
    // Rounded down, so that it never rises into a better class.
    return "\(((flow.gallonsPerMinute * 10).rounded(.down) / 10).plain) gpm (\(given))"
  }

  /// In both units where none was chosen.
  package func inWords(inFeet: Bool?) -> String { Self.inWords(gallonsPerMinute, inFeet: inFeet) }

  package static func inWords(_ gallonsPerMinute: Double, inFeet: Bool?) -> String {
    let gallons = "\(gallonsPerMinute.whole) gpm"
    let liters = "\((gallonsPerMinute / Unit.litersPerMinute.inGallonsPerMinute).whole) L/min"
    guard let inFeet else { return "\(gallons) or \(liters)" }
    return inFeet ? gallons : liters
  }
}
