import BoltCore
import BoltModel
import BoltRenderer
import BoltSystem

/// What became of one page in a render.
public struct RenderedPage: Sendable {
  public enum Status: String, Sendable { case rendered, cached, failed }

  /// The sheet's name.
  public let name: String
  public let page: Int
  /// Nil if it failed.
  public let png: String?
  public let status: Status
  /// Why it failed, or what is missing from a damaged page that was kept.
  public let problem: BoltError?
}

package struct RenderOptions {
  package var folder: String?, style: RenderStyle?
  /// All of them if empty.
  package var sheets: [String] = []
  package var force = false, keepsDamaged = false
  package var makesThumbnails = false, makesTiles = false
  /// Part `index`, from 1, of `count`.
  package var shard: (index: Int, count: Int)?

  package init() {}
}

extension Binder {
  package static let thumbnailFolder = "Thumbnails"
  package static let thumbnailStyle = RenderStyle(width: 320)

  package var rendersFolder: String { root / Listing.rendersFolder }

  /// Draws each page that has no current PNG in `folder`, which is the binder's Renders by default.
  /// A sheet that fails is reported in the result and stops no other.
  public func render(to folder: String? = nil, dpi: Double? = nil, sheets: [String] = [], force: Bool = false) throws
    -> [RenderedPage]
  {
    guard (1...10_000).contains(dpi ?? 1) else { throw BoltError("dpi", "it must be from 1 to 10000") }
    var options = RenderOptions()
    (options.folder, options.style, options.sheets, options.force) = (
      folder, dpi.map { RenderStyle(dpi: $0) }, sheets, force
    )
    return try render(options)
  }

  package func render(_ options: RenderOptions) throws -> [RenderedPage] {
    let folder = options.folder ?? rendersFolder
    let style = options.style ?? RenderStyle(dpi: settings.dpi)
    let files = try (options.sheets.isEmpty ? listing.sheets : options.sheets.map(listing.sheet).distinct(by: \.path))
      .filter { file in
        guard let shard = options.shard else { return true }
        var print = Fingerprint()
        print.mix(file.path.composed)
        return print.value % UInt64(shard.count) == shard.index - 1
      }
    var main = RenderRun(self, folder: folder, style: style, options: options)
    var pages = try main.run(files)
    let drawn = Set(pages.filter { $0.status != .failed }.map(\.name))
    let sound = files.filter { drawn.contains($0.name) }
    if options.makesThumbnails {
      var small = RenderRun(self, folder: folder / Self.thumbnailFolder, style: Self.thumbnailStyle, options: options)
      pages += try small.run(sound).filter { $0.status == .failed && $0.page == 1 }
    }
    if options.makesTiles { pages += try drawTiles(of: sound, in: folder, style: style, force: options.force) }
    return pages
  }

  /// Whether a file in a folder of renders is Bolt's to replace. In the binder's own, it goes by the name alone.
  func isBoltsPicture(_ path: String, in folder: String) -> Bool {
    guard path.fileExtension == "png" else { return false }
    return PNG.isBolts(path) || Files.isInside(folder, rendersFolder)
  }

  /// Removes the pictures that Bolt drew of sheets and pages that are gone, and returns their paths.
  /// A PNG without Bolt's key is someone else's, and stays.
  package func pruneRenders(in folder: String) throws -> [String] {
    guard !isLoneFile else {
      throw BoltError("--prune", "one PDF cannot tell which other sheets are gone", "Name the binder's folder.")
    }
    guard Files.isFolder(folder) else { return [] }
    let sheets = Dictionary(zip(listing.sheets.map { $0.picture(ofPage: 1) }, listing.sheets)) { first, _ in first }
    var removed: [String] = []
    var pyramids: [String] = []
    let pictures = try Files.walk(folder) { path in
      if path.fileExtension == TilePyramid.suffix { pyramids.append(path) }
      return path.fileExtension == TilePyramid.suffix
    }
    for path in pictures.map(\.path).filter({ $0.fileExtension == "png" }) + pyramids {
      let marker = folder / (pyramids.contains(path) ? path / TilePyramid.topTile : path)
      guard let text = PNG.claimedKey(of: marker), let page = text.parts(" ").dropFirst(3).first.flatMap({ Int($0) })
      else { continue }
      let own =
        path.hasPrefix(Self.thumbnailFolder + "/") ? String(path.dropFirst(Self.thumbnailFolder.count + 1)) : path
      let first = (page > 1 ? own.withoutExtension.withoutExtension : own.withoutExtension) + ".png"
      let pageCount =
        sheets[first] == nil ? 0 : PNG.claimedKey(of: folder / first).flatMap(RenderKey.init)?.pageCount ?? .max
      guard page > pageCount else { continue }
      if pyramids.contains(path) {
        try Files.removeFiles(in: folder / path) { PNG.claimedKey(of: folder / path / $0) != nil }
        Files.removeIfEmpty(folder / path)
      } else {
        Files.remove(folder / path)
      }
      removed.append(folder / path)
    }
    return removed
  }
}

extension RenderedPage: JSONValue {
  package var json: JSON {
    JSON(["name": name, "page": page, "png": png, "status": status.rawValue, "error": problem?.description])
  }
}
