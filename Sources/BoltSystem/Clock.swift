import BoltBase
import Glibc

package enum Clock {
  /// In nanoseconds.
  package static let second = 1_000_000_000

  /// Since 1970.
  package static var nanoseconds: Int { read(CLOCK_REALTIME) }
  /// Seconds from an arbitrary start. Never runs backward.
  package static var uptime: Double { Double(read(CLOCK_MONOTONIC)) / Double(second) }

  package static func sleep(seconds: Double) { usleep(UInt32(seconds * 1e6)) }

  private static func read(_ clock: clockid_t) -> Int {
    var time = timespec()
    clock_gettime(clock, &time)
    return time.nanoseconds
  }
}

extension timespec {
  /// A date far out of range wraps around, since it only needs to differ from others.
  var nanoseconds: Int { tv_sec &* Clock.second &+ tv_nsec }
}

extension Timestamp {
  package static var now: Timestamp { Timestamp(nanoseconds: Clock.nanoseconds) }

  package init(nanoseconds: Int) { self.init(seconds: Int64(nanoseconds / Clock.second)) }

  package var age: String { ageInWords(at: .now) }
}
