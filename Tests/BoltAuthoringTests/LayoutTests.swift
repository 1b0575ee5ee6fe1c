import Testing

@testable import BoltAuthoring
@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout

struct LayoutTests {
  /// By "sheet target". The first sheet is the overview.
  private func boxes(_ layout: SheetLayout, _ sheets: [Sheet]) throws -> [String: [Int]] {
    let boxes = try layout.boxes(in: MapSeries(sheets: sheets), overview: 0)
    return Dictionary(
      uniqueKeysWithValues: boxes.map { ("\(sheets[$0.sheet].name) \(sheets[$0.target].name)", $0.rect.inWholePoints) })
  }

  private let twoCells = [
    Sheet("grid", showing: Rect(0, 0, 10, 10)), Sheet("A1", showing: Rect(0, 0, 1, 1)),
    Sheet("A2", showing: Rect(1, 0, 2, 1)),
  ]

  @Test(arguments: [
    ("AA, A-C", "", "AA A B C"), ("08-10", "", "08 09 10"), ("3-1", "", "3 2 1"), ("C-A", "", "C B A"),
    ("H-K", "IO", "H J K"), ("I", "IO", "I"), ("AA-AC", "", "AA-AC"), ("1-99999", "", "1-99999"),
  ])
  func rangesAreSpelledOut(list: String, skipped: String, names: String) {
    #expect(SheetLayout.expand(list, skipping: skipped) == names.words)
  }

  @Test(arguments: [["A1", "B2"], ["1A", "2B"], ["A-01", "B-02"]]) func aTableIsDividedEvenly(names: [String]) throws {
    let table = SheetLayout.table(rect: Rect(100, 100, 500, 300), rows: "A-B", columns: "1-2")
    let found = try boxes(table, (["grid"] + names).map { Sheet($0) })
    #expect(found == ["grid \(names[0])": [100, 100, 300, 200], "grid \(names[1])": [300, 200, 500, 300]])
  }

  @Test func aTableThatNamesNoSheetIsRefused() {
    #expect(throws: BoltError.self) { try boxes(.table(rect: Rect(0, 0, 9, 9), rows: "X", columns: "1"), twoCells) }
  }

  @Test func overlappingCellsMeetHalfway() throws {
    let cells = [
      Sheet("A1", showing: Rect(1, 1, 2, 2)), Sheet("A2", showing: Rect(1.9, 1, 2.9, 2)),
      Sheet("B1", showing: Rect(1, 1.9, 2, 2.9)),
    ]
    let expected = [
      "grid A1": [100, 100, 195, 195], "grid A2": [195, 100, 290, 200], "grid B1": [100, 195, 200, 290],
    ]
    #expect(try boxes(.measured, [twoCells[0]] + cells) == expected)
  }

  @Test(arguments: [
    (Rect(0.4, 0.4, 0.6, 0.6), ["A1 Mill"]), (Rect(0.9, 0.4, 1.1, 0.6), ["A1 Mill", "A2 Mill"]),
    (Rect(0.82, 0.4, 1.02, 0.6), ["A1 Mill"]), (Rect(0, 0, 2, 1), []),
  ])
  func aPlateIsLinkedFromTheCellsThatHoldEnoughOfIt(ground: Rect, links: [String]) throws {
    let found = try boxes(.measured, twoCells + [Sheet("Mill", showing: ground)])
    #expect(found.keys.sorted() == links + ["grid A1", "grid A2"])
  }

  @Test(arguments: [
    (100.0, Direction.n, [100, 76, 900, 100]), (100, .se, [900, 900, 924, 924]), (0, .w, [0, 10, 10, 990]),
  ])
  func linksToNeighborsLieAroundTheMap(margin: Double, direction: Direction, box: [Int]) {
    var page = PageInfo(showing: nil)
    page.frame = page.bounds.grown(by: -margin)
    #expect(Border(of: page)?.part(direction).inWholePoints == box)
  }
}

struct PageShiftTests {
  private let link = Rect(100, 100, 200, 200)

  private func describe(_ placement: PageShift.Placement) -> String {
    switch placement {
    case .same(let rect): "same at \(rect.x0.whole)"
    case .doubtful(let rect, let drift): "doubtful by \(drift) at \(rect.x0.whole)"
    case .movedWithMap(let rect, let distance): "moved by \(distance) to \(rect.x0.whole)"
    case .offTheSheet: "off"
    }
  }

  @Test(arguments: [(0.003, "same at 100"), (0.05, "moved by 50 to 50"), (0.5, "off")])
  func aLinkFollowsItsGround(shift: Double, placement: String) {
    let old = PageInfo(showing: Rect(0, 0, 1, 1))
    let new = PageInfo(showing: Rect(shift, 0, shift + 1, 1))
    #expect(describe(PageShift(from: old, to: new) { ([], []) }.place(link)) == placement)
  }

  @Test(arguments: [(3.0, "same at 100"), (50, "doubtful by 50 at 100")])
  func withoutGeoreferencingLabelsRaiseDoubt(shift: Double, placement: String) {
    var before = Label()
    before.text = "Mill"
    var after = before
    after.rect = Rect(shift, 0, shift, 0)
    let page = PageInfo(showing: nil)
    #expect(describe(PageShift(from: page, to: page) { ([before], [after]) }.place(link)) == placement)
  }

  @Test func aLinkIsScaledWithItsFrame() {
    let old = PageInfo(showing: nil)
    var new = old
    new.frame = Rect(0, 0, 500, 500)
    #expect(PageShift(from: old, to: new) { ([], []) }.place(link) == .same(Rect(50, 50, 100, 100)))
  }
}
