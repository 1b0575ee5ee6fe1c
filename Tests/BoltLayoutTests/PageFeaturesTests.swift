import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

struct PageFeaturesTests {
  enum Reading: Equatable {
    case street, neither
    case numbers([String])
  }

  static let onRoad = Point(300, 400)
  static let inBlock = Point(300, 450)

  static func reading(of label: Label) -> Reading {
    var page = PageContent.town
    page.labels.append(label)
    let features = PageFeatures(page, frame: pageFrame, sheetNames: ["1612", "B2"])
    if features.streets.contains(where: { $0.label == label }) { return .street }
    let numbers = features.numbers.filter { $0.label == label }.map(\.number.key)
    return numbers.isEmpty ? .neither : .numbers(numbers)
  }

  @Test(arguments: [
    ("MAPLE AVE", Reading.street), ("BROADWAY", .street), ("1700 S", .street), ("MILL CREEK", .neither),
    ("120.50'", .neither), ("SEE MAPLE AVE", .neither), ("B2", .neither), ("99", .neither),
  ])
  func letteredLikeAStreetOnARoad(text: String, expected: Reading) {
    #expect(Self.reading(of: Label(text, at: Self.onRoad)) == expected)
  }

  @Test(arguments: [
    ("MAPLE AVE", Style.other, Reading.street),
    ("BROADWAY", Style.street, .neither),
    ("ABILENE ACRES N", Style.street, .street),
    ("BALL FIELD N", Style.other, .neither),
    ("214", Style.number, .numbers(["214"])),
    ("12, 14", Style.number, .numbers(["12", "14"])),
    ("1700 S", Style.number, .numbers(["1700s"])),
    ("1304 Seymour", Style.number, .numbers(["1304"])),
    ("1304 Seymour", Style.other, .neither),
    ("1612", Style.number, .numbers(["1612"])),
    ("1612", Style.other, .neither),
  ])
  func awayFromAnyLine(text: String, style: UInt64, expected: Reading) {
    #expect(Self.reading(of: Label(text, at: Self.inBlock, style: style)) == expected)
  }

  @Test(arguments: [Label.Zone.margin, .inset]) func onlyTheMapHasAddresses(zone: Label.Zone) {
    var label = Label("214", at: Self.inBlock, style: Style.number)
    label.zone = zone
    #expect(Self.reading(of: label) == .neither)
  }

  @Test func aLoneShieldIsARouteNumber() {
    var label = Label("63", at: Self.inBlock, style: Style.number)
    label.isOnShield = true
    #expect(Self.reading(of: label) == .neither)
  }

  @Test(arguments: [
    ([100.0], 0.0, true), ([108], 0, true), ([130], 0, false), ([100], 40, false), ([93, 107], 0, false),
  ])
  func aNameLiesOnALineThatItFollows(lineHeights: [Double], degrees: Double, isOnLine: Bool) {
    var page = PageContent()
    page.strokes = lineHeights.map { .level(y: $0, width: 1) }
    page.labels = [Label("ASH ST", at: Point(300, 100), degrees: degrees)]
    let features = PageFeatures(page, frame: pageFrame)
    #expect(features.ownRoads.map(\.isGuessed) == [!isOnLine])
  }

  @Test func aCasingAndItsFillAreOneRoad() {
    var page = PageContent.town
    page.strokes += [.level(y: 100, width: 8, style: Style.other), .level(y: 150, width: 1, style: Style.lotLine)]
    let features = PageFeatures(page, frame: pageFrame)
    #expect(features.ownRoads.map(\.name?.text) == ["ASH ST", "ELM ST", "OAK ST", nil])
  }

  @Test func aLineWithTwoNamesIsCutBetweenThemAndDoubted() {
    var page = PageContent()
    page.strokes = [Stroke(points: (0...6).map { Point(Double(100 * $0), 100) }, width: 10, style: Style.road)]
    page.labels = [Label("ELM ST", at: Point(550, 100)), Label("ASH ST", at: Point(50, 100))]
    let roads = PageFeatures(page, frame: pageFrame).ownRoads
    #expect(roads.map(\.name?.text) == ["ASH ST", "ELM ST"])
    #expect(roads.map { $0.ends.map(\.point.x) } == [[0, 300], [300, 600]])
    #expect(roads.map(\.doubt) == [Road.Doubt.sharedLine, Road.Doubt.sharedLine])
  }

  @Test(arguments: [(6.0, true), (18, false)]) func aNumberInLargeLetteringIsNeverSure(size: Double, isSure: Bool) {
    var page = PageContent()
    page.labels = [Label("ASH ST", at: Self.onRoad), Label("214", at: Self.inBlock, size: size)]
    let verdicts = PageFeatures(page, frame: pageFrame).doubtingHeadings([StreetAssigner.Verdict(isSure: true)])
    #expect(verdicts.map(\.isSure) == [isSure])
  }
}
