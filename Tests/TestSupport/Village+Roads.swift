import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch
import BoltViewModel

extension Village {
  package struct Street {
    let name: String?
    package let points: [Point]
    package var traffic = Traffic.bothWays

    package init(_ name: String?, _ points: Point..., traffic: Traffic = .bothWays) {
      self.name = name
      self.points = points
      self.traffic = traffic
    }
  }

  /// Two blocks side by side, each 400 m wide and 200 m high. The eastern one reaches onto A2.
  package static let blocks = [
    Street("ELM ST", Point(100, 100), Point(500, 100)), Street("ELM ST", Point(500, 100), Point(900, 100)),
    Street("ASH ST", Point(100, 300), Point(500, 300)), Street("ASH ST", Point(500, 300), Point(900, 300)),
    Street("1ST AVE", Point(100, 100), Point(100, 300)), Street("2ND AVE", Point(500, 100), Point(500, 300)),
    Street("3RD AVE", Point(900, 100), Point(900, 300)),
  ]

  /// Each street is one stretch, and those whose ends coincide meet.
  static func roads(_ streets: [Street]) -> RoadLists {
    var lists = RoadLists()
    let junctions = streets.flatMap { [$0.points[0], $0.points[$0.points.count - 1]] }.distinct
    lists.streets = streets.compactMap(\.name).distinct.map { RoadStreet(StreetName($0)) }
    lists.graph.junctions = junctions
    for (id, street) in streets.enumerated() {
      var stretch = Stretch()
      stretch.id = id
      stretch.name = street.name
      stretch.points = street.points
      lists.stretches.append(stretch)
      let named = lists.streets.firstIndex { $0.name.text == street.name }
      if let named { lists.streets[named].stretches.append(id) }
      let ends = [street.points[0], street.points[street.points.count - 1]].compactMap(junctions.firstIndex)
      lists.graph.edges.append(
        RoadGraph.Edge(
          start: ends[0], end: ends[1], street: named, traffic: street.traffic, meters: street.points.length))
    }
    lists.summary.origin = ground(0, 0)
    lists.summary.stretchCount = streets.count
    return lists
  }

  package static func map(_ streets: [Street] = blocks, marks: [Mark] = []) -> MarkMap {
    tablet(streets, marks: marks).map(at: Timestamp(seconds: 1000))
  }

  package static func tablet(_ streets: [Street] = blocks, marks: [Mark] = []) -> Tablet {
    var lists = PlaceLists(pages: [IndexedPage(page("A1")), IndexedPage(page("A2", column: 1))])
    lists.roads = roads(streets)
    let tablet = Tablet()
    tablet.open(lists)
    MarkPart.all(of: marks.map { CommentedMark($0, comments: []) }).forEach(tablet.marks.setSaved)
    return tablet
  }

  package static func house(on street: String?, _ x: Double, _ y: Double) -> Hit {
    let column = Int(x / side)
    let rect = Rect(around: Point(x - Double(column) * side, y), side: 8)
    var hit = page("A\(column + 1)", column: column).hit("9", at: rect, .likely)
    hit.street = street
    return hit
  }

  /// Its id is also its text.
  package static func mark(_ id: String, _ kind: String, _ x: Double, _ y: Double, status: String? = nil) -> Mark {
    Mark(id, .kind(kind), .text(id), .status(status), .place(MarkPlace(ground: ground(x, y))))
  }
}

/// A point of the village is a meter to within a percent.
package func isAbout(_ meters: Double?, _ expected: Double) -> Bool {
  abs((meters ?? .infinity) - expected) < 2 + expected / 100
}
