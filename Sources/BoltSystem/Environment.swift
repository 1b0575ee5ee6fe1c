import BoltBase
import CGLib
import CLinux
import Glibc

package enum Environment {
  /// Nil when unset or empty.
  package static subscript(name: String) -> String? {
    getenv(name).map { String(cString: $0) }?.nonEmpty
  }

  package static var cores: Int { max(1, Int(bolt_usable_cores())) }

  /// Where everything that can be rebuilt is kept.
  package static var cacheFolder: String {
    let usersCache = self["XDG_CACHE_HOME"] ?? (self["HOME"] ?? "/tmp") / ".cache"
    return self["BOLT_CACHE"] ?? usersCache / "bolt"
  }

  /// Where credentials are kept. A cache is cleared, shared and attached to bug reports.
  package static var stateFolder: String {
    (self["XDG_STATE_HOME"] ?? (self["HOME"] ?? "/tmp") / ".local/state") / "bolt"
  }

  package static var hostName: String { String(cString: g_get_host_name()) }

  /// This machine's IPv4 addresses on the networks that are up, without loopback.
  package static var networkAddresses: [String] {
    var first: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&first) == 0, let first else { return [] }
    defer { freeifaddrs(first) }
    return sequence(first: first) { $0.pointee.ifa_next }.compactMap { entry in
      guard let address = entry.pointee.ifa_addr, address.pointee.sa_family == AF_INET,
        Int(entry.pointee.ifa_flags) & Int(IFF_RUNNING | IFF_LOOPBACK) == IFF_RUNNING
      else { return nil }
      return String(cString: inet_ntoa(UnsafeRawPointer(address).load(as: sockaddr_in.self).sin_addr))
    }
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

extension Double {
  /// With exactly this many decimals, and never an exponent.
  package func fixed(_ decimals: Int) -> String {
    // The largest number has 309 digits.
    String(unsafeUninitializedCapacity: 400) { buffer in
      buffer.withMemoryRebound(to: CChar.self) {
        Int(bolt_format_fixed($0.baseAddress, $0.count, self, Int32(decimals)))
      }
    }
  }
}
