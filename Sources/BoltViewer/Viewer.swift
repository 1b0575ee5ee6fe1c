import BoltCore
import BoltKit
import BoltModel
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
    /// For opening the binder again as it changes.
    package var binder = Binder.Options()

    package init() {}
  }

  /// What to open in a browser, with the token if one is needed.
  package let link: String
  package let needsToken: Bool
  private let server: HTTPServer

  /// A gigabyte, whatever bolt.ini says, since a request is held in memory.
  private static let mostRequestKilobytes = 1024 * 1024

  package init(_ binder: Binder, options: Options) throws {
    let address = options.address == "localhost" ? "127.0.0.1" : options.address
    let machine = Environment.hostName.lowercased()
    needsToken = !Gate.isLoopback(address) || !options.hosts.isEmpty
    let token = needsToken ? try Self.token(for: binder, renewing: options.renewsToken) : nil
    let names = options.hosts.map { $0.lowercased() } + (needsToken ? [machine, machine + ".local"] : [])
    let tls = try options.tls.map {
      (certificate: try Files.readUTF8($0.certificate), key: try Files.readUTF8($0.key))
    }
    let routes = Routes(
      binder: try LiveBinder(binder, options: options.binder, addresses: options.addresses),
      gate: Gate(token: token, names: Set(names), usesTLS: tls != nil),
      mostBodyBytes: min(Self.mostRequestKilobytes, binder.settings.limits.requestKilobytes) * .kilobyte)
    // A tablet that drives out of range must not end the server.
    signal(SIGPIPE, SIG_IGN)
    server = try HTTPServer(address: address, port: options.port, tls: tls, responder: routes)
    let isEveryNetwork = ["0.0.0.0", "::"].contains(address)
    let literal = address.has(":") ? "[\(address)]" : address
    let host = isEveryNetwork ? names[0] : literal
    link = "\(tls == nil ? "http" : "https")://\(host):\(server.port)/" + (token.map { "?token=\($0)" } ?? "")
  }

  /// Kept outside the binder and readable by this user alone, so that tablets stay signed in when the server restarts.
  private static func token(for binder: Binder, renewing: Bool) throws -> String {
    let path = binder.survey.spareFolder / "viewer-token"
    let token = String.randomID() + String.randomID()
    if !renewing, let kept = try? Files.readUTF8(path), kept.count == token.count, kept.isHexDigits { return kept }
    let isFolderPrivate = (try? Files.makeFolder(path.folder)) != nil && chmod(path.folder, S_IRWXU) == 0
    if isFolderPrivate { try Files.write(token, to: path) }
    return token
  }
}
