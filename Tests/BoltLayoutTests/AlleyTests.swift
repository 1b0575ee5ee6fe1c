import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

struct AlleyTests {
  typealias Block = StreetAssignerTests

  /// Runs behind the houses on the north side of Ash.
  static func backLane(named name: String? = nil, isNarrow: Bool = true) -> Road {
    var lane = Road(name, Point(0, 260), Point(600, 260))
    lane.isNarrow = isNarrow
    return lane
  }

  @Test(
    arguments: [
      ([10, 10, 10, 10], 4, true),
      ([10, 10, 10, 10], 6, false),
      ([10, 10, 10], 4, false),
      ([10, 10, 10, 4, 4], 4, false),
      ([10, 10, 10, 10, 4], 4, true),
    ] as [([Double], Double, Bool)])
  func anAlleyIsFarNarrowerThanMostNamedStreets(streetWidths: [Double], width: Double, isAlley: Bool) {
    var page = PageContent()
    for (row, streetWidth) in streetWidths.enumerated() {
      let y = Double(100 * row + 50)
      page.strokes.append(.level(y: y, width: streetWidth))
      page.labels.append(Label("\(row + 4)TH ST", at: Point(300, y)))
    }
    page.strokes.append(.level(y: 550, width: width))
    let roads = PageFeatures(page, frame: pageFrame).ownRoads
    #expect(roads.map(\.isAlley) == streetWidths.map { _ in false } + [isAlley])
  }

  @Test func aStreetDoesNotLendItsNameToTheAlleyBeyondItsEnd() {
    var roads = [RoadTests.ash, RoadTests.branch(turning: 0)]
    roads[1].isNarrow = true
    RoadTracer.spreadNames(&roads)
    #expect(roads.map(\.name?.text) == ["ASH ST", nil])
  }

  @Test(arguments: [(nil, true, "ASH ST"), (nil, false, nil), ("ASH MEWS", true, nil)] as [(String?, Bool, String?)])
  func onlyAnAlleyIsNoRivalToTheStreetInFront(name: String?, isNarrow: Bool, street: String?) {
    let roads = [Block.ash, Self.backLane(named: name, isNarrow: isNarrow)]
    #expect(Block.sureStreet(of: Block.house(112, at: Block.corner), among: [], roads: roads) == street)
  }

  @Test func aRunOfNumbersAlongAnAlleyIsNotGivenToTheStreet() {
    let alongLane = (1...6).map { Block.house(2 * $0, at: Point(Double(40 * $0), 270)) }
    let street = Block.sureStreet(
      of: Block.house(14, at: Point(280, 270)), among: alongLane, roads: [Block.ash, Self.backLane()])
    #expect(street == nil)
  }
}
