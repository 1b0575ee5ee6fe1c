/// A moment, in whole seconds since 1970. The core has no clock: BoltSystem and the tablet add theirs.
package struct Timestamp: Sendable, Comparable, Packable {
  package var seconds: Int64 = 0

  package static let minute: Int64 = 60, hour = 60 * minute, day = 24 * hour

  package init() {}
  package init(seconds: Int64) { self.seconds = seconds }

  /// "5 min ago". Nil for a moment that is later than two clocks could differ by.
  package func age(at now: Timestamp) -> String? {
    let passed = now.seconds - seconds
    switch passed {
    case ...(-6 * Self.minute): return nil
    case ..<Self.minute: return "just now"
    case ..<(2 * Self.hour): return "\(passed / Self.minute) min ago"
    case ..<(2 * Self.day): return "\(passed / Self.hour) h ago"
    default: return "\(passed / Self.day) days ago"
    }
  }

  package static func < (a: Timestamp, b: Timestamp) -> Bool { a.seconds < b.seconds }
  package mutating func exchange(with wire: inout Wire) { wire.pass(&seconds) }
}
