import TestSupport
import Testing

@testable import BoltBase
@testable import BoltLayout

struct CellNameTests {
  @Test(arguments: [
    ("K5", "K", 5, false), ("k-05", "K", 5, true), ("5K", "K", 5, false), ("Book_K5", "K", 5, false),
    ("AA120", "AA", 120, false), ("map 007.b", "B", 7, true),
  ])
  func aNameGivesLettersAndANumber(text: String, letters: String, number: Int, isPadded: Bool) throws {
    let name = try #require(CellName(text))
    #expect(name.letters == letters)
    #expect(name.number == number)
    #expect(name.isPadded == isPadded)
  }

  @Test(arguments: ["", "K", "5", "grid", "Plate1", "K12345", "K--5", "2K5", "É5"])
  func otherNamesAreNoCells(text: String) { #expect(CellName(text) == nil) }

  @Test(arguments: ["K5", "K-05", "5K", "005_K", "Book_K5"]) func aSchemeWritesANameAsItWasRead(text: String) throws {
    let name = try #require(CellName(text))
    var naming = CellNaming()
    naming.form = name.form
    naming.padding = name.digits
    #expect(naming.accepts(name))
    #expect(naming.name(letters: name.letters, number: name.number) == text)
  }

  @Test(arguments: [("K05", true), ("K120", true), ("K5", false), ("K-05", false), ("I05", false)])
  func aSchemeAcceptsOnlyItsOwnWayOfWriting(text: String, isAccepted: Bool) throws {
    var naming = CellNaming()
    naming.padding = 2
    naming.skipped = "I"
    #expect(naming.accepts(try #require(CellName(text))) == isAccepted)
  }

  @Test func everySchemeNamesThePlaceThatItGave() throws {
    var random = Seeded(1)
    for _ in 0..<50 {
      var naming = CellNaming()
      naming.lettersAreColumns = random.pick([false, true])
      naming.lettersRunBackward = random.pick([false, true])
      naming.numbersRunBackward = random.pick([false, true])
      naming.skipped = random.pick(["", "I", "IO"])
      let text = random.pick(["A", "H", "J", "Z"]) + random.pick(["0", "1", "27"])
      let name = try #require(CellName(text))
      let place = try #require(naming.places(of: [name])[0])
      #expect(naming.name(of: place) == text)
    }
  }

  @Test(arguments: [(0.0, Direction.n), (22, .n), (23, .ne), (180, .s), (350, .n), (-90, .w), (855, .se)])
  func aBearingHasANearestDirection(bearing: Double, direction: Direction) {
    #expect(Direction(bearing: bearing) == direction)
  }

  @Test(arguments: Direction.allCases) func aDirectionStepsAlongItsBearing(direction: Direction) {
    let step = Point(Double(direction.step.columns), Double(direction.step.rows))
    #expect(Direction(bearing: 90 - step.degrees) == direction)
  }
}
