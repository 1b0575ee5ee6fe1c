import BoltBase

/// A date or time as spreadsheets and databases write one.
package enum TableTime {
  static let months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

  private static let weekdays = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

  /// A spreadsheet counts days from 1899-12-30. These are the years 1954 to 2119.
  private static let serialDays = 20_000.0...80_000
  private static let serialOf1970 = 25_569.0
  /// Of a year with two digits.
  private static let firstYearOfLastCentury = "50"

  /// Every moment that it may mean: 3/4/2026 has two, and what is no time has none.
  package static func readings(of text: String) -> [Timestamp] {
    if let iso = Timestamp(text) { return [iso] }
    if let number = Double(decimal: text) { return [time(ofNumber: number, written: text)].compactMap { $0 } }
    // ArcGIS writes "Thu, 01 Jan 1998 00:00:00 GMT".
    let words = Array(text.lowercased().substituting(",", " ").words.drop(while: weekdays.contains)).map {
      $0 == "gmt" ? "z" : $0
    }
    let clockStart = words.firstIndex { $0.has(":") } ?? words.endIndex
    guard let clock = clock(words[clockStart...].joined()) else { return [] }
    let parts = words[..<clockStart].flatMap { $0.split { "/.-".contains($0) } }.map(String.init)
    return dates(parts).compactMap { Timestamp($0.joined(separator: "-") + " " + clock) }.distinct(by: \.seconds)
  }

  /// Databases write "never" as a day at either end of time, or as the 0 of 1970.
  static func isNever(_ text: String) -> Bool {
    text.hasPrefix("9999") || text.has("/9999") || text.has(".9999")
      || readings(of: text).contains(where: standsForNever)
      || text.allSatisfy { "0-/.: ".contains($0) }
  }

  private static func standsForNever(_ time: Timestamp) -> Bool {
    let year = Int(time.text.prefix(4)) ?? 0
    return abs(time.seconds) < 2 * Timestamp.day || year <= 1900 || year >= 2999
  }

  /// The end of the day on which something ends; of two readings, the later. Nil for "never", and for what is no date.
  static func end(_ text: String) -> Timestamp? {
    if let year = year(in: text) { return Timestamp("\(year + 1)-01-01") }
    return isNever(text) ? nil : readings(of: text).max().map { Timestamp(seconds: $0.seconds + Timestamp.day) }
  }

  /// Of a cell that holds nothing else.
  static func year(in text: String) -> Int? {
    Int(text.withoutSpreadsheetDress).flatMap { (1901...2200).contains($0) ? $0 : nil }
  }

  /// When something starts; of two readings, the earlier.
  static func start(_ text: String) -> Timestamp? { isNever(text) ? nil : readings(of: text).min() }

  private static func time(ofNumber number: Double, written: String) -> Timestamp? {
    if serialDays.contains(number) {
      let wallClock = Timestamp(seconds: Int64(((number - serialOf1970) * Double(Timestamp.day)).whole)).text
      return Timestamp(String(wallClock.dropLast("Z".count)))
    }
    let digits = Array(written)
    if digits.count == "20260314".count {
      return Timestamp([digits[..<4], digits[4..<6], digits[6...]].map { String($0) }.joined(separator: "-"))
    }
    // Esri counts milliseconds from 1970. Fewer digits could be seconds.
    guard number == 0 || (12...15).contains(digits.count), number == number.rounded() else { return nil }
    return Timestamp(seconds: Int64((number / 1000).whole))
  }

  /// Year, month and day, in each order that the parts allow.
  private static func dates(_ parts: [String]) -> [[String]] {
    func year(_ text: String) -> String {
      text.count != 2 ? text : (text < firstYearOfLastCentury ? "20" : "19") + text
    }
    guard parts.count == 3 else { return [] }
    if let named = parts.firstIndex(where: \.startsWithLetter) {
      guard let month = months.firstIndex(where: parts[named].hasPrefix) else { return [] }
      let rest = parts.filter { !$0.startsWithLetter }
      guard rest.count == 2 else { return [] }
      let isYearFirst = rest[0].count == 4
      return [[year(rest[isYearFirst ? 0 : 1]), String(month + 1), rest[isYearFirst ? 1 : 0]]]
    }
    if parts[0].count == 4 { return [parts] }
    return [[year(parts[2]), parts[0], parts[1]], [year(parts[2]), parts[1], parts[0]]]
  }

  /// On the 24-hour clock.
  private static func clock(_ text: String) -> String? {
    guard !text.isEmpty else { return "0:00" }
    guard text.hasSuffix("am") || text.hasSuffix("pm") else { return text }
    guard let (hours, rest) = String(text.dropLast(2)).cut(at: ":"), let hour = Int(hours) else { return nil }
    return "\(hour % 12 + (text.hasSuffix("pm") ? 12 : 0)):\(rest)"
  }
}
