import BoltCore

/// The georeferenced areas of a page, from ISO 32000's /VP or the older /LGIDict.
struct Viewports {
  /// The largest: the sheet's own map.
  private(set) var main: Viewport?
  private(set) var insets: [Rect] = []

  /// A viewport with less than this share of the largest one's area is an inset.
  private static let insetShare = 0.8

  init(_ page: PDFObject, geometry: PageGeometry) {
    let standard = page["VP"].oneOrMany.compactMap { Viewport(standard: $0, geometry: geometry) }
    let older = page["LGIDict"].oneOrMany.compactMap { Viewport(older: $0, geometry: geometry) }
    let all = standard + older
    let leastMainArea = Self.insetShare * (all.map(\.box.area).max() ?? 0)
    let candidates = all.filter { $0.box.area >= leastMainArea }
    main = candidates.first(where: \.isUsable) ?? candidates.first
    insets = all.map(\.box).filter { $0.area < leastMainArea }.distinct
  }
}
