import BoltBase
import BoltPlaces

/// The placed sheets as one map without margins, in the plane that they share.
package struct SeamlessMap {
  /// A page's map where it lies.
  package final class Piece {
    let page: MapPage
    /// The part of the page that is shown: its frame without the frame's own line.
    let outline: Rect
    /// It stretches the outline over the whole frame, so that neighbors meet.
    let toPlane: Transform
    let box: Rect
    private let fromPlane: Transform
    /// In units of the plane.
    var area: Double { page.frame.area * toPlane.scale * toPlane.scale }

    /// In points. Without the overlap, a hairline would show between neighbors.
    private static let frameLine = 1.2, overlap = 0.25

    init(_ page: MapPage, placement: Transform) {
      self.page = page
      outline = page.frame.grown(by: -Self.frameLine)
      toPlane = Transform(from: outline, to: page.frame.grown(by: Self.overlap)).then(placement)
      fromPlane = placement.inverse
      box = placement(page.frame)
    }

    /// Nil where its map does not reach.
    func spot(at point: Point) -> OnPage<Point>? {
      page.shows(fromPlane(point)) ? OnPage(fromPlane(point), on: page) : nil
    }
  }

  /// The finest first.
  private let all: [Piece]
  private let grid: SpatialGrid
  let bounds: Rect
  /// In pixels for each unit of the plane, as the screen last had it.
  var zoom = Double.infinity

  /// A sheet shows once it would fill this share of the screen, so that few are ever decoded at once.
  private static let leastShare = 0.4
  /// Beside a finer sheet, a smaller part of the overview is too blurred to read, and its grid lines pass for roads.
  private static let leastShareOfOverview = 0.025
  /// In pixels for each point. Below this a plate's numbers cannot be read, while those of its cell can.
  private static let legibleZoom = 1.2
  private static let mostPieces = 12
  /// Sheets whose scales differ by less than this factor are of one level.
  private static let oneLevel = 1.2
  /// As a share of the view: sheets this near are made ready for a drag.
  private static let margin = 0.1
  private static let samplesAcross = 16

  init(_ pages: [MapPage]) {
    let placed = pages.filter { $0.kind != .document && !$0.isDamaged && $0.frame.area > 100 }
    all = placed.compactMap { page in page.placement.map { Piece(page, placement: $0) } }.sorted {
      $0.toPlane.scale < $1.toPlane.scale
    }
    let boxes = all.map { $0.box }
    grid = SpatialGrid(side: boxes.map { $0.width }.median ?? 1, boxes: boxes)
    bounds = Rect(enclosing: boxes.flatMap { $0.corners })
  }

  func cells(under piece: Piece) -> [Piece] {
    grid.items(near: piece.box).map { all[$0] }.filter { $0.page.kind == .cell && $0.box.touches(piece.box) }
  }

  private func yieldsToCell(_ piece: Piece) -> Bool {
    piece.page.kind == .plate && zoom * piece.toPlane.scale < Self.legibleZoom
      && cells(under: piece).contains { $0.toPlane.scale > Self.oneLevel * piece.toPlane.scale }
  }

  func has(_ page: MapPage) -> Bool { all.count > 1 && all.contains { $0.page.isSame(as: page) } }

  /// In units of the plane for each point of the most detailed sheet.
  var finestScale: Double { all.first?.toPlane.scale ?? 1 }

  /// The area of the widest view in which the coarsest sheets still show.
  var widestView: Double {
    guard let coarsest = all.last else { return 0 }
    if coarsest.page.kind == .overview { return .infinity }
    let cells = all.filter { $0.page.kind == .cell }
    return 0.95 * ((cells.isEmpty ? all : cells).map { $0.area }.median ?? 0) / Self.leastShare
  }

  /// What to draw, from the top down: each level of detail that is large enough, until the view is covered. Within its
  /// level, `preferred` lies on top.
  func pieces(in view: Rect, preferring preferred: String? = nil) -> [Piece] {
    let reach = view.grown(by: Self.margin * max(view.width, view.height))
    let usual = min(view.area, widestView) * Self.leastShare
    var waiting = grid.items(near: reach).map { all[$0] }.filter {
      $0.box.touches(reach) && ($0.area >= usual || $0.page.kind == .overview) && !yieldsToCell($0)
    }
    var uncovered = (0..<Self.samplesAcross * Self.samplesAcross).map { sample in
      let last = Double(Self.samplesAcross - 1)
      return Point(
        reach.x0 + reach.width * Double(sample % Self.samplesAcross) / last,
        reach.y0 + reach.height * Double(sample / Self.samplesAcross) / last)
    }
    var chosen: [Piece] = []
    while let finest = waiting.first, !uncovered.isEmpty {
      let level = waiting.filter { $0.toPlane.scale <= Self.oneLevel * finest.toPlane.scale }
      waiting.removeFirst(level.count)
      let isBlurred = finest.page.kind == .overview && view.area < finest.area * Self.leastShareOfOverview
      if isBlurred, !chosen.isEmpty { break }
      chosen += level.filter { $0.page.sheet == preferred } + level.filter { $0.page.sheet != preferred }
      uncovered.removeAll { sample in level.contains { $0.spot(at: sample) != nil } }
    }
    guard chosen.count > Self.mostPieces else { return chosen }
    return Array(chosen.filter { $0.box.touches(view) }.prefix(Self.mostPieces))
  }

  /// On the cell or plate that is drawn at a point, or else on the one that owns it.
  func spot(at point: Point, under pieces: [Piece]) -> OnPage<Point>? {
    func spots(on pieces: [Piece]) -> [OnPage<Point>] {
      pieces.compactMap { $0.page.kind.isDetailedMap ? $0.spot(at: point) : nil }
    }
    return spots(on: pieces).first
      ?? spots(on: grid.items(near: point, within: 0).map { all[$0] }).least { $0.page.ownership(of: $0.item) }
  }
}
