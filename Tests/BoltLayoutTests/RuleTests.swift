import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces
@testable import BoltStore
@testable import BoltSystem

struct Fault: CustomTestStringConvertible, Sendable {
  let testDescription: String
  let expected: [String]
  let plant: @Sendable (inout Town) -> Void

  init(_ name: String, _ expected: String..., plant: @escaping @Sendable (inout Town) -> Void) {
    testDescription = name
    self.expected = expected
    self.plant = plant
  }
}

struct RuleTests {
  private static let corner = Rect(0, 0, 30, 30)

  static let faultsOfSheets: [Fault] = [
    Fault("nothing") { _ in },
    Fault("no overview, with links back to it", "missing-overview -") {
      $0.remove("grid")
      $0.link(on: "A2", to: "grid.pdf", at: corner)
    },
    Fault("a cell with a plate is deleted", "broken-link grid") { $0.remove("A1") },
    Fault("a cell with a plate is unreadable", "unreadable A1") {
      $0.replace("A1", with: SheetInfo(unreadable: FileError("it is empty", "")))
    },
    Fault("damage hides the lack of text", "damaged-page A2") {
      $0["A2"].damage = ["an image is cut short"]
      $0["A2"].lettering = .pixels
    },
    Fault("a blank cell", "blank-sheet A2") { $0["A2"].mapHash = 0 },
    Fault("outlines on a cell", "no-text A2") { $0["A2"].lettering = .outlines },
    Fault("outlines on the overview") { $0["grid"].lettering = .outlines },
    Fault("a font left out", "font-not-embedded A2") { $0["A2"].missingFonts = ["Gotham"] },
    Fault("one map twice", "duplicate-sheet B2") { $0["B2"] = $0["B1"] },
    Fault("open water twice") {
      $0["B2"].mapHash = $0["B1"].mapHash
      $0["B2"].marginHash = 1
    },
    Fault("names that differ by case", "duplicate-sheet b2") { $0.add("b2", pages: [$0["B2"]]) },
    Fault("a conflicted copy", "conflicted-copy B2 (conflicted copy)") {
      $0.add("B2 (conflicted copy)", pages: [$0["B2"]])
    },
    Fault("number first", "bad-name 2B", "broken-link grid") {
      $0.add("2B", pages: [$0["B2"]])
      $0.remove("B2")
    },
    Fault("a plate of two floors", "many-pages Mill") {
      let floor = $0["Mill"]
      $0.remove("Mill")
      $0.add("Mill", pages: [floor, floor])
    },
    Fault("a cell left out on purpose", "grid-gap B3") {
      $0.remove("B3")
      $0.redirect("B3", to: nil)
    },
  ]

  static let faultsOfLinks: [Fault] = [
    Fault("another cell", "wrong-target grid") { $0.redirect("B2", to: "B3.pdf") },
    Fault("a drive letter", "absolute-path grid") { $0.redirect("A1", to: #"C:\Maps\A1.pdf"#) },
    Fault("the folder above", "outside-binder grid") { $0.redirect("A1", to: "../A1.pdf") },
    Fault("lower case", "name-case grid") { $0.redirect("A1", to: "a1.PDF") },
    Fault("a missing page", "broken-link A2") { $0.link(on: "A2", to: "A3.pdf", at: corner, page: 2) },
    Fault("two links to one missing file", "broken-link A2") {
      for cell in ["A2", "A3"] { $0.link(on: cell, to: "Gone.pdf", at: corner) }
    },
    Fault("a cell with a plate has no link", "unreachable-sheet A1") { $0.redirect("A1", to: nil) },
    Fault("a plate has no link", "unreachable-sheet Mill") { $0["A1"].links = [] },
    Fault("a plate's link is hidden", "unreachable-sheet Mill") { $0["A1"].links[0].isHidden = true },
    Fault("a raw export", "unreachable-sheet grid") { $0["grid"].links = [] },
    Fault("a link off the page", "bad-rect A2") { $0.link(on: "A2", to: "A3.pdf", at: Rect(2000, 0, 2050, 50)) },
    Fault("a link without a rectangle", "bad-rect A2") { $0.link(on: "A2", to: "A3.pdf", at: nil) },
    Fault("two links on one spot", "overlapping-links A2") {
      $0.link(on: "A2", to: "A1.pdf", at: corner)
      $0.link(on: "A2", to: "A3.pdf", at: Rect(5, 5, 35, 35))
    },
    Fault("two links that barely overlap") {
      $0.link(on: "A2", to: "A1.pdf", at: corner)
      $0.link(on: "A2", to: "A3.pdf", at: Rect(27, 0, 57, 30))
    },
    Fault("a plate's box within its cell's") { $0.link(on: "grid", to: "Mill.pdf", at: Rect(40, 40, 60, 60)) },
    Fault("a caption that names another cell", "wrong-target A2") {
      $0.link(on: "A2", to: "A1.pdf", at: corner, caption: "A 3")
    },
    Fault("a button that says what it opens") {
      $0.link(on: "grid", to: "A1.pdf", at: Rect(900, 900, 930, 930), caption: "A1")
    },
  ]

  @Test(arguments: faultsOfSheets + faultsOfLinks, [true, false])
  func oneCauseGivesOneFinding(fault: Fault, isGeoreferenced: Bool) {
    var town = Town(isGeoreferenced: isGeoreferenced)
    fault.plant(&town)
    let findings = town.findings
    #expect(findings.inBrief == fault.expected)
    #expect(findings.count { !$0.message.isEmpty && !$0.fix.isEmpty } == fault.expected.count)
  }

  @Test(arguments: [
    Fault("the cell under the box", "Point it at B2.pdf.") { $0.redirect("B2", to: "B3.pdf") },
    Fault("a typo over a cell", "Did you mean A1.pdf? Point the link there.") { $0.redirect("A1", to: "A1.pfd") },
    Fault(
      "a typo of a plate", "Did you mean Mill.pdf? Point the link there.",
      "Add a link to it on A1.pdf, which `bolt link` can do; or remove it."
    ) {
      $0["A1"].links[0].written = "Milk.pdf"
    },
    Fault("a plate's link on other ground", "Move it over the area that Mill shows, or delete it.") {
      $0["A1"].links[0].rect = corner
    },
    Fault("a cell far away", "Export B3 again.") {
      $0.remove("B3")
      $0.add("B3", showing: Rect(40, 40, 41, 41))
    },
    Fault("a cell one row too low", "Rename it to C3.pdf, or export B3 again.") {
      $0.remove("B3")
      $0.add("B3", showing: Rect(2, 2, 3, 3))
    },
  ])
  func aFixNamesWhatIsKnown(fault: Fault) {
    var town = Town()
    fault.plant(&town)
    #expect(town.findings.map(\.fix) == fault.expected)
  }

  @Test func troubleBesideTheSheetsComesFirst() {
    var town = Town()
    town["A2"].mapHash = 0
    let marks = Inspection.Marks(problems: [BoltError("Marks/one", "it is cut short")])
    let findings = Rule.findings(in: Inspection(town.series, marks: marks, missingAddressFile: "points.csv")).findings
    #expect(findings.inBrief == ["missing-addresses bolt.ini", "unreadable-marks Marks/one", "blank-sheet A2"])
  }

  @Test func rulesCanBeRegradedBySheet() throws {
    var town = Town()
    for cell in ["A2", "A3", "B1"] { town[cell].mapHash = 0 }
    let settings = try Settings(text: "[rules A*]\nblank-sheet = off\n[rules]\nblank-sheet = warning", path: "bolt.ini")
    let (findings, silencedCount) = Rule.findings(
      in: Inspection(town.series), grade: { settings.grades.severity(of: $0.name, on: $1, otherwise: $0.severity) })
    #expect(findings.map(\.severity) == [.warning])
    #expect(silencedCount == 2)
  }
}
