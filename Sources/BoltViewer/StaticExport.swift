import BoltCore
import BoltKit
import BoltModel
import BoltRenderer
import BoltSystem

/// The viewer as plain files, which open from a folder with no server.
package struct StaticExport {
  package private(set) var pageCount = 0, markCount = 0, privateCount = 0
  /// Sheets and pages that the export can only name as missing.
  package private(set) var problems: [BoltError] = []

  /// Tells an earlier export, which may be renewed, from any other folder, which may not.
  private static let sign = "api/binder.js"
  private static let fixedFiles = Set(WebAssets.names + [sign, "api/index.js", "api/marks.js"])

  package init(_ binder: Binder, to folder: String, addresses: AddressFile?, includesPrivate: Bool) throws {
    if !Files.exists(folder / Self.sign) { try binder.requireOutside(folder) }
    // A copy that the user made of a picture has Bolt's key too, but the earlier export does not name it.
    let earlier = String(utf8: (try? Files.read(folder / Self.sign)) ?? [])
    func mayReplace(_ path: String) -> Bool { Self.isOwn(path, in: folder) }
    func mayRemove(_ path: String) -> Bool {
      mayReplace(path) && (path.folder == "photos" || earlier.has(path.percentEncoded + "?"))
    }
    try Files.refreshFolder(folder, mayReplace: mayReplace, mayRemove: mayRemove) { staging in
      let failures = try drawPictures(
        of: binder, into: staging / "pictures", reusing: [binder.rendersFolder, folder / "pictures"])
      let edition = try Edition(binder, addresses: addresses, failures: failures)
      let all = try binder.marks()
      let marks = all.filter { includesPrivate || !$0.kind.isPrivate }
      (pageCount, markCount, privateCount, problems) = (
        edition.pages.count, marks.count, all.count - marks.count, failures.compactMap(\.problem)
      )
      for photo in marks.compactMap(\.mark.photo).distinct {
        let source = binder.marksFolder / Photos.folder / photo
        if FileStatus(source, followingLinks: false)?.isFile == true {
          try Files.copy(source, to: staging / "photos" / photo, durably: false)
        }
      }
      let data = [
        ("binder", edition.overview.bytes), ("index", try binder.searchData(for: edition, addresses: addresses)),
        ("marks", try binder.markData(marks, stamp: "").bytes),
      ]
      for (name, json) in data {
        // As a string for JSON.parse, which is faster than a literal and gives no key a special meaning.
        try Files.write(
          Array("deliver(\"\(name)\", JSON.parse(".utf8) + JSON.string(String(utf8: json)).bytes + Array("));\n".utf8),
          to: staging / "api/\(name).js")
      }
      for name in WebAssets.names {
        try Files.write(WebAssets.file(name, title: edition.title, isExport: true)?.bytes ?? [], to: staging / name)
      }
    }
  }

  /// A picture carries Bolt's key and a photo is named by its own hash.
  private static func isOwn(_ path: String, in folder: String) -> Bool {
    if path.hasPrefix("pictures/") { return path.fileExtension == "png" && PNG.isBolts(folder / path) }
    return fixedFiles.contains(path) || (path.folder == "photos" && Photos.isName(path.fileName))
  }

  /// Returns the pages that failed.
  private func drawPictures(of binder: Binder, into folder: String, reusing sources: [String]) throws -> [RenderedPage]
  {
    let style = RenderStyle(dpi: binder.settings.dpi)
    let sheets = zip(binder.listing.sheets, try binder.atlas().sheets)
    for (file, sheet) in sheets {
      for page in sheet.facts.pages.indices.map({ $0 + 1 }) {
        let path = file.picture(ofPage: page)
        let source = sources.first {
          PNG.claimedKey(of: $0 / path).flatMap(RenderKey.init)?.isCurrent(
            sourceHash: sheet.hash, style: style, page: page) == true
        }
        if let source { try Files.copy(source / path, to: folder / path, durably: false) }
      }
    }
    let isLarge = Dictionary(
      uniqueKeysWithValues: sheets.map {
        (
          $0.name,
          !$1.facts.pages.isEmpty
            && $1.facts.pages.allSatisfy { TilePyramid(bounds: $0.bounds, style: style) != nil && $0.damage.isEmpty }
        )
      })
    let whole = binder.sheetNames.filter { isLarge[$0] == false }
    let drawn = whole.isEmpty ? [] : try binder.render(to: folder, sheets: whole)
    return try drawn.filter { $0.status == .failed }
      + binder.drawTiles(of: binder.listing.sheets, in: folder, style: style)
  }
}
