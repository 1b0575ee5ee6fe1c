import BoltGraphics
import BoltSystem

/// Keeps folders of PNGs in line with a binder's sheets.
package struct Renders {
  let loader: EditionLoader
  var binder: BinderFolder { loader.folder }

  static let thumbnailFolder = "Thumbnails"
  static let thumbnailStyle = RenderStyle(width: 320)

  package init(_ loader: EditionLoader) { self.loader = loader }

  /// As bolt.ini has it.
  var usualStyle: RenderStyle { RenderStyle(dpi: binder.settings.dpi) }
  /// For tablets: with a palette, a book takes about a third of the room.
  package var compactStyle: RenderStyle { RenderStyle(dpi: binder.settings.dpi, usesPalette: true) }

  /// Whether a file in a folder of renders is Bolt's to replace. In the binder's own, it goes by the name alone.
  func mayReplace(_ path: String, in folder: String) -> Bool {
    path.fileExtension == "png" && (PNG.isBolts(path) || Files.isInside(folder, binder.rendersFolder))
  }

  var canWriteOwnFolder: Bool {
    let own = binder.rendersFolder
    return !binder.isLoneFile && Files.isWritable(Files.exists(own) ? own : binder.root)
  }

}
