import BoltCore
import CLinux
import Glibc

package enum Environment {
  /// Nil when unset or empty.
  package static subscript(name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  package static var cores: Int { max(1, Int(bolt_usable_cores())) }

  /// Where everything that can be rebuilt is kept.
  package static var cacheFolder: String {
    self["BOLT_CACHE"] ?? (self["XDG_CACHE_HOME"] ?? (self["HOME"] ?? "/tmp") / ".cache") / "bolt"
  }

  package static var hostName: String {
    var name = [UInt8](repeating: 0, count: 256)
    name.withUnsafeMutableBytes { _ = $0.baseAddress.map { gethostname($0.assumingMemoryBound(to: CChar.self), 255) } }
    return String(utf8: name.prefix { $0 != 0 })
  }

  /// Who signs what is written here.
  package static var author: String {
    self["BOLT_AUTHOR"] ?? self["USER"] ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_name) } ?? "unknown"
  }

  /// Binding a book keeps every sheet open at once.
  package static func allowManyOpenFiles() { bolt_raise_file_limit() }

  /// A limit on file size should fail the write, as a full disk does, rather than kill the process.
  package static func surviveFileSizeLimit() { signal(SIGXFSZ, SIG_IGN) }

  /// Whether a program of this name is on the PATH.
  package static func hasProgram(_ name: String) -> Bool {
    (self["PATH"] ?? "").parts(":").contains { access($0 / name, X_OK) == 0 }
  }
}

package enum Clock {
  /// Since 1970.
  package static var nanoseconds: Int { read(CLOCK_REALTIME) }
  /// Seconds from an arbitrary start. Never runs backward.
  package static var uptime: Double { Double(read(CLOCK_MONOTONIC)) / 1e9 }

  package static func sleep(seconds: Double) { usleep(UInt32(seconds * 1e6)) }

  private static func read(_ clock: clockid_t) -> Int {
    var time = timespec()
    clock_gettime(clock, &time)
    return time.tv_sec * 1_000_000_000 + time.tv_nsec
  }
}

extension Double {
  /// With exactly this many decimals, and never an exponent.
  package func fixed(_ decimals: Int) -> String {
    String(unsafeUninitializedCapacity: 400) { buffer in
      buffer.withMemoryRebound(to: CChar.self) {
        Int(bolt_format_fixed($0.baseAddress, $0.count, self, Int32(decimals)))
      }
    }
  }
}
