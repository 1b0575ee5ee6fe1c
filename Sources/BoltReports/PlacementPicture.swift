import BoltBase
import BoltLayout
import BoltPlaces
import BoltStore

/// The sheets as they lie together, for an analyst to see that roads run on from one to the next.
package struct PlacementPicture {
  private let mosaic: Mosaic
  /// The coarsest first, without the overview.
  private let placed: [MapPage]
  private let unplaced: [String]

  private static let mostDrawn = 400

  /// Nil if no sheet has a measured place.
  package init?(_ series: MapSeries, cropper: Cropper) {
    let maps = series.mapPages.filter { $0.number == 1 && $0.kind != .document }
    let measured = maps.filter { series.index(of: $0.sheet).map(series.isMeasured) == true }
    guard !measured.isEmpty else { return nil }
    placed = measured.filter { $0.kind != .overview || measured.count == 1 }.sorted {
      $0.placement?.scale ?? 0 > $1.placement?.scale ?? 0
    }
    unplaced = maps.map(\.sheet).filter { series.index(of: $0).map(series.isMeasured) != true }
    mosaic = Mosaic(pages: measured, cropper: cropper) { $0.placement }
  }

  package func png() throws -> [UInt8] {
    let corners = placed.flatMap { page in page.frame.corners.compactMap { page.placement?($0) } }
    let drawn = mosaic.pages.filter { $0.kind == .overview && placed.count > 1 } + placed.prefix(Self.mostDrawn)
    let view = try mosaic.view(of: corners, margin: Rect(enclosing: corners).width / 50, upright: nil, only: drawn)
    for page in placed {
      let outline = view.line(page.frame.corners.compactMap { page.placement?($0) })
      view.canvas.polygon(outline, stroke: page.kind == .cell ? Ink.warning : Ink.route, width: 0.8)
    }
    view.caption([
      "\(mosaic.pages.count.counted("sheet")) placed.  Red: cells.  Blue: details and plates.",
      unplaced.isEmpty ? "Every map has a place." : "Without a place: \(unplaced.listed(most: 12)).",
    ])
    return try view.canvas.finish()
  }
}
