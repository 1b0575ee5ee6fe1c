import Testing

@testable import BoltBase
@testable import BoltMarks

struct TextTests {
  @Test func naturalOrder() {
    #expect(["A10", "b1", "A2", "A02x", "AA1"].naturallySorted == ["A2", "A02x", "A10", "AA1", "b1"])
  }

  @Test(arguments: [
    ("1,450 gpm", 1450), ("1 450", 1450), ("1’450", 1450), ("2,5", 2.5), ("0,125", 0.125), ("12 in", 12), ("n/a", nil),
  ])
  func numbersAsTablesHaveThem(text: String, number: Double?) { #expect(MarkWords.number(in: text) == number) }
}
