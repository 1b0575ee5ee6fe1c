import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces
@testable import BoltSearch

struct HouseProofTests {
  /// A street along y = 100, with numbers from west to east on each side.
  private func page(_ street: String = "ASH ST", north: [Int], south: [Int]) -> PageContent {
    var page = PageContent()
    page.strokes = [.level(y: 100)]
    for (numbers, y) in [(north, 80.0), (south, 120)] {
      page.labels += zip(numbers, 1...).map { Label("\($0)", at: Point(40 * Double($1), y), style: Style.number) }
    }
    page.labels.append(Label(street, at: Point(500, 100)))
    return page
  }

  /// The numbers that a search could be sure of.
  private func sure(on content: PageContent, setting: Bool? = nil, points: ((String) -> [KeyedPoint])? = nil) throws
    -> [Int]
  {
    var page = MapPage()
    page.frame = pageFrame
    page.georeference = Georeference(
      points: pageFrame.corners, places: pageFrame.corners.map(Self.place), isGeographic: true)
    let member = Neighborhoods.Member(page: page, fileHash: "", sheetNames: [])
    let numbers = PageNumbers(try Neighborhoods([member]) { _ in content }.reading(of: 0), on: page)
    let proof = HouseProof(HouseEvidence.summed(numbers.evidence), setting: setting, points: points)
    return numbers.labels.map(proof.judged).filter { $0.street != nil }.compactMap { Int($0.text) }.sorted()
  }

  private static func place(_ point: Point) -> LonLat { LonLat(lon: point.x / 111_195, lat: -point.y / 111_195) }

  @Test(arguments: [
    ("ASH ST", [2, 4, 6, 8], [1, 3, 5, 7]), ("ASH ST", [210, 212, 214], []), ("ASH ST", [1, 2, 3, 4], [8, 7, 6, 5]),
    ("Via Roma", [41, 42, 43, 44], [48, 47, 46, 45]), ("ASH ST", [1204, 1650, 2412], [1311, 1727, 2555]),
  ])
  func numbersThatRunInOrderAreHouses(street: String, north: [Int], south: [Int]) throws {
    #expect(try sure(on: page(street, north: north, south: south)) == (north + south).sorted())
  }

  @Test(arguments: [
    ("ASH ST", [1, 2, 3, 4, 5, 6], []), ("ASH ST", [1, 2, 3, 4], [4, 3, 2, 1]),
    ("ASH ST", [100, 200, 300, 400], [500, 600, 700, 800]), ("ASH ST", [510, 520, 530, 540], []),
    ("Eschenweg", [411, 412, 413, 414], []), ("ASH ST", [50, 50, 50, 50], [50, 50]), ("ASH ST", [214], []),
  ])
  func lotsHeightsAndLoneNumbersAreNot(street: String, north: [Int], south: [Int]) throws {
    #expect(try sure(on: page(street, north: north, south: south)).isEmpty)
  }

  @Test(arguments: 1...20) func numbersInNoOrderAreNot(seed: Int) throws {
    var random = Seeded(seed)
    let numbers = Array(1...99).shuffled(using: &random)
    #expect(try sure(on: page(north: Array(numbers[..<10]), south: Array(numbers[10..<20]))).isEmpty)
  }

  @Test func theSettingOverrules() throws {
    #expect(try sure(on: page(north: [214], south: []), setting: true) == [214])
    #expect(try sure(on: page(north: [2, 4, 6, 8], south: [1, 3, 5, 7]), setting: false).isEmpty)
  }

  @Test(arguments: [(0.0, [1, 2, 3, 4]), (200.0, [Int]())])
  func addressPointsCanAgree(offset: Double, expected: [Int]) throws {
    let sure = try sure(on: page(north: [1, 2, 3, 4], south: [])) { key in
      var point = AddressPoint()
      point.number = key
      point.place = Self.place(Point(40 * (Double(key) ?? 0), 80 + offset))
      var keyed = KeyedPoint()
      keyed.point = point
      return [keyed]
    }
    #expect(sure == expected)
  }

  @Test(arguments: [(2019, false), (9000, false), (17, true), (305, true)])
  func aNumberAloneOnItsStreetMustBeLikeOthers(number: Int, isSure: Bool) throws {
    var page = page(north: [208, 210, 212], south: [209, 211, 213])
    page.strokes.append(.level(y: 400))
    page.labels += [Label("ELM ST", at: Point(500, 400)), Label("\(number)", at: Point(200, 380), style: Style.number)]
    #expect(try sure(on: page).contains(number) == isSure)
  }

  @Test func aRowThatCountsByOneIsNotOfAStreetThatCountsByTwo() throws {
    var page = page("Via Roma", north: [2, 4, 6, 8, 10, 12], south: [1, 3, 5, 7, 9, 11])
    page.labels[page.labels.count - 1] = Label("Via Roma", at: Point(150, 100))
    page.strokes = [[0.0, 300], [300, 600]].map {
      Stroke(points: $0.map { Point($0, 100) }, width: 10, style: Style.road)
    }
    page.labels += (0..<5).map { Label("\(20 + $0)", at: Point(380 + 30 * Double($0), 80), style: Style.number) }
    #expect(try sure(on: page) == Array(1...12))
  }

  @Test func aSheetThatIsNamedAfterItsStreetKeepsIt() {
    let features = PageFeatures(page(north: [2, 4], south: []), frame: pageFrame, sheetNames: ["ASH ST"])
    #expect(features.streets.map(\.name.text) == ["ASH ST"])
  }
}
