import BoltBase
import BoltGraphics
import BoltJobs

extension FrontJob {
  /// Each sample is drawn as the sheets draw it.
  package func drawLegend() throws -> DrawnPage {
    var legend = LegendPage(design)
    let roads: KeyValuePairs<MapRoad.Kind, String> = [
      .freeway: "Freeway", .arterial: "Main road or ramp", .collector: "Collector", .local: "Street",
      .restricted: "Private, restricted or pedestrian street", .service: "Alley or driveway", .track: "Track",
      .notDriven: "Road whose status is not understood",
    ]
    legend.start("Roads")
    for (kind, meaning) in roads { legend.addRoad(kind, meaning) }
    legend.addRoad(.local, "Bridge", level: 1)
    legend.addRoad(.local, "Tunnel", level: -1)
    legend.addRoad(.local, "One-way street") { RoadSign(center: $0.center, heading: Point(1, 0)).drawArrow(on: $1) }
    legend.addRoad(.local, "Dead end") {
      RoadSign(center: Point($0.x1, $0.center.y), heading: Point(1, 0)).drawBar(width: 10, on: $1)
    }
    let features: KeyValuePairs<MapFeature.Kind, String> = [
      .closedRoad: "Closed road", .path: "Path or steps", .rail: "Railway", .stream: "Stream", .water: "Water",
      .building: "Building", .park: "Park", .woods: "Woods", .grounds: "School or hospital grounds, or square",
      .parking: "Parking",
    ]
    legend.start("Ground")
    for (kind, meaning) in features { legend.addFeature(kind, meaning) }
    legend.startColumn()
    legend.start("Water supply and hazards")
    for symbol in symbols {
      legend.add(symbol.meaning) { symbol.draw(at: $0.center, on: $1.canvas, typesetter: $1.typesetter) }
    }
    legend.start("Addresses")
    legend.addAddresses()
    return DrawnPage(pdf: try legend.painter.canvas.finish(), links: legend.links)
  }
}

private struct LegendPage {
  let painter: MapPainter
  let links: [LinkEdit]
  private let area: Rect
  private var corner: Point

  private static let rowHeight = 22.0, sampleWidth = 46.0

  init(_ design: BookDesign) {
    painter = MapPainter(canvas: Canvas(pdfPage: design.paper.page), typesetter: Typesetter())
    area = design.paper.printable
    corner = Point(area.x0, area.y0 + 40)
    let title = painter.typesetter.line(
      "\(design.title): legend", TextStyle(size: 16, weight: .bold), fitting: area.width
    )
    .draw(on: painter.canvas, at: Point(area.x0, area.y0 + 24))
    links = [LinkEdit(rect: title, action: .launch, target: "../\(BookDesign.overview).pdf")]
    painter.typesetter.line(design.credit, TextStyle(size: 8, color: Ink.faintText), fitting: area.width)
      .draw(on: painter.canvas, at: Point(area.x0, area.y1 - 4))
  }

  mutating func startColumn() { corner = Point(area.x0 + min(area.width / 2, 320), area.y0 + 40) }

  mutating func start(_ heading: String) {
    painter.typesetter.line(heading, TextStyle(size: 12, weight: .bold)).draw(
      on: painter.canvas, at: corner + Point(0, 22))
    corner.y += 30
  }

  mutating func add(_ meaning: String, sample: (Rect, MapPainter) -> Void) {
    let box = Rect(corner.x, corner.y + 4, corner.x + Self.sampleWidth, corner.y + Self.rowHeight - 4)
    sample(box, painter)
    let lines = painter.typesetter.lines(meaning, TextStyle(size: 9), width: 205)
    for (row, line) in lines.enumerated() {
      line.draw(on: painter.canvas, at: Point(box.x1 + 10, box.center.y + 3.2 + 11 * Double(row)))
    }
    corner.y += Self.rowHeight + 11 * Double(lines.count - 1)
  }

  mutating func addRoad(
    _ kind: MapRoad.Kind, _ meaning: String, level: Int = 0, sign: (Rect, Canvas) -> Void = { _, _ in }
  ) {
    add(meaning) { box, painter in
      var road = MapRoad()
      (road.kind, road.level, road.points) = (
        kind, level, [Point(box.x0 + 5, box.center.y), Point(box.x1 - 5, box.center.y)]
      )
      painter.paint([road], metersPerPoint: 1)
      sign(box, painter.canvas)
    }
  }

  mutating func addFeature(_ kind: MapFeature.Kind, _ meaning: String) {
    add(meaning) { box, painter in
      painter.paint([
        MapFeature(
          kind, parts: [kind.isArea ? box.corners : [Point(box.x0, box.center.y), Point(box.x1, box.center.y)]])
      ])
    }
  }

  mutating func addAddresses() {
    func write(_ text: String, _ style: TextStyle, in box: Rect, _ painter: MapPainter, along axis: Point = Point(1, 0))
    {
      PlacedText(line: painter.typesetter.line(text, style), center: box.center, axis: axis).draw(on: painter.canvas)
    }
    let number = TextStyle(size: 7, weight: .medium)
    add("A house number, turned square to its own street") { write("214", number, in: $0, $1, along: Point(0, -1)) }
    add("A leader joins a number to its house") { box, painter in
      painter.paint(leaders: [(box.center + Point(-18, 4), box.center - Point(7, 0))])
      write("216", number, in: box, painter)
    }
    add("A number that is only planned, or in doubt") {
      write("218", TextStyle(size: 7, weight: .medium, isItalic: true, color: Ink.doubtfulText), in: $0, $1)
    }
    add("A house whose number is on a plate, or listed below the map") { $1.paint(leaders: [], dots: [$0.center]) }
    add("The hamlet or the street of the houses around it, where the map shows no such road") {
      write("(Oak Ln)", TextStyle(size: 6.5, weight: .medium, isItalic: true), in: $0, $1)
    }
    add("A plate shows this part at a larger scale") { $1.canvas.polygon($0.corners, stroke: Ink.plateEdge, width: 3) }
  }
}
