import CStandard

/// Timestamps as text. The same code runs on the tablet, so a time is read alike everywhere.
extension Timestamp {
  /// ISO 8601: a date, perhaps with a time and a zone. Without a zone it is local. Leading zeros may be left out.
  package init?(_ text: String) {
    let upper = text.trimmed.uppercased().substituting(" ", "T")
    let (date, rest) = upper.cut(at: "T") ?? (upper, "")
    let clock = String(utf8: rest.utf8.prefix { $0 != "Z" && $0 != "+" && $0 != "-" })
    let zone = String(utf8: rest.utf8.dropFirst(clock.utf8.count))
    guard let wall = Self.seconds(onDay: date, at: clock) else { return nil }
    guard let offset = zone.isEmpty ? Self.localOffset(atWallClock: wall) : Self.offset(ofZone: zone) else {
      return nil
    }
    self.init(seconds: wall - offset)
  }

  /// As the end of something: a date alone includes its whole day.
  package init?(endOf text: String) { self.init(text.count <= "2026-03-14".count ? text + " 23:59:59" : text) }

  /// In UTC, as files and JSON have it.
  package var text: String { spelled(as: "####-##-##T##:##:##Z") }
  /// For file names.
  package var compact: String { spelled(as: "########-######") }
  /// For people.
  package var local: String { onWallClock.spelled(as: "####-##-## ##:##") }
  package var localDay: String { String(local.prefix("2026-03-14".count)) }

  package func ageInWords(at now: Timestamp) -> String { age(at: now) ?? "dated \(local)" }

  private var onWallClock: Timestamp { Timestamp(seconds: seconds + utcOffset) }

  /// Each `#` takes the next digit of the year, month, day, hour, minute and second in UTC. Empty for a moment past the
  /// calendar's ends.
  private func spelled(as pattern: String) -> String {
    var moment = time_t(seconds)
    var parts = tm()
    guard gmtime_r(&moment, &parts) != nil, (1 - 1900...9999 - 1900).contains(parts.tm_year) else { return "" }
    let year = parts.tm_year + 1900
    let pairs = [year / 100, year % 100, parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec]
    var bytes = Array(pattern.utf8)
    var written = 0
    for index in bytes.indices where bytes[index] == "#" {
      let pair = UInt8(pairs[written / 2])
      bytes[index] = "0" + (written.isMultiple(of: 2) ? pair / 10 : pair % 10)
      written += 1
    }
    return String(utf8: bytes)
  }

  /// As if it were in UTC. Nil for a day or a time that does not exist.
  private static func seconds(onDay date: String, at clock: String) -> Int64? {
    let (whole, fraction) = clock.cut(at: ".") ?? clock.cut(at: ",") ?? (clock, "0")
    let (days, times) = (date.parts("-"), whole.parts(":"))
    guard days.count == 3, [0, 2, 3].contains(times.count), fraction.isDigits, whole == clock || times.count == 3 else {
      return nil
    }
    let all = (days + times + ["0", "0", "0"]).prefix(6).map { $0.isDigits ? CInt($0) ?? -1 : -1 }
    // Any other year would not be written with four digits in every zone.
    let ranges: [ClosedRange<CInt>] = [1001...9998, 1...12, 1...31, 0...23, 0...59, 0...60]
    guard zip(ranges, all).allSatisfy({ $0.contains($1) }) else { return nil }
    var parts = tm()
    (parts.tm_year, parts.tm_mon, parts.tm_mday) = (all[0] - 1900, all[1] - 1, all[2])
    (parts.tm_hour, parts.tm_min, parts.tm_sec) = (all[3], all[4], min(all[5], 59))
    let seconds = Int64(timegm(&parts))
    // It has carried February 30 over into March.
    return parts.tm_mday == all[2] ? seconds : nil
  }

  /// Z, +02, +0200 or +02:00.
  private static func offset(ofZone zone: String) -> Int64? {
    guard zone != "Z" else { return 0 }
    let digits = String(zone.dropFirst()).substituting(":", "")
    guard !zone.hasPrefix("Z"), digits.isDigits, [2, 4].contains(digits.count), let number = Int64(digits) else {
      return nil
    }
    let (hours, minutes) = digits.count == 2 ? (number, 0) : (number / 100, number % 100)
    guard hours < 24, minutes < 60 else { return nil }
    return (zone.hasPrefix("-") ? -1 : 1) * (hours * hour + minutes * minute)
  }

  /// The hour that comes twice in the fall is taken the second time.
  private static func localOffset(atWallClock wall: Int64) -> Int64 {
    let later = Timestamp(seconds: wall + day).utcOffset
    return Timestamp(seconds: wall - later).utcOffset == later ? later : Timestamp(seconds: wall - day).utcOffset
  }
}
