import BoltCore
import Testing

struct TimestampTests {
  @Test(arguments: [
    ("2026-03-14T09:30:00-04:00", "2026-03-14T13:30:00Z"), ("2026-03-14 09:30:05.25Z", "2026-03-14T09:30:05Z"),
    ("2026-02-30", nil), ("14/03/2026", nil), ("2026-03-14T25:00", nil), ("2026-03-14T09:30+1", nil),
  ])
  func timesAreReadOrRefused(text: String, expected: String?) { #expect(Timestamp(text)?.text == expected) }
}
