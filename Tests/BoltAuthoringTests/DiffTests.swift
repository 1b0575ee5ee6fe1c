import Testing

@testable import BoltAuthoring
@testable import BoltBase
@testable import BoltGraphics
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltSystem

struct DiffTests {
  @Test(arguments: [
    (["110", "110", "Elm St"], ["110", "112", "Elm St"], ["numbers gained: 112", "numbers lost: 110"]),
    (
      ["Elm St"], ["Oak St", "School"],
      ["streets gained: Oak St", "other labels gained: School", "streets lost: Elm St"]
    ),
    (["Elm St", "Elm St"], ["Elm St"], ["2026 → 2027"]),
  ])
  func labelsInAFireDepartmentsTerms(old: [String], new: [String], lines: [String]) {
    let streets = ["Elm St", "Oak St"]
    var change = SheetChange(sheet: "A1", oldSheet: "A1")
    change.compare(
      PageLabels(onMap: old, inMargin: ["2026"], streets: streets),
      with: PageLabels(onMap: new, inMargin: ["2027"], streets: streets))
    #expect(change.descriptions == lines)
  }

  /// From each target to where its link lies.
  private func links(_ places: [String: Double]) -> [ResolvedLink] {
    var sheet = Sheet("grid")
    sheet.info.pages[0].links = places.map { target, x in
      var link = Link()
      link.written = target
      link.rect = Rect(x, 0, x + 10, 10)
      return link
    }
    return MapSeries(sheets: [sheet]).links
  }

  @Test func linksAreAddedRemovedOrMoved() throws {
    let old = links(["nudged": 0, "moved": 0, "removed": 0])
    #expect(LinkChange(on: "grid", from: old, to: old) == nil)
    let change = try #require(LinkChange(on: "grid", from: old, to: links(["nudged": 2, "moved": 3, "added": 0])))
    #expect([change.added, change.removed, change.moved] == [["added"], ["removed"], ["moved"]])
  }

  /// The first pixels of one block of a white picture take on a color.
  @Test(arguments: [
    (1, 0x000000, false), (2, 0x000000, true), (2, 0xFFFF00, true), (27, 0xFFF0FF, false), (28, 0xF0FFFF, true),
    (64, 0xFAFAFA, false),
  ])
  func aFewPixelsDifferMuchOrManyALittle(count: Int, color: Int, isChange: Bool) throws {
    let after = Bitmap(width: 8, height: 8)
    for pixel in 0..<count { after.pixels[pixel] = UInt32(color) }
    let comparison = try #require(PictureComparison(Bitmap(width: 8, height: 8), after))
    #expect(comparison.regions(scale: 1).isEmpty != isChange)
  }

  @Test func nearbyChangesAreOneRegion() {
    let after = Bitmap(width: 64, height: 8)
    for x in [0, 1, 8, 9, 60, 61] { after.pixels[x] = 0 }
    let regions = PictureComparison(Bitmap(width: 64, height: 8), after)?.regions(scale: 2)
    #expect(regions == [Rect(0, 0, 5, 0.5), Rect(30, 0, 31, 0.5)])
  }
}

struct BookTests {
  @Test(arguments: [(nil, 2), (["A1"], 1)]) func copiesAndUnreadableSheetsStayOut(only: [String]?, pageCount: Int)
    throws
  {
    var sheets = ["grid", "A1", "A1 (conflicted copy)", "A2"].map { Sheet($0) }
    sheets[3].info = SheetInfo(unreadable: FileError("it is empty", ""))
    let book = try Book(MapSeries(sheets: sheets), only: only, subject: "Maps")
    #expect(book.pageCount == pageCount)
    #expect(book.leftOut.map(\.subject) == (only == nil ? ["A2.pdf"] : []))
  }
}
