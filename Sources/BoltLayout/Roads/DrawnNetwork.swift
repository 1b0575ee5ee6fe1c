import BoltBase
import BoltPlaces
import BoltRouting

/// Builds a binder's network from the roads that were traced on its pages.
///
/// On one page, lines meet where they share a vertex or one ends on the other; lines that only cross are a bridge.
/// Between pages, a line joins only another drawing of itself.
package struct DrawnNetwork {
  /// A page's part of the mesh.
  private struct Layer {
    let lines: Range<Int>
    /// The box of the plane that its lines span.
    let area: Rect
    /// In meters.
    let slack: Double
  }

  private var mesh = RoadMesh()
  private var layers: [Layer] = []

  /// In points: how near two vertices are one, and how near a line another ends on it.
  private static let sameVertex = 0.15, onLine = 0.3
  /// In points of a detail.
  private static let rim = 10.0
  /// The cosine of the widest angle between two drawings of one road, about 25°.
  private static let parallel = 0.9
  /// In points, as in slacks where no page is at hand. They affect only speed.
  private static let bucketSide = 48.0, bucketSlacks = 20.0

  /// `roads` gives those of one page, if they could be traced. `unread` are the sheets whose labels could not be read.
  package static func build(
    pages: [MapPage], unread: [String], roads: (MapPage) throws -> [TracedRoad]?
  ) throws -> RoadLists {
    let maps = pages.filter { $0.kind.isDetailedMap || pages.allSatisfy { $0.kind == .overview } }
    var summary = summary(of: maps)
    let plane = RoadPlane(summary) { pages }
    let placed = maps.filter { plane.metersPerPoint(on: $0) != nil }.sorted { $0.precedes($1) }
    var network = DrawnNetwork()
    var untraced = unread
    var details: [MapPage] = []
    // A cell draws its details' roads again, too small to tell a junction from a near miss.
    for page in placed.filter({ $0.core != nil }) + placed.filter({ $0.core == nil }) {
      guard let traced = try roads(page) else {
        untraced.append(page.sheet)
        continue
      }
      let holes = page.core == nil ? details.compactMap { middle(of: $0, on: page, in: plane) } : []
      network.add(traced, on: page, without: holes, in: plane)
      if page.core != nil, !traced.isEmpty { details.append(page) }
    }
    network.joinLayers()
    let links = Overpasses.separated(network.mesh.links(), in: &network.mesh)
    var lists = Chains.network(of: links, in: network.mesh)
    // A plate repeats what its cell draws.
    let leftOut = maps.filter { $0.kind == .cell && plane.metersPerPoint(on: $0) == nil }.map(\.sheet)
    let plates = Set(pages.filter { $0.kind == .plate && $0.isLinked }.map(\.sheet))
    summary.missingSheets = (leftOut + untraced.filter { !plates.contains($0) }).distinct.naturallySorted
    summary.stretchCount = lists.stretches.count
    lists.summary = summary
    return lists
  }

  /// Where a detail's map lies on a page, less a rim in which the two sheets' roads can join.
  private static func middle(of detail: MapPage, on page: MapPage, in plane: RoadPlane) -> Rect? {
    let corners = detail.frame.grown(by: -rim).corners.compactMap { corner in
      plane.point(corner, on: detail).flatMap { plane.spot(of: $0, on: page) }
    }
    let box = Rect(enclosing: corners)
    let isUpright =
      corners.count == 4 && box.area < 1.05 * abs((corners[1] - corners[0]).cross(corners[3] - corners[0]))
    return isUpright && box.touches(page.frame) ? box : nil
  }

  /// The ground is the plane, unless the binder's own plane and its scale place more of the pages.
  private static func summary(of pages: [MapPage]) -> RoadSummary {
    var summary = RoadSummary()
    summary.hasScale = pages.contains { $0.metersPerUnit != nil }
    summary.oneWayDoubt = "A route from the drawing knows nothing of one-way streets, gates or weight limits."
    let flat = RoadPlane(summary) { pages }
    let centers = pages.compactMap { $0.georeference?.place(of: $0.frame.center) }
    guard centers.count >= pages.count(where: { flat.metersPerPoint(on: $0) != nil }) else { return summary }
    summary.origin = centers.middle
    return summary
  }

  private mutating func add(_ roads: [TracedRoad], on page: MapPage, without holes: [Rect], in plane: RoadPlane) {
    guard let scale = plane.metersPerPoint(on: page) else { return }
    let slack = Neighborhoods.slack(on: page)
    let first = mesh.lines.count
    for road in roads {
      let name = road.doubt < Road.Doubt.unsure ? road.name : nil
      let line = RoadMesh.Line(
        street: name.map { mesh.street(named: $0) }, doubt: road.doubt, isFreeway: road.isFreeway, slack: slack * scale)
      // Beyond its frame a producer may draw anything, such as a line along the edge of what it clipped.
      for run in road.points.clipped(to: page.frame.grown(by: slack), without: page.insets + holes) {
        let points = run.compactMap { plane.point($0, on: page) }.filter(\.isFinite)
        if points.count == run.count { mesh.add(line, through: points) }
      }
    }
    let lines = first..<mesh.lines.count
    guard !lines.isEmpty else { return }
    let looseEnds = mesh.joinVertices(of: lines, within: Self.sameVertex * scale) { _, _ in true }
    let index = mesh.index(of: lines, side: Self.bucketSide * scale)
    for end in looseEnds {
      // A line that was cut at the frame does not end there.
      guard let spot = plane.spot(of: mesh.points[end], on: page), page.frame.depth(of: spot) > -slack / 2 else {
        continue
      }
      let feet = index.feet(of: mesh.points[end], within: Self.onLine * scale)
      guard let foot = feet.first(where: { first + $0.line != mesh.line(of: end) }) else { continue }
      mesh.attach(end, toLine: first + foot.line, segment: foot.segment, within: Self.onLine * scale)
    }
    let area = Rect(enclosing: Array(mesh.points[mesh.vertices(of: lines)]))
    layers.append(Layer(lines: lines, area: area, slack: slack * scale))
  }

  private mutating func joinLayers() {
    let grid = SpatialGrid(side: layers.map(\.area.width).median ?? 1, boxes: layers.map(\.area))
    for (position, layer) in layers.enumerated() {
      let reach = layer.area.grown(by: layer.slack)
      let others = grid.items(near: reach).filter { $0 != position && layers[$0].area.touches(reach) }
      guard !others.isEmpty else { continue }
      let index = mesh.index(of: layer.lines, side: Self.bucketSlacks * layer.slack)
      for other in others {
        let slack = min(layer.slack, layers[other].slack)
        for vertex in mesh.vertices(of: layers[other].lines) where reach.contains(mesh.points[vertex]) {
          let feet = index.feet(of: mesh.points[vertex], within: slack)
          guard let foot = feet.first(where: { isSameRoad(at: vertex, as: $0, on: layer) }) else { continue }
          mesh.attach(vertex, toLine: layer.lines.lowerBound + foot.line, segment: foot.segment, within: slack)
        }
      }
    }
  }

  private func isSameRoad(at vertex: Int, as foot: SegmentIndex.Foot, on layer: Layer) -> Bool {
    let own = mesh.lines[mesh.line(of: vertex)]
    let other = mesh.lines[layer.lines.lowerBound + foot.line]
    let isParallel = [vertex - 1, vertex + 1].filter(own.vertices.contains).contains { next in
      abs((mesh.points[next] - mesh.points[vertex]).unit.dot(foot.tangent)) > Self.parallel
    }
    // Two sheets may name one line differently where a street changes its name, but then they draw it alike.
    let namesDiffer = own.street != nil && other.street != nil && own.street != other.street
    return isParallel && (!namesDiffer || foot.distance < layer.slack / 4)
  }
}

extension [LonLat] {
  /// The median longitude and latitude, which a stray place cannot move.
  var middle: LonLat? {
    guard let lon = map(\.lon).median, let lat = map(\.lat).median else { return nil }
    return LonLat(lon: lon, lat: lat)
  }
}
