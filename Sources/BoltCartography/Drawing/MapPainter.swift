import BoltBase
import BoltGraphics
import BoltJobs

/// Draws what lies within a frame, from the ground up.
struct MapPainter {
  let canvas: Canvas
  let typesetter: Typesetter

  func paint(_ features: [MapFeature]) {
    let byKind = Dictionary(grouping: features, by: \.kind)
    for kind in MapFeature.Kind.allCases {
      guard let features = byKind[kind] else { continue }
      if let fill = kind.fill {
        // A dark outline would strike the numbers, so a white one parts the houses of a row.
        for feature in features {
          canvas.area(feature.parts, fill: fill, stroke: kind == .building ? Ink.paper : nil, width: 0.5)
        }
      }
      for (color, width, dashes) in kind.strokes {
        canvas.lines(features.flatMap(\.parts), color: color, width: width, dashes: dashes)
      }
    }
  }

  /// On each level the casings go first, so that roads which meet are open to each other.
  func paint(_ roads: [MapRoad], metersPerPoint: Double) {
    struct Stroke: Hashable { let kind: MapRoad.Kind, width: Double }
    for (level, roads) in Dictionary(grouping: roads, by: \.level).sorted(by: { $0.key < $1.key }) {
      let strokes = Dictionary(grouping: roads) {
        Stroke(kind: $0.kind, width: $0.width(metersPerPoint: metersPerPoint))
      }
      .sorted { ($0.key.kind, $0.key.width) < ($1.key.kind, $1.key.width) }.map {
        (stroke: $0, lines: $1.map(\.points))
      }
      for (stroke, lines) in strokes {
        let isDashed = stroke.kind.hasDashedCasing || level < 0
        canvas.lines(
          lines, color: level > 0 ? Ink.rule : Ink.casing,
          width: stroke.width + (level > 0 ? 1.8 : stroke.kind > .service ? 1 : 0.7),
          dashes: isDashed ? [3, 2] : [], areRounded: !isDashed && level == 0)
      }
      for (stroke, lines) in strokes {
        canvas.lines(lines, color: stroke.kind.fill, width: stroke.width, areRounded: true)
      }
    }
  }

  func paintAsLines(_ roads: [MapRoad]) {
    for (kind, roads) in Dictionary(grouping: roads, by: \.kind).sorted(by: { $0.key < $1.key }) {
      canvas.lines(
        roads.map(\.points), color: kind.overviewStroke.color, width: kind.overviewStroke.width, areRounded: true)
    }
  }

  /// `dots` are the houses that have no label.
  func paint(_ layout: MapLayout, dots: [Point] = []) {
    for (sign, width) in layout.scene.deadEnds { sign.drawBar(width: width, on: canvas) }
    paintBackings(of: layout.labels)
    for arrow in layout.arrows { arrow.drawArrow(on: canvas) }
    paint(leaders: layout.labels.compactMap(\.leader), dots: dots)
    for mark in layout.scene.marks { mark.symbol.draw(at: mark.point, on: canvas, typesetter: typesetter) }
    for label in layout.labels { for text in label.texts { text.draw(on: canvas) } }
  }

  func paint(leaders: [(start: Point, end: Point)], dots: [Point] = []) {
    canvas.lines(leaders.map { [$0.start, $0.end] }, color: Ink.rule, width: 0.35)
    canvas.lines((leaders.map(\.start) + dots).map { [$0, $0] }, color: Ink.text, width: 1.5, areRounded: true)
  }

  private func paintBackings(of labels: [MapLabel]) {
    struct Pen: Hashable { let color: Int, width: Double }
    let backed = labels.flatMap { label in
      label.texts.compactMap { text in
        label.backing.map { (pen: Pen(color: $0, width: (text.line.height + 1).rounded(places: 1)), text: text) }
      }
    }
    for (pen, texts) in Dictionary(grouping: backed, by: \.pen).sorted(by: {
      ($0.key.color, $0.key.width) < ($1.key.color, $1.key.width)
    }) {
      let lines = texts.map { _, text in
        // The round ends reach a little past the letters.
        let reach = text.axis * max(0.1, text.line.width / 2 - 0.25 * text.line.height)
        return [text.center - reach, text.center + reach]
      }
      canvas.lines(lines, color: pen.color, width: pen.width, areRounded: true)
    }
  }
}
