import BoltBase
import BoltGraphics
import BoltSystem

package struct RenderOptions {
  /// Nil for the binder's own Renders.
  package var folder: String?
  /// Nil for the resolution in bolt.ini.
  package var style: RenderStyle?
  /// All of them if empty.
  package var sheets: [String] = []
  package var force = false
  /// Reads every PNG, even one that was proved whole and shows no sign of a change.
  package var verifies = false
  package var keepsDamaged = false
  package var makesThumbnails = false
  package var makesTiles = false
  /// Part `index`, from 1, of `count`.
  package var shard: (index: Int, count: Int)?

  package init(folder: String? = nil, sheets: [String] = []) {
    self.folder = folder
    self.sheets = sheets
  }

  /// Whether a sheet is in this shard. Every machine gives the same answer, however it spells accents.
  func takes(_ path: String) -> Bool {
    guard let shard else { return true }
    return Fingerprint.bucket(of: path.composed, among: shard.count) == shard.index - 1
  }
}

/// Keeps folders of PNGs in line with a binder's sheets.
package struct Renders {
  let loader: EditionLoader
  var binder: BinderFolder { loader.folder }

  static let thumbnailFolder = "Thumbnails"
  private static let thumbnailStyle = RenderStyle(width: 320)

  package init(_ loader: EditionLoader) { self.loader = loader }

  /// As bolt.ini has it.
  package var usualStyle: RenderStyle { RenderStyle(dpi: binder.settings.dpi) }
  /// For tablets: with a palette, a book takes about a third of the room.
  package var compactStyle: RenderStyle { RenderStyle(dpi: binder.settings.dpi, usesPalette: true) }

  /// Draws each page that has no current PNG. A sheet that fails is reported in the result and stops no other.
  package func render(_ options: RenderOptions) throws -> [RenderedPage] {
    let folder = options.folder ?? binder.rendersFolder
    let style = options.style ?? usualStyle
    let files = try binder.listing.sheets(named: options.sheets).filter { options.takes($0.path) }
    var main = try RenderRun(self, folder: folder, style: style, options: options)
    var pages = try main.run(files)
    let drawn = Set(pages.filter { $0.status != .failed }.map(\.name))
    let sound = files.filter { drawn.contains($0.name) }
    if options.makesThumbnails {
      var small = try RenderRun(
        self, folder: folder / Self.thumbnailFolder, style: Self.thumbnailStyle, options: options)
      pages += try small.run(sound).filter { $0.status == .failed && $0.page == 1 }
    }
    if options.makesTiles { pages += try drawTiles(of: sound, in: folder, style: style, force: options.force) }
    return pages
  }

  /// The file of one picture or tile, at `path` within a folder of renders, drawn now if need be.
  ///
  /// It is drawn into Renders, so that a sync shares it; but not over one that someone drew at another size, nor
  /// where the binder is read-only, nor if it is to be compact.
  package func file(at path: String, ofSheet name: String, page: Int, isTile: Bool, isCompact: Bool = false) throws
    -> String
  {
    let style = isCompact ? compactStyle : usualStyle
    let sheet = try binder.listing.sheet(name)
    let hash = try loader.hashes(of: [sheet])[0].get()
    func wholePicture(in folder: String) -> RenderKey? {
      guard let key = PNG.key(ofWhole: folder / path).flatMap(RenderKey.init) else { return nil }
      return key.sourceHash == hash && key.page == page && !key.isPartial ? key : nil
    }
    let own = binder.rendersFolder
    let existing = wholePicture(in: own)
    // One with a palette will do.
    if existing?.style.hasPrefix(style.name) == true { return own / path }
    let canShare = existing == nil && canWriteOwnFolder && !isCompact
    var options = RenderOptions(sheets: [name])
    let folder = canShare ? own : loader.spareFolder / (isCompact ? "Compact" : Listing.rendersFolder)
    (options.folder, options.style) = (folder, style)
    if isTile, wholePicture(in: folder)?.style == style.name { return folder / path }
    let results = try isTile ? drawTiles(of: [sheet], in: folder, style: style) : render(options)
    if let problem = results.first(where: { $0.page == page })?.problem { throw problem }
    return folder / path
  }

  private var canWriteOwnFolder: Bool {
    let own = binder.rendersFolder
    return !binder.isLoneFile && Files.isWritable(Files.exists(own) ? own : binder.root)
  }

  /// Whether a file in a folder of renders is Bolt's to replace. In the binder's own, it goes by the name alone.
  func mayReplace(_ path: String, in folder: String) -> Bool {
    path.fileExtension == "png" && (PNG.isBolts(path) || Files.isInside(folder, binder.rendersFolder))
  }
}
