import BoltBase
import BoltJobs
import BoltPlaces

/// What a page tells of its streets and houses by itself, before anything is known of where it lies.
package struct PageAddresses {
  package struct House {
    let numberKey: String
    package let street: StreetName
    let center: Point
  }

  /// Those whose street is sure.
  private(set) var houses: [House] = []
  private(set) var roads: [(name: StreetName, points: [Point])] = []

  /// A name that was carried around a bend may be wrong.
  private static let mostDoubt = 0.35

  package init(_ page: MapPage, content: PageContent) throws {
    let member = Neighborhoods.Member(page: page, fileHash: "", sheetNames: [])
    let reading = try Neighborhoods([member]) { _ in content }.reading(of: 0)
    houses = zip(reading.features.numbers, reading.verdicts).filter { $1.isSure && !$1.isStray }.map {
      number, verdict in
      House(numberKey: number.number.key, street: verdict.streets[0].name, center: number.label.rect.center)
    }
    roads = reading.roads.filter { !$0.isGuessed && $0.doubt < Self.mostDoubt }.compactMap { road in
      road.name.map { ($0, road.points) }
    }
  }
}
