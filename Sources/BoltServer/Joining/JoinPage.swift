import BoltSystem

/// The page that the QR code opens, which has a new tablet trust the server.
struct JoinPage {
  let certificates: Certificates

  static let path = "join"
  private static let certificatePath = "bolt-maps.crt"

  func file(_ path: String, title: String, token: String) -> WebAssets.File? {
    switch path {
    case Self.certificatePath:
      WebAssets.File(bytes: Array(certificates.authority.utf8), type: "application/x-x509-ca-cert")
    case Self.path:
      WebAssets.File(bytes: Array(page(title: title, token: token).text.utf8), type: "text/html; charset=utf-8")
    default: nil
    }
  }

  private func page(title: String, token: String) -> Markup {
    """
    <!doctype html>
    <html lang="en" class="page">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Join \(title)</title>
    <link rel="stylesheet" href="app.css?token=\(token)">
    <main>
    <h1>Join \(title)</h1>
    <p>Once for each device, so that it can keep the maps offline and show its position.</p>
    <ol>
    <li><a class="button" href="\(Self.certificatePath)?token=\(token)">Download the certificate</a>
    <li>On an iPad or iPhone, open Settings, tap <b>Profile Downloaded</b>, and install it. Under More Details, its
    SHA-256 fingerprint must be the one that <code>bolt serve</code> printed.
    <li>In Settings, go to General, About, <b>Certificate Trust Settings</b>, and turn on Bolt maps.
    On Android, install the file as a CA certificate under Security instead.
    <li><a class="button" href="./?token=\(token)">Open the maps</a>
    <li>Tap Share, then <b>Add to Home Screen</b>. Open it from there, and wait for “Ready offline”.
    </ol>
    </main>
    """
  }
}
