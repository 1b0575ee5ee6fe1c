import BoltBase
import BoltGraphics
import BoltJobs

extension FrontJob {
  /// In points: a cell's name in smaller type could not be read, and its row and column have to do.
  private static let smallestName = 4.5

  /// The whole town with its grid, in which each cell opens its sheet.
  package func planOverview() -> PlannedSheet {
    let (typesetter, geos, frame) = (Typesetter(), GEOS(), design.paper.frame)
    let (ground, metersPerPoint) = (ground, ground.width / frame.width)
    let layout = MapLayout(Scene(town, ground: ground, frame: frame, geos: geos), typesetter: typesetter, geos: geos)
    let boxes = cells.map { (name: $0.name, box: layout.scene.toPage($0.ground)) }
    let longest = cells.map(\.name.count).max() ?? 1
    let size = min(22, 0.45 * boxes[0].box.height, 1.5 * boxes[0].box.width / Double(longest))
    for (name, box) in boxes where size >= Self.smallestName {
      let text = PlacedText(
        line: typesetter.line(name, TextStyle(size: size, weight: .bold, color: Ink.grid)), center: box.center,
        axis: Point(1, 0))
      layout.space.add(text.box, as: .text)
      layout.add(MapLabel(texts: [text], backing: Ink.paper).declaring(name, as: .other))
    }
    for mark in layout.scene.marks {
      layout.space.add(OrientedBox(center: mark.point, reach: Point(1, 1) * mark.symbol.radius), as: .symbol)
    }
    for road in layout.scene.roads {
      layout.space.add(line: road.points, width: road.kind.overviewStroke.width, as: .line)
    }
    layout.placeLandmarks { $0.kind == .place }
    layout.placeStreetNames(insisting: false)
    layout.placeLandmarks { $0.kind != .place && $0.parts.bounds.width > 40 }

    var summary = MadeSheet()
    (summary.name, summary.ground, summary.unprintable) = (BookDesign.overview, ground, typesetter.unprintable)
    var declared = DeclaredMap()
    declared.texts = layout.labels.flatMap(\.declared)
    return PlannedSheet(summary: summary) { [declared] date in
      let page = SheetPage(design, typesetter: typesetter, symbols: layout.scene.marks.map(\.symbol))
      let painter = MapPainter(canvas: page.canvas, typesetter: typesetter)
      page.canvas.draw(within: frame) {
        painter.paint(layout.scene.features)
        painter.paintAsLines(layout.scene.roads)
        page.canvas.lines(
          boxes.map { $0.box.corners + [$0.box.corners[0]] }, color: Ink.grid, width: size > 10 ? 0.8 : 0.4)
        painter.paint(layout)
      }
      for (name, box) in boxes { page.link(box, to: name) }
      Self.drawRowsAndColumns(of: boxes, on: page)
      page.drawHeading(name: "Overview", buttons: [("Index", BookDesign.streetIndex), ("Legend", BookDesign.legend)])
      page.drawFooter(metersPerPoint: metersPerPoint, date: date, hasLocator: false)
      return DrawnPage(pdf: try page.canvas.finish(), links: page.links, map: (frame, ground, declared))
    }
  }

  private static func drawRowsAndColumns(of boxes: [(name: String, box: Rect)], on page: SheetPage) {
    let style = TextStyle(
      size: max(3, min(8, boxes[0].box.height * 0.9, boxes[0].box.width * 0.6)), weight: .bold, color: Ink.grid)
    for (row, box) in boxes.map({ ($0.name.filter(\.isLetter), $0.box) }).distinct(by: \.0) {
      for x in [page.frame.x0 - 6.5, page.frame.x1 + 6.5] {
        page.write(row, style, at: Point(x, box.center.y + 0.35 * style.size), alignment: 0.5)
      }
    }
    for (column, box) in boxes.map({ ($0.name.filter(\.isNumber), $0.box) }).distinct(by: \.0) {
      for y in [page.frame.y0 - 3, page.frame.y1 + 9] {
        page.write(column, style, at: Point(box.center.x, y), alignment: 0.5)
      }
    }
  }
}
