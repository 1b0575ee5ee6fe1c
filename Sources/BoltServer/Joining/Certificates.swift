import BoltBase
import BoltSystem

/// A certificate authority for one binder's server, which a tablet trusts once, and the server's certificate from it.
/// Both meet Apple's rules: names as alternative names, use for servers, and less than 825 days.
struct Certificates {
  /// As PEM.
  let authority: String, server: String, serverKey: String
  /// Of the authority, as a tablet shows it.
  let fingerprint: String
  /// Then every device has to trust it anew.
  let isAuthorityNew: Bool

  private static let authorityDays = 3650, serverDays = 820
  /// Whoever took the authority's key could pass only for this server's names and for private addresses.
  private static let privateNetworks = [
    "10.0.0.0/255.0.0.0", "127.0.0.0/255.0.0.0", "172.16.0.0/255.240.0.0", "192.168.0.0/255.255.0.0",
  ]
  private static let newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-noenc"]

  /// `hosts` are names and addresses. `folder` must be this user's alone.
  init(for hosts: [String], in folder: String) throws {
    guard Environment.hasProgram("openssl") else {
      throw BoltError("--https", "openssl is not installed", "Install Debian's openssl.")
    }
    if let odd = hosts.first(where: { !$0.utf8.allSatisfy { $0.isLetter || $0.isDigit || ".-:".utf8.contains($0) } }) {
      throw BoltError(odd, "a certificate cannot have that name", "Use letters, digits, dots and hyphens.")
    }
    let maker = Maker(folder: folder, hosts: hosts)
    // The old authority may have run out, or not allow a name that the server has gained.
    isAuthorityNew = (try? maker.makeServer()) == nil
    if isAuthorityNew {
      try maker.makeAuthority()
      try maker.makeServer()
    }
    authority = try Files.readUTF8(folder / "authority.pem")
    server = try Files.readUTF8(folder / "server.pem")
    serverKey = try Files.readUTF8(folder / "server.key")
    let printed = try maker.openssl(["x509", "-in", folder / "authority.pem", "-noout", "-fingerprint", "-sha256"])
    fingerprint = (printed.cut(at: "=")?.after ?? "").trimmed.substituting(":", " ")
  }

  private struct Maker {
    let folder: String
    let hosts: [String]

    private static func isAddress(_ host: String) -> Bool { host.has(":") || host.parts(".").allSatisfy(\.isDigits) }

    func makeAuthority() throws {
      let own = hosts.map { host in
        guard Self.isAddress(host) else { return "DNS:\(host)" }
        return "IP:\(host)/"
          + (host.has(":") ? Array(repeating: "ffff", count: 8).joined(separator: ":") : "255.255.255.255")
      }
      let permitted = (own + privateNetworks.map { "IP:" + $0 }).map { "permitted;" + $0 }.joined(separator: ",")
      try make(
        "authority", days: authorityDays, subject: "Bolt maps \(String.randomID().prefix(6))",
        extensions: [
          "basicConstraints=critical,CA:TRUE,pathlen:0", "keyUsage=critical,keyCertSign,cRLSign",
          "nameConstraints=critical,\(permitted)",
        ])
    }

    func makeServer() throws {
      let names = hosts.map { (Self.isAddress($0) ? "IP:" : "DNS:") + $0 }.joined(separator: ",")
      try make(
        "server", days: serverDays, subject: "Bolt viewer",
        extensions: [
          "basicConstraints=critical,CA:FALSE", "keyUsage=critical,digitalSignature", "extendedKeyUsage=serverAuth",
          "subjectAltName=\(names)",
        ],
        signing: ["-CA", folder / "authority.pem", "-CAkey", folder / "authority.key"])
      try openssl(["verify", "-purpose", "sslserver", "-CAfile", folder / "authority.pem", folder / "server.pem"])
    }

    private func make(_ name: String, days: Int, subject: String, extensions: [String], signing: [String] = []) throws {
      let files = ["-keyout", folder / (name + ".key"), "-out", folder / (name + ".pem")]
      let terms =
        ["-config", "/dev/null", "-sha256", "-days", String(days), "-subj", "/CN=" + subject]
        + extensions.flatMap { ["-addext", $0] }
      try openssl(["req", "-x509"] + newKey + files + terms + signing)
    }

    @discardableResult func openssl(_ words: [String]) throws -> String {
      let outcome = try ChildProcess.run("openssl", words, seconds: 60)
      guard outcome.succeeded else {
        throw BoltError(
          folder, "openssl could not make a certificate: \(outcome.errors.trimmed)",
          "Give your own with --cert and --key.")
      }
      return String(utf8: outcome.output)
    }
  }
}
