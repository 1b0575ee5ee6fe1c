import BoltJobs
import BoltPlaces

/// A page's strokes with the street names that are set on them, from which its roads are cut.
struct NamedStrokes {
  private struct PlacedName {
    var name: StreetName
    var segment: Int
  }

  private let strokes: [Stroke]
  /// By stroke.
  private var names: [Int: [PlacedName]] = [:]

  /// A page that names fewer may name only its highways.
  private static let fewestStreetsForWidth = 4

  init(_ strokes: [Stroke]) { self.strokes = strokes }

  mutating func set(_ name: StreetName, at foot: SegmentIndex.Foot) {
    names[foot.line, default: []].append(PlacedName(name: name, segment: foot.segment))
  }

  /// The strokes of these styles as roads. Of two along one course, such as a casing and its fill, a named one is kept.
  func roads(styles: RoadStyles) -> [Road] {
    let chosen = strokes.indices.filter { styles.isRoad(strokes[$0]) }
    let namedFirst = chosen.filter { names[$0] != nil } + chosen.filter { names[$0] == nil }
    let roads = namedFirst.distinct { strokes[$0].course }.flatMap { index -> [Road] in
      let stroke = strokes[index]
      let whole = Road(points: stroke.points, width: stroke.width, isFreeway: styles.isFreeway(stroke))
      return names[index].map { Self.cut(whole, among: $0.sorted { $0.segment < $1.segment }) } ?? [whole]
    }
    return Self.markingNarrow(roads)
  }

  private static func markingNarrow(_ roads: [Road]) -> [Road] {
    guard let streetWidth = streetWidth(among: roads) else { return roads }
    return roads.map { road in
      var marked = road
      marked.isNarrow = road.width < streetWidth / 2
      return marked
    }
  }

  /// The width that three named streets in four reach, so that highways do not make the others look narrow.
  private static func streetWidth(among roads: [Road]) -> Double? {
    let streets = Dictionary(grouping: roads.filter { $0.name != nil }) { $0.name?.key }
    let widths = streets.values.compactMap { $0.map(\.width).min() }.sorted()
    return widths.count < fewestStreetsForWidth ? nil : widths[widths.count / 4]
  }

  /// A line that carries two names changes from one to the other somewhere between them, so it is cut halfway.
  private static func cut(_ whole: Road, among labels: [PlacedName]) -> [Road] {
    let isShared = Set(labels.map(\.name.key)).count > 1
    let doubt = isShared ? Road.Doubt.sharedLine : 0
    var roads: [Road] = []
    var start = 0
    for (position, label) in labels.enumerated() {
      var end = whole.points.count - 1
      if let next = labels.dropFirst(position + 1).first {
        if next.name.key == label.name.key { continue }
        end = (label.segment + next.segment + 1) / 2
      }
      // Each name keeps at least the segment that it lies on.
      let span = min(start, label.segment)...max(end, label.segment + 1)
      roads.append(
        Road(
          points: Array(whole.points[span]), width: whole.width, isFreeway: whole.isFreeway, name: label.name,
          doubt: doubt))
      start = end
    }
    return roads
  }
}
