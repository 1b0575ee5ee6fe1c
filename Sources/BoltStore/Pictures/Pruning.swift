import BoltBase
import BoltGraphics
import BoltSystem

extension Renders {
  /// Removes the pictures that Bolt drew of sheets and pages that are gone, and returns their paths.
  /// A PNG without Bolt's key is someone else's, and stays.
  package func prune(_ folder: String) throws -> [String] {
    guard !binder.isLoneFile else {
      throw BoltError("--prune", "one PDF cannot tell which other sheets are gone", "Name the binder's folder.")
    }
    guard Files.isFolder(folder) else { return [] }
    let firstPages = Set(binder.listing.sheets.map { $0.picture(ofPage: 1) })
    var pyramids: [String] = []
    let files = try Files.walk(folder) { path in
      let isPyramid = path.fileExtension == TilePyramid.suffix
      if isPyramid { pyramids.append(path) }
      return isPyramid
    }
    /// `marker` is the PNG whose key speaks for `path`.
    func isLeftOver(_ path: String, marker: String) -> Bool {
      guard let page = Self.page(inKeyOf: folder / marker) else { return false }
      let firstPage = Self.firstPicture(ofSheetShownBy: path, page: page)
      guard firstPages.contains(firstPage) else { return true }
      guard let key = PNG.claimedKey(of: folder / firstPage).flatMap(RenderKey.init) else { return false }
      return page > key.pageCount
    }
    let oldPictures = files.map(\.path).filter { $0.fileExtension == "png" && isLeftOver($0, marker: $0) }
    let oldPyramids = pyramids.filter { isLeftOver($0, marker: $0 / TilePyramid.topTile) }
    for path in oldPictures { Files.remove(folder / path) }
    for path in oldPyramids {
      try Files.removeFiles(in: folder / path) { PNG.claimedKey(of: folder / path / $0) != nil }
      Files.removeIfEmpty(folder / path)
    }
    return (oldPictures + oldPyramids).map { folder / $0 }
  }

  /// A1.png, for A1.page2.png, A1.tiles or Thumbnails/A1.png.
  static func firstPicture(ofSheetShownBy path: String, page: Int) -> String {
    let stem = (path.within(thumbnailFolder) ?? path).withoutExtension
    let withoutPage = page > 1 ? stem.withoutExtension : stem
    return withoutPage + ".png"
  }

  /// The fourth word of a key of any release, where `RenderKey` reads only this one's.
  private static func page(inKeyOf path: String) -> Int? {
    PNG.claimedKey(of: path)?.parts(" ").dropFirst(3).first.flatMap { Int($0) }
  }
}
