import BoltBase
import BoltGraphics
import BoltKit
import BoltLayout
import BoltMarks
import BoltStore
import BoltSystem
import BoltTables

/// The viewer as plain files, which open from a folder with no server.
///
/// All that belongs to one edition lies in a folder named after it, which index.html names. So one rename moves the
/// site from the old edition to the new, on any file system.
package struct StaticExport {
  package private(set) var pageCount = 0, markCount = 0, privateCount = 0
  /// Sheets and pages that the export can only name as missing.
  package private(set) var problems: [BoltError] = []
  /// Photos that are left out, since what the camera wrote into them cannot be taken out.
  package private(set) var withheldPhotos: [String] = []

  private static let editionPrefix = "edition-", editionDigits = 16
  private static let binderScript = "api/binder.js", marksScript = "api/marks.js"
  private static let fixedFiles = Set(WebAssets.names + [binderScript, "api/index.js", marksScript])

  package init(_ binder: Binder, to site: String, addresses: AddressFile?, includesPrivate: Bool) throws {
    // Releases before 1.2 wrote their one edition at the top.
    let earlier = ((try? Files.names(in: site)) ?? []).filter(Self.isEditionFolder) + [""]
    let namedPictures = earlier.map { Self.picturesNamed(in: site / $0 / Self.binderScript) }
    if earlier.count == 1, namedPictures[0] == nil { try binder.folder.requireOutside(site) }
    func mayReplace(_ path: String) -> Bool { Self.isOwn(path, in: site) }
    func mayRemove(_ path: String) -> Bool {
      let (edition, file) = Self.split(path)
      guard mayReplace(path) else { return false }
      // An edition's folder without its script is left from an export that was cut short.
      guard let named = earlier.firstIndex(of: edition).flatMap({ namedPictures[$0] }) else { return !edition.isEmpty }
      // A copy that the user made of a picture has Bolt's key too, but the earlier export does not name it.
      return file.within("pictures").map { named.contains($0.percentEncoded) } ?? true
    }
    // The binder's script says how old the marks are, so it follows them.
    let entries = [Self.marksScript, Self.binderScript, WebAssets.page]
    try Files.refreshFolder(site, entries: entries, mayReplace: mayReplace, mayRemove: mayRemove) { staging in
      let name = Self.editionPrefix + (try ViewerEdition.id(of: binder, addresses: addresses))
      let folder = staging / name
      let drawn = [binder.folder.rendersFolder] + earlier.map { site / $0 / "pictures" }
      try Self.copyCurrentPictures(of: binder, from: drawn, to: folder / "pictures")
      let failures = try Self.drawPictures(of: binder, into: folder / "pictures")
      let edition = try ViewerEdition(binder, addresses: addresses, failures: failures, folder: name)
      pageCount = edition.pictures.count
      problems = failures.compactMap(\.problem)
      try Self.write(edition.json, named: "binder", to: folder)
      try Self.write(
        JSON.answer(PackedData(binder.load([.wholeIndex, .search], addresses: addresses).lists())), named: "index",
        to: folder)
      try writeMarks(of: binder, to: folder, includesPrivate: includesPrivate)
      for file in WebAssets.names {
        let bytes = try WebAssets.file(file, title: edition.title, exportFolder: name)?.bytes ?? []
        try Files.write(bytes, to: (WebAssets.program.contains(file) ? folder : staging) / file)
      }
    }
  }

  /// By their addresses within the folder of pictures. Nil if there is no such script.
  private static func picturesNamed(in script: String) -> Set<String>? {
    (try? Files.readUTF8(script)).map { text in
      Set(
        text.parts("\"").compactMap { $0.cut(at: "?")?.before }.compactMap { address in
          address.within("pictures") ?? address.cut(at: "/")?.after.within("pictures")
        })
    }
  }

  private static func isEditionFolder(_ name: String) -> Bool {
    let id = String(name.dropFirst(editionPrefix.count))
    return name.hasPrefix(editionPrefix) && id.count == editionDigits && id.isHexDigits
  }

  /// The edition's folder, which is empty at the top, and the path within that.
  private static func split(_ path: String) -> (edition: String, file: String) {
    guard let (first, rest) = path.cut(at: "/"), isEditionFolder(first) else { return ("", path) }
    return (first, rest)
  }

  /// A picture carries Bolt's key and a photo is named by a hash.
  private static func isOwn(_ path: String, in site: String) -> Bool {
    let file = split(path).file
    if file.within("pictures") != nil { return file.fileExtension == "png" && PNG.isBolts(site / path) }
    return fixedFiles.contains(file) || (file.folder == "photos" && Photos.isName(file.fileName))
  }

  /// As a script, which a page in a folder may load. The JSON is a string for `JSON.parse`, which is faster than a
  /// literal and gives no key a special meaning.
  private static func write(_ json: [UInt8], named name: String, to folder: String) throws {
    let literal = JSON.string(String(utf8: json)).text
    try Files.write("deliver(\"\(name)\", JSON.parse(\(literal)));\n", to: folder / "api/\(name).js")
  }

  private mutating func writeMarks(of binder: Binder, to folder: String, includesPrivate: Bool) throws {
    let log = binder.markLog
    let all = try log.currentMarks()
    // Even a call that is open now is past by the time that anyone opens the site.
    let marks =
      includesPrivate
      ? all
      : all.compactMap { mark in
        [MarkKind.incident, MarkKind.run].contains(mark.kind)
          ? nil : mark.publicPart(as: binder.settings.legend[mark.kind])
      }
    markCount = marks.count
    privateCount = all.count - marks.count
    var packed = try PackedMarks(marks, in: log, stamp: "")
    packed.taken = try log.changeIDs(startingWith: ExportedChanges.idPrefix)
    try Self.write(JSON.answer(packed), named: "marks", to: folder)
    let commentPhotos = try log.comments(on: marks).values.joined().compactMap(\.photo)
    for photo in (marks.compactMap(\.photo) + commentPhotos).distinct {
      let source = binder.folder.root / Photos.folder / photo
      guard FileStatus(source, followingLinks: false)?.isFile == true else { continue }
      if let bare = PhotoMetadata.removed(from: try Files.read(source), format: photo.fileExtension) {
        try Files.write(bare, to: folder / "photos" / photo, durably: false)
      } else {
        withheldPhotos.append(Photos.folder / photo)
      }
    }
  }

  private static func copyCurrentPictures(of binder: Binder, from sources: [String], to folder: String) throws {
    let style = binder.renders.compactStyle
    for (file, sheet) in zip(binder.folder.listing.sheets, try binder.load(.sheets).series.sheets) {
      for page in sheet.info.pages.indices.map({ $0 + 1 }) {
        let path = file.picture(ofPage: page)
        let source = sources.first { source in
          let key = PNG.claimedKey(of: source / path).flatMap(RenderKey.init)
          return key?.isCurrent(sourceHash: sheet.hash, style: style, page: page) == true
        }
        if let source { try Files.copy(source / path, to: folder / path, durably: false) }
      }
    }
  }

  /// Returns the pages that failed.
  private static func drawPictures(of binder: Binder, into folder: String) throws -> [RenderedPage] {
    let style = binder.renders.compactStyle
    func isAllTiled(_ sheet: Sheet) -> Bool {
      let pages = sheet.info.pages
      return !pages.isEmpty
        && pages.allSatisfy { TilePyramid(bounds: $0.bounds, style: style) != nil && $0.damage.isEmpty }
    }
    let whole = try binder.load(.sheets).series.sheets.filter { !isAllTiled($0) }.map(\.name)
    var options = RenderOptions(folder: folder, sheets: whole)
    options.style = style
    let drawn = whole.isEmpty ? [] : try binder.renders.render(options)
    return try drawn.filter { $0.status == .failed }
      + binder.renders.drawTiles(of: binder.folder.listing.sheets, in: folder, style: style)
  }
}
