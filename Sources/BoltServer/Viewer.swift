import BoltKit
import BoltSystem
import BoltTables
import Glibc

/// The viewer, served for as long as this exists.
package final class Viewer {
  package struct Options {
    package var address = "127.0.0.1", port = 8080
    /// More names that the server may be reached by, such as a proxy's.
    package var hosts: [String] = []
    /// Paths of PEM files.
    package var tls: (certificate: String, key: String)?
    /// HTTPS with a certificate of Bolt's own making.
    package var makesCertificate = false
    package var addresses: AddressFile?
    package var renewsToken = false
    /// For opening the binder again as it changes.
    package var binder = Binder.Options()

    package init() {}

    package var isLoopback: Bool {
      ["localhost", "::1"].contains(address) || (address.hasPrefix("127.") && address.parts(".").allSatisfy(\.isDigits))
    }
  }

  /// What a new tablet needs.
  package struct Invitation {
    package let link: String
    package let fingerprint: String
    /// Devices that trusted an earlier certificate have to join again.
    package let isNew: Bool

    package func qrCode() throws -> [String] { try QRCode.lines(of: link) }
  }

  /// What to open in a browser, with the token.
  package let link: String
  /// With a certificate of Bolt's own making.
  package let invitation: Invitation?
  let binder: LiveBinder
  private let server: HTTPServer
  private let pusher: Pusher

  /// A gigabyte, whatever bolt.ini says, since a request is held in memory.
  private static let mostRequestKilobytes = 1024 * 1024

  package init(_ binder: Binder, options: Options) throws {
    let address = options.address == "localhost" ? "127.0.0.1" : options.address
    let machine = Environment.hostName.lowercased()
    let isEveryNetwork = ["0.0.0.0", "::"].contains(address)
    let isReachableByOthers = !options.isLoopback || !options.hosts.isEmpty || options.makesCertificate
    let credentials = try Credentials(cacheFolder: binder.loader.spareFolder, renewingToken: options.renewsToken)
    let given = options.hosts.map { $0.lowercased() }
    let names = given + (isReachableByOthers ? [machine, machine + ".local"] : [])
    let addresses = isEveryNetwork ? Environment.networkAddresses : [address]
    let certificates =
      options.makesCertificate ? try credentials.certificates(for: Self.hosts(given + addresses, on: machine)) : nil
    let tls =
      try certificates.map { (certificate: $0.server, key: $0.serverKey) }
      ?? options.tls.map { (certificate: try Files.readUTF8($0.certificate), key: try Files.readUTF8($0.key)) }
    self.binder = try LiveBinder(binder, options: options.binder, addresses: options.addresses)
    pusher = Pusher(binder: self.binder, credentials: credentials)
    let routes = Routes(
      binder: self.binder, pusher: pusher,
      gate: Gate(credentials: credentials, names: Set(names), usesTLS: tls != nil),
      mostBodyBytes: min(Self.mostRequestKilobytes, binder.settings.limits.requestKilobytes) * .kilobyte,
      joining: certificates.map(JoinPage.init))
    // A tablet that drives out of range must not end the server.
    signal(SIGPIPE, SIG_IGN)
    server = try HTTPServer(address: address, port: options.port, tls: tls, responder: routes)
    // A tablet seldom knows this machine by its name.
    let reachable = options.makesCertificate ? given + addresses + names : names
    let host = isEveryNetwork ? reachable[0] : address.has(":") ? "[\(address)]" : address
    let (origin, query) = (
      "\(tls == nil ? "http" : "https")://\(host):\(server.port)/", "?token=" + credentials.token
    )
    link = origin + query
    invitation = certificates.map {
      Invitation(link: origin + JoinPage.path + query, fingerprint: $0.fingerprint, isNew: $0.isAuthorityNew)
    }
  }

  /// For as long as the program runs, and whenever bolt.ini turns it on.
  package func startPushing(warning: @escaping @Sendable (String) -> Void) {
    Thread.detach { [pusher] in pusher.run(warning: warning) }
  }

  /// The names that a certificate is to vouch for.
  private static func hosts(_ given: [String], on machine: String) -> [String] {
    let isPlainName = machine.utf8.allSatisfy { $0.isLetter || $0.isDigit || ".-".utf8.contains($0) }
    return (given + ["localhost"] + (isPlainName ? [machine, machine + ".local"] : [])).distinct
  }
}
