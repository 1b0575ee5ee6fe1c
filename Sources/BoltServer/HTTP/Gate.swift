import BoltBase
import BoltSystem

/// Decides who may ask. Notes hold key-box codes, so neither another machine nor another web page gets in unasked.
struct Gate {
  let credentials: Credentials
  /// Names that the server may be reached by, in lower case. Its bare addresses always count.
  let names: Set<String>
  let usesTLS: Bool

  /// The longest that browsers allow.
  private static let cookieSeconds = 400 * Timestamp.day

  var token: String { credentials.token }

  /// Cookies ignore ports, so two binders on one machine need two names.
  private var cookieName: String { "bolt-" + SHA256.hex(of: token).prefix(8) }

  private static func isPage(_ request: HTTPRequest) -> Bool { request.path == "/" || request.path == "/index.html" }

  func refusal(of request: HTTPRequest) -> HTTPResponse? {
    let authority = (request.header("Host") ?? "").lowercased()
    guard answers(to: authority) else {
      return HTTPResponse(
        .forbidden, "This server does not answer to that name. Start it with --allow-host NAME if it should.")
    }
    guard Self.isFromOwnPage(request, authority: authority) else {
      return HTTPResponse(.forbidden, "Other web pages may not use this server.")
    }
    guard !offeredTokens(in: request).contains(where: accepts) else { return nil }
    return Self.isPage(request) && request.header("Accept")?.has("text/html") == true
      ? Self.signInPage : HTTPResponse(.unauthorized, "It needs the token in the link that `bolt serve` printed.")
  }

  /// An app on a Home Screen has no address bar, and always starts with the token that it was added with.
  private static var signInPage: HTTPResponse {
    let page = """
      <!doctype html>
      <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Bolt</title>
      <h1>This server needs its token</h1>
      <form action="./"><label>Paste the link that <code>bolt serve</code> printed, or type its token:
      <input name="token" size="34" required autocomplete="off" autocapitalize="off"></label> <button>Open the maps</button></form>
      """
    var response = HTTPResponse(Array(page.utf8), type: "text/html; charset=utf-8")
    response.status = .unauthorized
    response.headers["Content-Security-Policy"] = "default-src 'none'; form-action 'self'; frame-ancestors 'none'"
    return response
  }

  /// A foreign name that points here is how a web page gets around the browser's own rules; a bare address cannot be one.
  func answers(to authority: String) -> Bool {
    let isIPv6 = authority.hasPrefix("[")
    let host = isIPv6 ? String(authority.dropFirst().prefix { $0 != "]" }) : authority.cut(at: ":")?.before ?? authority
    if host == "localhost" || names.contains(host) { return true }
    let isIPv4 = host.parts(".").count == 4 && host.parts(".").allSatisfy(\.isDigits)
    return isIPv4 || isIPv6
  }

  /// A link on another page may open the viewer, and nothing else.
  private static func isFromOwnPage(_ request: HTTPRequest, authority: String) -> Bool {
    if let origin = request.header("Origin"),
      !["http://" + authority, "https://" + authority].contains(origin.lowercased())
    {
      return false
    }
    let isOpeningViewer =
      request.method == "GET" && (isPage(request) || request.path == "/" + JoinPage.path)
      && request.header("Sec-Fetch-Mode") == "navigate"
    return isOpeningViewer || ["same-origin", "none"].contains(request.header("Sec-Fetch-Site") ?? "none")
  }

  private func offeredTokens(in request: HTTPRequest) -> [String?] {
    let authorization = request.header("Authorization")?.cut(at: " ")
    return [
      // Someone may have pasted the whole link.
      request.query("token")?.trimmed.parts("=").last, request.cookie(cookieName),
      authorization?.before == "Bearer" ? authorization?.after : nil,
    ]
  }

  /// Turns the token in a link into a cookie, so that it need not stay in the address bar.
  func cookie(for request: HTTPRequest) -> String? {
    guard Self.isPage(request) else { return nil }
    return "\(cookieName)=\(token); Path=/; Max-Age=\(Self.cookieSeconds); HttpOnly; SameSite=Lax"
      + (usesTLS ? "; Secure" : "")
  }

  /// Compares hashes, so that the time taken tells nothing of the token.
  private func accepts(_ offered: String?) -> Bool { offered.map(SHA256.hex(of:)) == SHA256.hex(of: token) }
}
