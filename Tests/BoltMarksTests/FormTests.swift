import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks

struct FormTests {
  private let legend = Legend()

  /// Of "static=80 residual=60".
  private func record(_ readings: String, inFeet: Bool = true) throws(BoltError) -> FormRecord {
    let answers = readings.words.compactMap { $0.cut(at: "=") }.map { (name: $0.before, value: $0.after) }
    return try legend[form: Form.flowTest].record(answers: answers, outcomes: [:], legend: legend, inFeet: inFeet)
  }

  @Test(arguments: [
    ("static=80 residual=60 pitot=36", 1007, 1823), ("static=59 residual=44 metered_flow=854", 854, 1431),
    ("static=70 residual=20 pitot=16 outlet=4.5 coefficient=0.7", 1692, 1692),
    ("static=80 residual=10 pitot=9", 504, 463),
  ]) func flowsByNFPA291(readings: String, flow: Int, rated: Int) throws {
    let test = try #require(try record(readings).flowTest)
    #expect([test.flow.whole, test.flowAt20psi.whole] == [flow, rated])
    #expect(test.doubt == nil)
  }

  @Test func bothSystemsOfUnitsAgree() throws {
    var random = Seeded(1)
    for _ in 0..<200 {
      let resting = random.number(30...150)
      let pressures = [
        ("static", resting), ("residual", resting * random.number(0.3...0.95)), ("pitot", resting * 0.25),
      ]
      let flows = try [(1, "", true), (0.06894757, "", false), (6.894757, "kPa", true)].map { factor, unit, inFeet in
        let readings = pressures.map { "\($0)=\($1 * factor)\(unit)" }.joined(separator: " ")
        return try #require(try record(readings, inFeet: inFeet).flowTest).flowAt20psi
      }
      #expect(flows.allSatisfy { abs($0 / flows[0] - 1) < 1e-4 })
    }
  }

  @Test(arguments: [
    "static=60 residual=60 pitot=30", "static=60 residual=80 pitot=30", "static=5.5 residual=4 pitot=2",
    "static=550 residual=400 pitot=240", "static=80 residual=-1 pitot=30", "static=80 residual=60 pitot=0",
    "static=80 residual=60 pitot=90", "static=80 residual=60", "static=80 residual=60 pitot=30 outlet=65",
    "static=80 residual=60 pitot=30 coefficient=9", "static=80 residual=60 pitot=30 metered_flow=900",
    "static=nan residual=60 pitot=30", "static=80atm residual=60 pitot=30", "static=80 residual=60 pito=30",
  ]) func impossibleReadingsAreRefused(readings: String) {
    #expect(throws: BoltError.self) { try record(readings) }
  }

  @Test func aTinyDropIsFlaggedAndPromisesNoMoreThanFlowed() throws {
    #expect(try record("static=80 residual=72 pitot=36").flowTest?.doubt == nil)
    #expect(try record("static=80 residual=73 pitot=36").flowTest?.doubt != nil)
    #expect(try record("static=80 residual=79.9 pitot=36").flowTest?.rating == "1007 gpm")
  }

  @Test func theLatestFlowStandsInWhateverOrderTheyReachTheLog() throws {
    let year = 365 * Timestamp.day
    var table = MarkEntry(
      of: "H", [.field(name: "flow", value: "700 gpm"), .field(name: "flow_date", value: "1971-06-01")], at: 9 * year)
    table.isImport = true
    let tests = try [(3, 36), (2, 9)].map {
      MarkEntry(of: "H", [.record(try record("static=80 residual=60 pitot=\($1)"))], at: $0 * year)
    }
    var random = Seeded(2)
    for _ in 0..<20 {
      var history = [MarkEntry(of: "H", [.kind("hydrant")])] + (tests + [table]).shuffled(using: &random)
      for index in history.indices { history[index].sequence = index + 1 }
      #expect(Mark(history: history, legend: legend)[field: "flow"] == "1822 gpm")
    }
  }

  @Test(arguments: [(300, false, true), (340, true, true), (370, true, false), (-30, true, false)])
  func aYearlyCheckComesDueBeforeItIsLate(daysAgo: Int64, isDue: Bool, isInTime: Bool) throws {
    var check = FormRecord()
    check.form = Form.hydrantCheck
    let now = Timestamp(seconds: 1000 * Timestamp.day)
    let entry = MarkEntry(of: "H", [.kind("hydrant"), .record(check)], at: now.seconds - daysAgo * Timestamp.day)
    let schedule = try #require(
      Schedule(of: legend[form: check.form], for: Mark(history: [entry], legend: legend), at: now))
    #expect([schedule.isDue, schedule.isInTime] == [isDue, isInTime])
  }

  @Test func periodsAndFloorsAsPeopleWriteThem() {
    #expect(
      ["weekly", "30 Days", "5 years", "0 days", "often", ""].map { Period($0)?.days } == [7, 30, 1826, nil, nil, nil])
    for same in [["2", "2nd", "Floor 2", "L2", "2F"], ["B1", "-1", "Basement"], ["G", "Ground floor"]] {
      #expect(same.allSatisfy { Floor($0) == Floor(same[0]) }, "\(same)")
    }
    #expect(Floor("1") != Floor("B1") && Floor("G") != Floor("1"))
    #expect(Floor("\(Int.max)").flights(to: Floor("B\(Int.max)")) == 1)
  }
}
