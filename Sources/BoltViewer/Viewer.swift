import BoltCore
import BoltKit
import BoltSystem
import Glibc

/// The viewer, served for as long as this exists.
package final class Viewer {
  package struct Options {
    package var address = "127.0.0.1", port = 8080
    /// More names that the server may be reached by, such as a proxy's.
    package var hosts: [String] = []
    /// Paths of PEM files.
    package var tls: (certificate: String, key: String)?
    package var addresses: AddressFile?
    package var renewsToken = false

    package init() {}
  }

  /// What to open in a browser, with the token if one is needed.
  package let link: String
  package let needsToken: Bool
  private let server: HTTPServer

  package init(_ binder: Binder, options: Options) throws {
    let address = options.address == "localhost" ? "127.0.0.1" : options.address
    let machine = Environment.hostName.lowercased()
    needsToken = !Gate.isLoopback(address) || !options.hosts.isEmpty
    let token = needsToken ? try Self.token(for: binder, renewing: options.renewsToken) : nil
    let names = options.hosts.map { $0.lowercased() } + (needsToken ? [machine, machine + ".local"] : [])
    let tls = try options.tls.map {
      (certificate: String(utf8: try Files.read($0.certificate)), key: String(utf8: try Files.read($0.key)))
    }
    let routes = Routes(
      library: try Library(binder, addresses: options.addresses),
      gate: Gate(token: token, names: Set(names), usesTLS: tls != nil),
      mostBodyBytes: min(1 << 20, binder.settings.limits.requestKilobytes) << 10)
    // A tablet that drives out of range must not end the server.
    signal(SIGPIPE, SIG_IGN)
    server = try HTTPServer(address: address, port: options.port, tls: tls, responder: routes)
    let host = ["0.0.0.0", "::"].contains(address) ? names[0] : address.has(":") ? "[\(address)]" : address
    link = "\(tls == nil ? "http" : "https")://\(host):\(server.port)/" + (token.map { "?token=\($0)" } ?? "")
  }

  /// Kept outside the binder and readable by this user alone, so that tablets stay signed in when the server restarts.
  private static func token(for binder: Binder, renewing: Bool) throws -> String {
    let path = binder.spareFolder / "viewer-token"
    if !renewing, let kept = (try? Files.read(path)).map({ String(utf8: $0) }), kept.count == 32,
      kept.allSatisfy(\.isHexDigit)
    {
      return kept
    }
    let token = MarkEntry.newID() + MarkEntry.newID()
    if (try? Files.makeFolder(path.folder)) != nil, chmod(path.folder, 0o700) == 0 { try Files.write(token, to: path) }
    return token
  }
}
