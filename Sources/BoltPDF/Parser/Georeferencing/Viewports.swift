import BoltBase
import BoltSystem

/// The georeferenced areas of a page, from ISO 32000's /VP or the older /LGIDict.
struct Viewports {
  /// The sheet's own map: the largest, and of equally large ones the most detailed.
  private(set) var main: Viewport?
  private(set) var insets: [Rect] = []
  /// Maps beside the main one that are as large and as detailed. They are insets too, but hold houses.
  private(set) var otherMaps: [Rect] = []

  /// A viewport with less than this share of the largest one's area is an inset.
  private static let insetShare = 0.8
  /// One that shows this many times as much ground to a point is a locator.
  private static let locatorScale = 1.5
  /// In meters: two viewports that put a point farther apart than this disagree.
  private static let samePlace = 30.0

  init(_ page: PDFObject, geometry: PageGeometry) {
    let standard = page["VP"].oneOrMany.compactMap { Viewport(standard: $0, geometry: geometry) }
    let older = page["LGIDict"].oneOrMany.compactMap { Viewport(older: $0, geometry: geometry) }
    let all = standard + older
    let leastMainArea = Self.insetShare * (all.map(\.box.area).max() ?? 0)
    let large = all.filter { $0.box.area >= leastMainArea }
    // The standard's entry outranks the older one.
    let peers = standard.filter { $0.isUsable && $0.box.area >= leastMainArea }.nonEmpty ?? large.filter(\.isUsable)
    let finest = peers.map(\.metersPerPoint).min() ?? 0
    let detailed = peers.filter { $0.metersPerPoint < Self.locatorScale * finest }
    guard let first = detailed.first ?? large.first else { return }
    func liesApart(_ other: Viewport) -> Bool { other.box.likeness(to: first.box) < 0.5 }
    let isContradicted = detailed.contains { !liesApart($0) && Self.disagree($0, first) }
    main = isContradicted ? Viewport(box: first.box, georeference: .failure(Self.contradiction)) : first
    insets = all.filter { $0.box.area < leastMainArea || liesApart($0) }.map(\.box).distinct
    otherMaps = detailed.filter(liesApart).map(\.box)
  }

  private static let contradiction = FileError("two of its viewports put one map in different places", "")

  private static func disagree(_ one: Viewport, _ other: Viewport) -> Bool {
    guard let a = try? one.georeference.get(), let b = try? other.georeference.get() else { return false }
    return a.place(of: other.box.center).meters(to: b.place(of: other.box.center)) > samePlace
  }
}

extension Viewport {
  fileprivate var metersPerPoint: Double { (try? georeference.get())?.metersPerPoint ?? .infinity }
}
