import BoltBase
import BoltGraphics
import BoltJobs
import BoltPlaces

/// A cell and its plates. They depend on nothing but the job, so a change elsewhere in town leaves them as they were.
package final class CellSheets {
  private let job: CellJob
  private let typesetter = Typesetter()
  private let geos = GEOS()
  private var plates: [(name: String, plate: Plate)] = []

  private var paper: Paper { job.design.paper }

  package init(_ job: CellJob) { self.job = job }

  /// The cell first.
  package func plan() -> [PlannedSheet] {
    let core = Transform(from: paper.frame, to: job.ground)(paper.core)
    // A house on the border between two cells is both's, whichever way its place was rounded.
    func isOwn(_ house: House) -> Bool { core.grown(by: 0.001).contains(house.point) }
    let layout = layOut(job.ground) { isOwn(job.town.houses[$0]) }
    let crowded = Dictionary(uniqueKeysWithValues: layout.unplaced.map { ($0.id, job.town.houses[$0.id].point) })
    let found = Plate.cover(crowded, within: job.ground, frame: paper.frame) { ground, ids in
      layOut(ground, isOwn: ids.contains)
    }
    plates = zip("abcdefghijklmnopqrstuvwxyz", found).map { (job.name + String($0), $1) }
    let onPlates = Set(found.flatMap(\.solved))
    let listed = layout.unplaced.filter { !onPlates.contains($0.id) }.map(\.house)
    for (name, plate) in plates { tag(name, box: layout.scene.toPage(plate.ground), on: layout) }

    var cell = sheet(job.name, ground: job.ground, layout: layout, listing: listed, isPlate: false)
    cell.summary.houses = job.town.houses.filter(isOwn)
    cell.summary.streets = job.town.roads.filter { !$0.points.clipped(to: core).isEmpty }.compactMap(\.name).distinct
    let others = plates.map { name, plate in
      var planned = sheet(name, ground: plate.ground, layout: plate.layout, listing: [], isPlate: true)
      planned.summary.houses = plate.solved.sorted().map { job.town.houses[$0] }
      return planned
    }
    cell.summary.unprintable = typesetter.unprintable.distinct
    return [cell] + others
  }

  private func layOut(_ ground: Rect, isOwn: (Int) -> Bool) -> MapLayout {
    let scene = Scene(job.town, ground: ground, frame: paper.frame, surveyed: job.surveyed, geos: geos)
    let layout = MapLayout(scene, typesetter: typesetter, geos: geos)
    layout.placeNamesAndNumbers(isOwn: isOwn)
    return layout
  }

  /// In a corner of the plate's outline if there is room, or else anywhere within it.
  private func tag(_ name: String, box: Rect, on layout: MapLayout) {
    let block = TextBlock([typesetter.line("See " + name, TextStyle(size: 9, weight: .bold, color: Ink.plate))])
    let inner = Rect(
      around: box.center, width: box.width - 2 * block.reach.x - 6, height: box.height - 2 * block.reach.y - 6)
    let alongEdges = stride(from: 0, through: 1, by: 0.05).flatMap { share in
      [inner.y0, inner.y1, inner.center.y].map { Point(inner.x0 + share * inner.width, $0) }
    }
    guard var label = (inner.corners + alongEdges).firstResult(of: { layout.place(block, around: $0, upTo: .beside) })
    else { return }
    label.backing = Ink.plateEdge
    layout.add(label.declaring("See " + name, as: .other))
  }

  private func sheet(_ name: String, ground: Rect, layout: MapLayout, listing houses: [House], isPlate: Bool)
    -> PlannedSheet
  {
    layout.placeArrows()
    layout.placeLandmarks()
    var summary = MadeSheet()
    (summary.name, summary.ground) = (name, ground)
    summary.listed = Self.entries(for: houses, in: layout.scene.frame) + layout.unplacedNames
    var declared = DeclaredMap()
    declared.texts = layout.labels.flatMap(\.declared) + houses.map { DeclaredMap.Text($0, at: nil) }
    declared.roads = layout.scene.roads.filter { $0.kind > .notDriven }.flatMap { road in
      road.points.clipped(to: paper.frame).map {
        DeclaredMap.Road(name: road.name, isFreeway: road.kind == .freeway, points: $0)
      }
    }
    return PlannedSheet(summary: summary) { [self, summary, declared] date in
      let page = SheetPage(
        job.design, typesetter: typesetter, symbols: layout.scene.marks.map(\.symbol), listed: summary.listed)
      drawMap(layout, plateBoxes: isPlate ? [] : plates.map { layout.scene.toPage($0.plate.ground) }, on: page)
      if isPlate { drawMargin(ofPlate: name, ground: ground, on: page) } else { drawMargin(of: layout.scene, on: page) }
      page.drawFooter(metersPerPoint: layout.scene.metersPerPoint, date: date)
      return DrawnPage(pdf: try page.canvas.finish(), links: page.links, map: (paper.frame, ground, declared))
    }
  }

  /// "12 14 16 Via Roma (dot at top left)".
  private static func entries(for houses: [House], in frame: Rect) -> [String] {
    let groups = Dictionary(grouping: houses) { "\($0.street) (dot at \(frame.region(of: $0.point)))".trimmed }
    return groups.sorted { $0.key < $1.key }.map { ($1.map(\.number).naturallySorted + [$0]).joined(separator: " ") }
  }

  private func drawMap(_ layout: MapLayout, plateBoxes: [Rect], on page: SheetPage) {
    let painter = MapPainter(canvas: page.canvas, typesetter: typesetter)
    page.canvas.draw(within: paper.frame) {
      painter.paint(layout.scene.features)
      painter.paint(layout.scene.roads, metersPerPoint: layout.scene.metersPerPoint)
      // Wide and pale, so that it strikes no number.
      for box in plateBoxes { page.canvas.polygon(box.grown(by: -1.5).corners, stroke: Ink.plateEdge, width: 3) }
      painter.paint(layout, dots: layout.unplaced.map(\.house.point))
    }
    layout.margin.draw(on: page.canvas)
  }

  // MARK: Margins

  private static let commonButtons = [
    (text: "Overview", sheet: BookDesign.overview), (text: "Index", sheet: BookDesign.streetIndex),
  ]

  private func drawMargin(of scene: Scene, on page: SheetPage) {
    page.drawHeading(name: job.name, buttons: Self.commonButtons)
    let box = page.locator
    let size = Point(box.width, box.height) * (1.0 / 3)
    let around = zip(Direction.allCases, job.neighbors).compactMap { side, name in
      name.map { (side: Optional(side), name: $0) }
    }
    for (side, name) in around + [(nil, job.name)] {
      let step = side?.step ?? (columns: 0, rows: 0)
      let cell = Rect(
        around: box.center + Point(Double(step.columns) * size.x, Double(step.rows) * size.y), width: size.x,
        height: size.y)
      page.canvas.polygon(cell.corners, fill: side == nil ? Ink.rule : nil, stroke: Ink.casing, width: 0.5)
      page.write(
        name, TextStyle(size: 7.5, weight: .medium, color: side == nil ? Ink.paper : Ink.text),
        at: cell.center + Point(0, 2.7), alignment: 0.5)
      guard let side else { continue }
      page.link(cell, to: name)
      if step.columns == 0 || step.rows == 0 { drawNeighbor(name, toward: side, on: page) }
    }
    var taken: [Rect] = []
    for (name, plate) in plates.sorted(by: { $0.plate.ground.area < $1.plate.ground.area }) {
      let link = taken.reduce(scene.toPage(plate.ground)) { $0.largestPart(outside: $1) }
      taken.append(link)
      page.link(link, to: name)
    }
  }

  private func drawNeighbor(_ name: String, toward side: Direction, on page: SheetPage) {
    let outward = Point(Double(side.step.columns), Double(side.step.rows))
    let frame = paper.frame
    let center = frame.center + Point(outward.x * (frame.width / 2 + 6.5), outward.y * (frame.height / 2 + 6.5))
    let along = outward.x == 0 ? Point(1, 0) : Point(0, outward.x)
    let line = typesetter.line(name, TextStyle(size: 10, weight: .bold, color: Ink.grid))
    PlacedText(line: line, center: center, axis: along).draw(on: page.canvas)
    for end in [-1.0, 1] {
      let middle = center + along * (end * (line.width / 2 + 9))
      page.canvas.polygon(
        [middle + outward * 3, middle - outward * 3 + along * 4, middle - outward * 3 - along * 4], fill: Ink.grid)
    }
    page.link(
      OrientedBox(center: center, axis: along, reach: Point(0.3 * (outward.x == 0 ? frame.width : frame.height), 6.5))
        .bounds, to: name)
  }

  private func drawMargin(ofPlate name: String, ground: Rect, on page: SheetPage) {
    page.drawHeading(name: name, buttons: Self.commonButtons + [("Detail of \(job.name)", job.name)])
    let scale = min(page.locator.width / job.ground.width, page.locator.height / job.ground.height)
    let cell = Rect(around: page.locator.center, width: job.ground.width * scale, height: job.ground.height * scale)
    page.canvas.polygon(
      Transform(from: job.ground, to: cell)(ground).corners, fill: Ink.plateEdge, stroke: Ink.plate, width: 0.7)
    page.canvas.polygon(cell.corners, stroke: Ink.casing, width: 0.5)
    page.write(job.name, TextStyle(size: 7.5, weight: .medium), at: cell.center + Point(0, 2.7), alignment: 0.5)
    page.link(cell, to: job.name)
  }
}

extension Rect {
  /// So that a tap opens one plate only. It stays whole where the other covers it.
  fileprivate func largestPart(outside other: Rect) -> Rect {
    guard let shared = intersection(other), shared.area > 0 else { return self }
    let parts = [
      Rect(x0, y0, shared.x0, y1), Rect(shared.x1, y0, x1, y1), Rect(x0, y0, x1, shared.y0),
      Rect(x0, shared.y1, x1, y1),
    ]
    return parts.filter { $0.area > 0 }.least { -$0.area } ?? self
  }
}
