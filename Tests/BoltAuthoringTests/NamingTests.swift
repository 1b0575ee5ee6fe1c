import Testing

@testable import BoltAuthoring
@testable import BoltBase
@testable import BoltJobs

struct NamingTests {
  @Test(arguments: [
    (["Fire Book_A1", "Fire Book_A2", "Fire Book_grid"], ["A1", "A2", "grid"]),
    (["MapA1", "MapA2", "MapB1"], ["A1", "A2", "B1"]), (["J-1", "J-2", "J-3"], ["J-1", "J-2", "J-3"]),
    (["Book_A1", "Book_A2", "Book_B1", "index"], ["A1", "A2", "B1", "index"]),
    (["North_A1", "South_A1"], ["North_A1", "South_A1"]), (["Book_A1"], ["Book_A1"]),
  ])
  func aSharedPrefixIsDropped(files: [String], names: [String]) {
    #expect(SheetNaming.droppingSharedPrefix(files) == names)
  }

  static let titles: [([String?], [String?])] = [
    (["Map C4", nil, "Map C5"], ["C4", nil, "C5"]), (["A1 - Heron 2026", "B2 - Heron 2026"], ["A1", "B2"]),
    (["1", "2"], [nil, nil]), (["7", "8"], ["7", "8"]),
    (["Mill", "MILL", "Dam", "In/Out"], [nil, nil, "Dam", nil]),
  ]

  @Test(arguments: titles) func aPageIsNamedByWhatSetsItApart(titles: [String?], names: [String?]) {
    #expect(SheetNaming.differingParts(titles) == names)
  }

  @Test func aWordsLastLetterIsNoCells() {
    #expect(SheetNaming.differingParts(["Page 7", "Page 8"]) == ["7", "8"])
  }

  @Test(arguments: ["", ".hidden", "Mill St.", "a/b", "a:b", "what?", "a\tb", String(repeating: "a", count: 121)])
  func someNamesCannotTravel(name: String) { #expect(!SheetNaming.isUsable(name)) }

  @Test(arguments: [(8.0, ["A1", "A2", "A3"]), (20.0, [nil, nil, nil])])
  func aTitleMustStandOutFromTheNeighborsNames(neighborSize: Double, names: [String?]) {
    func label(_ text: String, y: Double, size: Double) -> Label {
      var label = Label()
      label.text = text
      label.rect = Rect(0, y, 50, y + size)
      label.size = size
      label.zone = .margin
      return label
    }
    let labels = (1...3).map { page in
      [
        label("Heron", y: 0, size: 30), label("A\(page)", y: 100, size: 20),
        label("B\(page)", y: 500, size: neighborSize),
      ]
    }
    #expect(SheetNaming.names(for: Array(repeating: PageInfo(), count: 3), labels: labels).names == names)
  }

  @Test(arguments: ["X1\nX2", "Sheet name\r\n\r\n\"X1\";\r\nX2.pdf\r\n", "Heron 2026\nName\n X1 ,,\nX2\t"])
  func aListIsReadAsSpreadsheetsSaveIt(text: String) throws {
    #expect(try NameList.names(in: text, path: "list", pageCount: 2) == ["X1", "X2"])
  }

  @Test(arguments: [
    ("X1", "list: it has 1 name for 2 pages"), ("X0\nX1\nX2", "list: it has 3 names for 2 pages"),
    ("X1\n\nx1", "list:3: x1 is given twice"), ("X1\n../X2", #"list:2: "../X2" cannot be a file name"#),
  ])
  func aBadListIsRefused(text: String, message: String) throws {
    let error = try #require(throws: BoltError.self) { try NameList.names(in: text, path: "list", pageCount: 2) }
    #expect("\(error.subject): \(error.cause)" == message)
  }
}
