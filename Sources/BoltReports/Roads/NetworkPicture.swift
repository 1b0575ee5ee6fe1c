import BoltBase
import BoltGraphics
import BoltRouting

/// What Bolt believes of the roads, drawn over the sheets for an analyst to check.
package struct NetworkPicture {
  private let stretches: [Stretch]
  private let graph: RoadGraph
  private let deadEnds: [Point]

  private static let unnamed = 0x00A884, apart = 0xD500F9

  package init(_ network: RoadNetwork) {
    stretches = network.allStretches()
    graph = network.graph
    deadEnds = network.deadEnds
  }

  /// A PNG of one sheet, or without `sheet` of the whole network.
  package func png(on mosaic: Mosaic, sheet: String?) throws -> [UInt8] {
    let view = try view(on: mosaic, sheet: sheet)
    let canvas = view.canvas
    // Thinner where a whole town has to fit.
    let width = min(3, max(0.8, 6 * view.fromPlane.scale))
    canvas.polygon(view.map.corners, fill: Ink.white, opacity: 0.35)
    for stretch in stretches {
      let line = view.line(stretch.points)
      guard Rect(enclosing: line).touches(view.map) else { continue }
      canvas.line(line, color: Self.color(of: stretch), width: width, opacity: 0.7)
      drawArrow(for: graph.edges[stretch.id].traffic, along: line, size: 2 * width, on: canvas)
    }
    for junction in view.line(graph.junctions) { canvas.circle(junction, radius: 0.9 * width, fill: Ink.black) }
    for end in view.line(deadEnds) { canvas.circle(end, radius: 2.2 * width, stroke: Ink.warning, width: 0.7 * width) }
    view.caption([
      "The roads of \(sheet ?? "the binder")",
      "Blue: named.  Green: unnamed.  Purple: apart from the main piece.  Dot: junction or new name.  Red ring: dead end.",
    ])
    return try canvas.finish()
  }

  private func view(on mosaic: Mosaic, sheet: String?) throws -> Mosaic.View {
    guard let sheet else {
      let corners = mosaic.pages.filter { $0.kind != .overview }.flatMap { page in
        page.frame.corners.compactMap { mosaic.placement(of: page)?($0) }
      }
      return try mosaic.view(of: corners.isEmpty ? graph.junctions : corners, margin: 10, upright: nil)
    }
    guard let page = mosaic.pages.first(where: { $0.sheet == sheet }), let placement = mosaic.placement(of: page) else {
      throw BoltError(
        sheet, "it has no place among the roads", "Name a sheet that has georeferencing, or a cell of the grid.")
    }
    return try mosaic.view(
      of: page.frame.corners.map { placement($0) }, margin: 10 * placement.scale, upright: page, only: [page])
  }

  private static func color(of stretch: Stretch) -> Int {
    if stretch.piece > 0 { return apart }
    return stretch.name == nil ? unnamed : Ink.route
  }

  private func drawArrow(for traffic: Traffic, along line: [Point], size: Double, on canvas: Canvas) {
    let middle = line.length / 2
    guard traffic != .bothWays, middle > 2 * size else { return }
    let ahead = line.heading(from: middle - 1, to: middle + 1) * (traffic == .forward ? size : -size)
    let center = line.point(at: middle)
    canvas.polygon(
      [center + ahead, center - ahead + ahead.normal * 0.8, center - ahead - ahead.normal * 0.8], fill: Ink.black)
  }
}
