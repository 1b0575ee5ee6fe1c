import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltPDF
@testable import BoltPlaces
@testable import BoltSamples

@MainActor struct LetteringTests {
  private nonisolated static let flat = "ffffffff", detailed = "ff0080ff"

  /// A framed map over a picture, with one road and what is written along it.
  @Test(arguments: [
    (flat, "", Lettering.nothing), (flat, "FIRE TOWER", .text), (detailed, "", .pixels),
    (detailed, "Scanned 2019", .pixels), (detailed, "LOCUST GROVE RD N", .text), (detailed, "HIGHWAY 124", .text),
  ])
  func aSparseSheetIsReadButAScanIsNot(picture: String, label: String, lettering: Lettering) throws {
    let sheet = page {
      $0.text("1025", from: Point(40, 20), size: 12)
      $0.draw("q 30 30 540 340 re W n q 540 0 0 340 30 30 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID \(picture)> EI Q")
      $0.path([Point(30, 200), Point(570, 200)], "S")
      $0.text(label, centeredAt: Point(300, 194), size: 7)
      $0.draw("Q")
    }
    #expect(try sheet.info.lettering == lettering)
  }

  @Test(arguments: [("ASH ST", true), ("Ash St W", true), ("HIGHWAY 124", true), ("Scanned 2019", false), ("", false)])
  func streetNames(text: String, isStreet: Bool) {
    #expect(LetteringCheck.namesStreet(text) == isStreet)
  }

  @Test func aChangeInAnInlinePictureIsAChangeOfTheMap() throws {
    let hashes = try [Self.flat, Self.detailed].map {
      try PageDraft("99 0 0 99 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID \($0)> EI").info.mapHash
    }
    #expect(hashes[0] != hashes[1])
  }
}
