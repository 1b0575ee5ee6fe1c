import BoltCore
import BoltModel
import Glibc

/// A moment, in whole seconds since 1970.
package struct Timestamp: Sendable, Comparable, Packable {
  package var seconds = 0

  package init() {}
  package init(seconds: Int) { self.seconds = seconds }
  package static var now: Timestamp { Timestamp(seconds: Clock.nanoseconds / 1_000_000_000) }

  /// ISO 8601: a date, perhaps with a time and a zone. Without a zone it is this machine's.
  package init?(_ text: String) {
    let upper = text.trimmed.uppercased().substituting(" ", "T")
    let (date, clock) = upper.cut(at: "T") ?? (upper, "")
    let zoneStart = clock.firstIndex { "Z+-".contains($0) } ?? clock.endIndex
    let zone = String(clock[zoneStart...])
    let plain = String(clock[..<zoneStart])
    let days = date.parts("-")
    let times = (plain.cut(at: ".")?.before ?? plain).parts(":")
    let numbers = (days + times).compactMap { $0.isDigits && $0.count <= 4 ? Int32($0) : nil } + [0, 0, 0]
    guard days.count == 3, days[0].count == 4, [0, 2, 3].contains(times.count), numbers.count == 6 + times.count,
      numbers[3] < 24, numbers[4] < 60, numbers[5] < 61
    else { return nil }
    var parts = tm()
    (parts.tm_year, parts.tm_mon, parts.tm_mday, parts.tm_isdst) = (numbers[0] - 1900, numbers[1] - 1, numbers[2], -1)
    (parts.tm_hour, parts.tm_min, parts.tm_sec) = (numbers[3], numbers[4], numbers[5])
    seconds = zone.isEmpty ? mktime(&parts) : timegm(&parts)
    guard parts.tm_mon == numbers[1] - 1, (1001..<9999).contains(numbers[0]) else { return nil }
    guard !zone.isEmpty, zone != "Z" else { return }
    let digits = String(zone.dropFirst()).substituting(":", "")
    guard !zone.hasPrefix("Z"), digits.isDigits, [2, 4].contains(digits.count), let hours = Int(digits.prefix(2)) else {
      return nil
    }
    seconds -= (zone.hasPrefix("-") ? -1 : 1) * (hours * 3600 + (Int(digits.dropFirst(2)) ?? 0) * 60)
  }

  /// In UTC, as files and JSON have it.
  package var text: String { formatted("%Y-%m-%dT%H:%M:%SZ", isLocal: false) }
  /// For people.
  package var local: String { formatted("%Y-%m-%d %H:%M", isLocal: true) }
  /// For file names.
  package var compact: String { formatted("%Y%m%d-%H%M%S", isLocal: false) }

  package func age(at now: Timestamp = .now) -> String {
    let minutes = (now.seconds - seconds) / 60
    if minutes < -5 { return "dated \(local)" }
    return minutes < 1
      ? "just now"
      : minutes < 120 ? "\(minutes) min ago" : minutes < 2880 ? "\(minutes / 60) h ago" : "\(minutes / 1440) days ago"
  }

  private func formatted(_ format: String, isLocal: Bool) -> String {
    var time = seconds
    var parts = tm()
    _ = isLocal ? localtime_r(&time, &parts) : gmtime_r(&time, &parts)
    return String(unsafeUninitializedCapacity: 64) {
      $0.withMemoryRebound(to: CChar.self) { buffer in buffer.baseAddress.map { strftime($0, 64, format, &parts) } ?? 0
      }
    }
  }

  package static func < (a: Timestamp, b: Timestamp) -> Bool { a.seconds < b.seconds }
  package mutating func exchange(with wire: inout Wire) { wire.pass(&seconds) }
}

extension Timestamp: JSONValue { package var json: JSON { .string(text) } }
