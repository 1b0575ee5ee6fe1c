import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks

struct FlowTests {
  @Test(arguments: [
    ("1,600", 1600), ("1600 L/min", 423), ("1 600 lpm", 423), ("1.600 l/min", 423), ("50 l/s", 793), ("96 m³/h", 423),
    ("1250 GPM @ 20 psi", 1250),
    ("1000-1499", 1000), (">1500", 1500), ("1000 igpm", 1201), ("61503", nil), ("12/15/03", nil), ("2019-06-15", nil),
    ("1.450", nil), ("0", nil), ("60 psi", nil), ("<500", nil), ("", nil),
  ])
  func aFlowInGallons(text: String, gallons: Int?) { #expect(Flow(text)?.gallonsPerMinute.whole == gallons) }

  @Test(arguments: [
    ("Flow (L/min)", Flow.Unit.litersPerMinute), ("HYDRANT_GPM", .gallonsPerMinute), ("FLOWGPM", .gallonsPerMinute),
    ("flow_ls", .litersPerSecond), ("Débit m3/h", .cubicMetersPerHour), ("Liters per minute", .litersPerMinute),
    ("flow", nil), ("details", nil),
  ])
  func aUnitInAColumnsName(name: String, unit: Flow.Unit?) { #expect(Flow.Unit(in: name) == unit) }

  @Test func whatIsStoredGivesTheSameFlowInBothReleases() throws {
    var random = Seeded(22)
    for _ in 0..<300 {
      let unit = random.pick(Flow.Unit.allCases)
      let text = String(random.number(1...20_000).whole)
      let stored = Flow.stored(text, usual: unit)
      #expect(Flow.stored(stored, usual: .gallonsPerMinute) == stored)
      guard let flow = Flow(text, usual: unit) else {
        #expect(Flow(stored) == nil || Double(text) ?? 0 < 10)
        #expect(MarkWords.number(in: stored) ?? 0 < 10)
        continue
      }
      #expect(abs(try #require(Flow(stored)).gallonsPerMinute - flow.gallonsPerMinute) <= 0.1)
      #expect(MarkWords.number(in: stored) == Flow(stored)?.gallonsPerMinute)
    }
  }

  @Test func itIsShownInTheCrewsUnits() {
    let flow = Flow(Flow.stored("1600", usual: .litersPerMinute))
    #expect([true, false].map { flow?.inWords(inFeet: $0) } == ["423 gpm", "1600 L/min"])
  }
}
