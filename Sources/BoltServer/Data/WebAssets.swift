import BoltBase
import BoltGraphics
import BoltSystem
import FoundationEssentials

/// The files of the viewer itself.
enum WebAssets {
  struct File {
    let bytes: [UInt8]
    let type: String

    fileprivate static func text(_ text: String, _ type: String) -> File {
      File(bytes: Array(text.utf8), type: type + "; charset=utf-8")
    }
  }

  /// Plugins/BuildViewer makes them.
  private typealias Built = WebFilesInBase64

  private struct Manifest: Encodable {
    struct Icon: Encodable { let src = "icon.png", sizes = "512x512", type = "image/png", purpose = "any maskable" }

    let name: String
    let shortName = "Bolt"
    let startUrl: String
    let scope = "./"
    let display = "standalone"
    let backgroundColor = "#14181f", themeColor = "#14181f"
    let icons = [Icon()]
  }

  /// Changes with any of them, so that devices store them again after an upgrade.
  static let stamp = {
    let parts = [Built.page, Built.style, Built.script, Built.worker, tabletModuleInBase64]
    return String(SHA256.hex(of: parts.joined()).prefix(16))
  }()

  static let page = "index.html"
  /// Those that must be of the same build as the binder's data.
  static let program = ["app.css", "app.js", "leaflet.js"]
  static let names = [page] + program + ["worker.js", "icon.png", "manifest.json"]

  /// A home-screen app on an iPad does not share the browser's cookies, so its start address carries the token.
  /// `exportFolder` is where an export keeps its program and data.
  static func file(_ name: String, title: String, token: String? = nil, exportFolder: String? = nil) throws -> File? {
    switch name {
    case page:
      var html = text(of: Built.page)
      if let exportFolder {
        html.replace(#"data-mode="served""#, with: #"data-mode="export" data-folder="\#(exportFolder)/""#)
        for file in program { html.replace("\"\(file)\"", with: "\"\(exportFolder / file)\"") }
      }
      return .text(html, "text/html")
    case "app.css": return .text(text(of: Built.style), "text/css")
    case "app.js": return .text(script, "text/javascript")
    case "worker.js": return .text(text(of: Built.worker), "text/javascript")
    case "leaflet.js": return .text(leaflet, "text/javascript")
    case "icon.png": return File(bytes: try icon(), type: "image/png")
    case "manifest.json":
      let manifest = Manifest(name: title, startUrl: token.map { "./?token=\($0)" } ?? "./")
      return File(bytes: try JSON.encode(manifest), type: "application/manifest+json")
    default: return nil
    }
  }

  /// The core travels inside the script: a page opened from a folder cannot fetch it, and the two can never be of
  /// different builds.
  private static var script: String {
    """
    "use strict";
    const BUILD = "\(stamp)";
    const CORE_MODULE = "\(tabletModuleInBase64)";
    \(text(of: Built.script))
    """
  }

  private static var leaflet: String {
    let code = text(of: Built.leaflet).lines.filter { !$0.hasPrefix("//# sourceMappingURL") }
    let credit = "/* Leaflet, https://leafletjs.com. (c) Vladimir Agafonkin, CloudMade. BSD 2-Clause license. */"
    return ([credit] + code).joined(separator: "\n")
  }

  private static func text(of built: String) -> String { String(utf8: Data(base64Encoded: built) ?? Data()) }

  /// A yellow bolt on red, drawn in a square of 100.
  private static func icon() throws -> [UInt8] {
    let side = 512
    let canvas = Canvas(on: Bitmap(width: side, height: side), scale: Double(side) / 100)
    canvas.polygon(Rect(0, 0, 100, 100).corners, fill: 0xB91C1C)
    let bolt = [Point(57, 16), Point(29, 55), Point(47, 55), Point(42, 84), Point(71, 43), Point(53, 43)]
    canvas.polygon(bolt, fill: 0xFFD23F)
    return try canvas.finish()
  }
}
