import BoltBase
import BoltRouting

/// Builds a network from a department's own centerlines.
///
/// Lines meet where one ends on a vertex of the other, whatever their levels. They meet elsewhere only on one level.
package enum CenterlineNetwork {
  /// In meters: ends that a GIS did not snap exactly are still this near.
  private static let sameSpot = 0.3
  /// In meters. It affects only speed.
  private static let bucketSide = 100.0

  /// `area` is the longitudes and latitudes that the binder covers.
  package static func build(_ list: CenterlineList, around area: Rect?) -> RoadLists {
    var summary = RoadSummary()
    summary.source = .centerlines
    summary.oneWayDoubt = list.oneWayDoubt
    summary.hasSpeeds = list.lines.contains { $0.speedLimit != nil || $0.roadClass != .local }
    // The plane is truest at its origin, and a state's file reaches far beyond the binder.
    let starts = list.lines.map { $0.places[0] }
    summary.origin = area.flatMap { area in starts.least { $0.asPoint.distance(to: area.center) } } ?? starts.middle
    let plane = RoadPlane(summary) { [] }
    var mesh = RoadMesh()
    for line in list.lines { add(line, through: line.places.compactMap(plane.point(of:)), to: &mesh) }
    join(list.lines, in: &mesh)
    var lists = Chains.network(of: mesh.links(), in: mesh)
    summary.stretchCount = lists.stretches.count
    lists.summary = summary
    return lists
  }

  private static func add(_ line: Centerline, through points: [Point], to mesh: inout RoadMesh) {
    let street = line.name.map { mesh.street(named: $0) }
    mesh.add(
      RoadMesh.Line(street: street, traffic: line.traffic, access: line.access, speed: line.speed), through: points)
    guard let street else { return }
    for (numbers, isOnLeft) in [(line.left, true), (line.right, false)] {
      guard let numbers else { continue }
      mesh.streets[street].ranges.append(
        AddressRange(line: points, isOnLeft: isOnLeft, first: numbers.first, last: numbers.last))
    }
  }

  private static func join(_ lines: [Centerline], in mesh: inout RoadMesh) {
    let unjoined = mesh
    func level(_ vertex: Int) -> Int { lines[unjoined.line(of: vertex)].level }
    func levelOfEnd(_ vertex: Int) -> Int? {
      let line = unjoined.line(of: vertex)
      return vertex == unjoined.lines[line].vertices.lowerBound ? lines[line].startLevel : lines[line].endLevel
    }
    let looseEnds = mesh.joinVertices(of: lines.indices, within: sameSpot) { one, other in
      let ends = [one, other].filter(unjoined.isEnd)
      let stated = ends.compactMap(levelOfEnd)
      if stated.count == 2 { return stated[0] == stated[1] }
      return !ends.isEmpty || level(one) == level(other)
    }
    let index = mesh.index(of: lines.indices, side: bucketSide)
    for end in looseEnds {
      let feet = index.feet(of: mesh.points[end], within: sameSpot).filter { foot in
        let other = lines[foot.line]
        let isLevel =
          other.level == level(end) && other.startLevel == levelOfEnd(end) && other.endLevel == levelOfEnd(end)
        return foot.line != mesh.line(of: end) && isLevel
      }
      if let foot = feet.first { mesh.attach(end, toLine: foot.line, segment: foot.segment, within: sameSpot) }
    }
  }
}
