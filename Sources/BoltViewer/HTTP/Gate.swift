import BoltCore
import BoltSystem

/// Decides who may ask. Notes hold key-box codes, so neither another machine nor another web page gets in unasked.
struct Gate {
  /// Needed wherever the server can be reached from another machine.
  let token: String?
  /// Names that the server may be reached by, in lower case. Its bare addresses always count.
  let names: Set<String>
  let usesTLS: Bool

  /// Cookies ignore ports, so two binders on one machine need two names.
  private var cookieName: String { "bolt-" + SHA256.hex(of: token ?? "").prefix(8) }

  static func isLoopback(_ address: String) -> Bool {
    address == "::1" || (address.hasPrefix("127.") && address.parts(".").allSatisfy(\.isDigits))
  }

  private static func isPage(_ request: HTTPRequest) -> Bool { request.path == "/" || request.path == "/index.html" }

  func refusal(of request: HTTPRequest) -> HTTPResponse? {
    let authority = (request.header("Host") ?? "").lowercased()
    let isBracketed = authority.hasPrefix("[")
    let host =
      isBracketed ? String(authority.dropFirst().prefix { $0 != "]" }) : authority.cut(at: ":")?.before ?? authority
    // A foreign name that points here is how a web page gets around the browser's own rules; a bare address cannot be one.
    let isAddress = isBracketed || (host.parts(".").count == 4 && host.parts(".").allSatisfy(\.isDigits))
    guard host == "localhost" || names.contains(host) || (isAddress && (token != nil || Self.isLoopback(host))) else {
      return HTTPResponse(
        403, "This server does not answer to that name. Start it with --allow-host NAME if it should.")
    }
    let isOwnOrigin =
      request.header("Origin").map { ["http://" + authority, "https://" + authority].contains($0.lowercased()) } ?? true
    let isOpeningViewer =
      request.method == "GET" && Self.isPage(request) && request.header("Sec-Fetch-Mode") == "navigate"
    guard isOwnOrigin, ["same-origin", "none"].contains(request.header("Sec-Fetch-Site") ?? "none") || isOpeningViewer
    else { return HTTPResponse(403, "Other web pages may not use this server.") }
    guard token != nil else { return nil }
    let bearer = request.header("Authorization").flatMap { $0.hasPrefix("Bearer ") ? String($0.dropFirst(7)) : nil }
    return [request.query("token"), request.cookie(cookieName), bearer].contains(where: accepts)
      ? nil : HTTPResponse(401, "Open the whole link that `bolt serve` printed, with its token.")
  }

  /// Turns the token in a link into a cookie, so that it need not stay in the address bar.
  func cookie(for request: HTTPRequest) -> String? {
    guard let token, Self.isPage(request) else { return nil }
    return "\(cookieName)=\(token); Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax" + (usesTLS ? "; Secure" : "")
  }

  /// Compares hashes, so that the time taken tells nothing of the token.
  private func accepts(_ offered: String?) -> Bool { offered.map(SHA256.hex(of:)) == SHA256.hex(of: token ?? "") }
}
