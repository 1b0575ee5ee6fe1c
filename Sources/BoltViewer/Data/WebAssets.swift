import BoltCore
import BoltModel
import BoltRenderer
import BoltSystem
import CWebAssets

/// The files of the viewer itself.
enum WebAssets {
  /// Changes with any of them, so that devices store them again after an upgrade.
  static let stamp = SHA256.hex(
    of: [bolt_web_page(), bolt_web_style(), bolt_web_script(), bolt_web_worker()].map { String(cString: $0) }.joined())

  static let names = ["index.html", "app.css", "app.js", "leaflet.js", "worker.js", "icon.png", "manifest.json"]

  /// A home-screen app on an iPad does not share the browser's cookies, so its start address carries the token.
  static func file(_ name: String, title: String, token: String? = nil, isExport: Bool = false) throws -> (
    bytes: [UInt8], type: String
  )? {
    func text(_ text: String, _ type: String) -> ([UInt8], String) { (Array(text.utf8), type + "; charset=utf-8") }
    switch name {
    case "index.html":
      return text(
        String(cString: bolt_web_page()).replacing(
          "data-mode=\"served\"", with: "data-mode=\"\(isExport ? "export" : "served")\""), "text/html")
    case "app.css": return text(String(cString: bolt_web_style()), "text/css")
    case "app.js": return text("\"use strict\";\n" + String(cString: bolt_web_script()), "text/javascript")
    case "worker.js": return text(String(cString: bolt_web_worker()), "text/javascript")
    case "leaflet.js":
      let code = String(cString: bolt_web_leaflet()).lines.filter { !$0.hasPrefix("//# sourceMappingURL") }.joined(
        separator: "\n")
      return text(
        "/* Leaflet, https://leafletjs.com. (c) Vladimir Agafonkin, CloudMade. BSD 2-Clause license. */\n" + code,
        "text/javascript")
    case "icon.png": return (try icon(), "image/png")
    case "manifest.json":
      let manifest = JSON([
        "name": title, "short_name": "Bolt", "start_url": token.map { "./?token=\($0)" } ?? "./", "scope": "./",
        "display": "standalone",
        "background_color": "#14181f", "theme_color": "#14181f",
        "icons": [JSON(["src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"])],
      ])
      return (manifest.bytes, "application/manifest+json")
    default: return nil
    }
  }

  private static func icon() throws -> [UInt8] {
    let canvas = Canvas(on: Bitmap(width: 512, height: 512), scale: 5.12)
    canvas.polygon(Rect(0, 0, 100, 100).corners, fill: 0xB91C1C)
    canvas.polygon(
      [(57, 16), (29, 55), (47, 55), (42, 84), (71, 43), (53, 43)].map { Point($0.0, $0.1) }, fill: 0xFFD23F)
    return try canvas.finish()
  }
}
