import Testing

@testable import BoltBase
@testable import BoltTables

struct DayColumnTests {
  @Test(arguments: [
    ("3/14/2024", "2024-03-04"), ("14/3/2024", "2024-04-03"), ("5/6/2024", nil), ("3/14/2024 14/3/2024", nil),
  ]) func theOtherCellsTellTheMonthFromTheDay(others: String, day: String?) {
    #expect(DayColumn(others.words + ["3/4/2024"]).day(of: "3/4/2024") == day)
  }

  @Test func aDayToComeIsNone() { #expect(DayColumn([]).day(of: "2099-01-01") == nil) }
}
