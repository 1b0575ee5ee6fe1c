import TestSupport
import Testing

@testable import BoltBase

struct TimestampTests {
  @Test(arguments: [
    ("2026-03-14T09:30:00-04:00", "2026-03-14T13:30:00Z"), ("2026-03-14 09:30:05.25Z", "2026-03-14T09:30:05Z"),
    ("2026-02-30", nil), ("14/03/2026", nil), ("2026-03-14T25:00", nil), ("2026-03-14T09:30+1", nil),
    ("2026-3-4 9:05+0530", "2026-03-04T03:35:00Z"), ("2024-02-29T23:59:60-01", "2024-03-01T00:59:59Z"),
    ("2026-02-29", nil), ("2026-03-14T09", nil), ("2026-03-14T09:30.5", nil), ("2026-03-14T09:30Z01", nil),
    ("999-03-14", nil),
  ])
  func timesAreReadOrRefused(text: String, expected: String?) { #expect(Timestamp(text)?.text == expected) }

  @Test func anyMomentIsReadBackAsItWasWritten() {
    var random = Seeded(7)
    for _ in 0..<500 {
      let time = Timestamp(seconds: .random(in: -2_000_000_000...9_000_000_000, using: &random))
      #expect(Timestamp(time.text) == time)
      #expect(Timestamp(time.local)?.local == time.local)
    }
  }
}
