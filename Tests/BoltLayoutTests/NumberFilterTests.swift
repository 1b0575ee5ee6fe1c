import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces
@testable import BoltSearch

struct NumberFilterTests {
  /// Those of a row in a style of its own that are kept, on a page with three streets.
  private func kept(_ numbers: [String], y: Double, size: Double = 8, sheet: String = "A1") -> [String] {
    var page = PageContent.town
    page.labels.removeAll { $0.style == Style.number }
    page.labels += zip(numbers, 1...).map { Label($0, at: Point(100 * Double($1), y), size: size, style: Style.other) }
    return PageFeatures(page, frame: pageFrame, sheetNames: [sheet]).numbers.map(\.label.text)
  }

  @Test(arguments: [
    (["1", "2", "3", "4"], 10.0, false), (["1400", "1300", "1200"], 590, false), (["2", "4", "6", "8"], 10, true),
    (["1", "2", "3", "4"], 80, true), (["3", "7", "9"], 10, true),
  ])
  func numbersThatCountEvenlyAlongTheFrameAreTicks(numbers: [String], y: Double, areKept: Bool) {
    #expect(kept(numbers, y: y) == (areKept ? numbers : []))
  }

  @Test func aRoutesNumbersAreNoHousesWhereThereAreNoOthers() { #expect(kept(["63", "63", "763"], y: 400) == []) }

  @Test(arguments: [("1600", 18.0, false), ("1600", 8, true), ("A1", 18, true)])
  func largeNumbersLikeTheSheetsOwnNameReferToPages(sheet: String, size: Double, areKept: Bool) {
    #expect(kept(["1611", "1612", "2003"], y: 450, size: size, sheet: sheet).count == (areKept ? 3 : 0))
  }

  @Test func aNameThatIsNoStreetsIsALandmark() {
    var page = PageContent.town
    page.labels += ["Hickman High School", "120.50'", "K"].map { Label($0, at: Point(300, 450), style: Style.other) }
    #expect(PageFeatures(page, frame: pageFrame).landmarks.map(\.text) == ["Hickman High School"])
  }
}
