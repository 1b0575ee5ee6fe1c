import BoltBase

/// What a made sheet shows. On the way to a worker, its points are meters east and south of the book's origin.
package struct TownData: Packable {
  package var houses: [House] = []
  package var roads: [MapRoad] = []
  package var features: [MapFeature] = []
  package var marks: [PrintedMark] = []

  package init() {}

  package mutating func move(by move: (Point) -> Point) {
    for index in houses.indices { houses[index].point = move(houses[index].point) }
    for index in roads.indices { roads[index].points = roads[index].points.map(move) }
    for index in features.indices { features[index].parts = features[index].parts.map { $0.map(move) } }
    for index in marks.indices { marks[index].point = move(marks[index].point) }
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&houses, &roads, &features, &marks) }
}

/// One number to print.
package struct House: Packable {
  package var number = ""
  /// Or its hamlet. Empty if it has neither.
  package var street = ""
  package var point = Point()
  /// Its address point confirms nothing.
  package var isDoubtful = false

  package init() {}

  package mutating func exchange(with wire: inout Wire) { wire.pass(&number, &street, &point, &isDoubtful) }
}

package struct MapRoad: Packable {
  /// In the order of drawing.
  package enum Kind: Comparable, PackableCase {
    /// Closed, or with a value that is not understood.
    case notDriven
    case track, service
    /// Private, restricted or pedestrian.
    case restricted
    case local, ramp, collector, arterial, freeway
  }

  package var name: String?
  package var kind = Kind.local
  /// With the traffic, if it is one-way.
  package var points: [Point] = []
  package var isOneWay = false
  /// Above zero on a bridge, and below in a tunnel.
  package var level = 0

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&name, &kind, &isOneWay, &level)
    wire.pass(plain: &points)
  }
}

/// Something on the base map.
package struct MapFeature: Packable {
  /// In the order of drawing. A binder's basemap.csv stores these names.
  package enum Kind: String, PackableCase {
    case woods, grounds, park, parking, water, building
    /// The sea lies to its right.
    case coast
    case stream, rail, path
    case closedRoad = "closed_road"
    case place, landmark
    case fireStation = "fire_station"
    case hospital, hazard

    package var isArea: Bool { [.woods, .park, .grounds, .parking, .water, .building].contains(self) }
    package var isPoint: Bool { [.place, .landmark, .fireStation, .hospital, .hazard].contains(self) }
  }

  package var kind = Kind.building
  package var name: String?
  /// Its rings, its lines, or its one point.
  package var parts: [[Point]] = []

  package init() {}

  package init(_ kind: Kind, name: String? = nil, parts: [[Point]]) {
    (self.kind, self.name, self.parts) = (kind, name, parts)
  }

  package mutating func exchange(with wire: inout Wire) {
    var count = parts.count
    wire.pass(&kind, &name, &count)
    if wire.isReading { parts = Array(repeating: [], count: count) }
    for index in parts.indices { wire.pass(plain: &parts[index]) }
  }
}

/// A hydrant, a hazard or a station, as paper shows it.
package struct PrintedMark: Packable {
  package var symbol = PrintedSymbol()
  package var point = Point()
  /// Printed beside it.
  package var text = ""

  package init() {}

  package init(_ symbol: PrintedSymbol, at point: Point, text: String) {
    (self.symbol, self.point, self.text) = (symbol, point, text)
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&symbol, &point, &text) }
}

/// Its shape tells what its color does, for a gray print.
package struct PrintedSymbol: Hashable, Sendable, Packable {
  package enum Shape: Comparable, Sendable, PackableCase {
    case diamond, circle, square, triangle, ring, cross, badge, warning
  }

  package var shape = Shape.circle
  /// 0xRRGGBB.
  package var color = 0
  /// The one in a badge.
  package var letter = ""
  /// As the legend has it.
  package var meaning = ""

  package static let hazard = PrintedSymbol(.warning, color: 0xFFC107, letter: "!", meaning: "Hazard")
  package static let fireStation = PrintedSymbol(.badge, color: 0x8E0000, letter: "S", meaning: "Fire station")
  package static let hospital = PrintedSymbol(.badge, color: 0xAD1457, letter: "+", meaning: "Hospital")

  package init() {}

  package init(_ shape: Shape, color: Int, letter: String = "", meaning: String) {
    (self.shape, self.color, self.letter, self.meaning) = (shape, color, letter, meaning)
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&shape, &color, &letter, &meaning) }
}
