import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltServer
@testable import BoltSystem

struct GaugeTests {
  private func reading(
    _ clock: String, _ value: String, code: String = "00065", series: String = "a", more: String = ""
  ) -> String {
    """
    {"geometry":{"coordinates":[-90,40]},"properties":{\(more)"monitoring_location_id":"USGS-01","parameter_code":"\(code)",
    "time_series_id":"\(series)","time":"2026-03-14T\(clock):00+00:00","value":\(value),"unit_of_measure":"ft"}}
    """
  }

  private func plan(_ readings: [String], on log: Log) throws -> FeedPlan {
    let page = try JSON(
      parsing: Array(#"{"type":"FeatureCollection","features":[\#(readings.joined(separator: ","))]}"#.utf8))
    return try GaugePlanner(known: log.marks, now: now).plan(GaugeReading.all(in: page))
  }

  @Test func onlyNewReadingsAreAddedInTheOrderOfTheirOwnTimes() throws {
    var log = Log()
    let first = [
      reading("09:15", "7", code: "00060"), reading("09:15", "\"2.10\""), reading("09:00", "1.9"),
      reading("09:30", "null"),
      reading("09:45", "-999999"), reading("23:00", "5"), reading("09:00", "88", series: "spare"),
    ]
    log.add(try plan(first, on: log))
    let stage = log.marks[0].fields[0]
    #expect(log.marks.map(\.ref) == ["USGS-01"])
    #expect(log.marks[0][field: "discharge"] == "7")
    #expect(stage.value == "2.10")
    #expect(stage.time.text == "2026-03-14T09:15:00Z")
    #expect(stage.samples.map(\.value) == [1.9, 2.1])
    #expect(try plan(first, on: log).changes.isEmpty)
    #expect(try plan([reading("08:00", "3")], on: log).changes.isEmpty)
    #expect(try plan(first + [reading("10:00", "2.4")], on: log).changes.count == 1)
  }

  @Test func aGaugeWithTwoSensorsKeepsToOne() throws {
    var log = Log()
    log.add(
      try plan(
        [reading("09:00", "12.1", series: "head"), reading("09:15", "12.2", series: "head"), reading("09:30", "1.4")],
        on: log))
    #expect(log.marks[0][field: "stage"] == "12.2")
    let silent = try plan([reading("10:00", "1.5")], on: log)
    #expect(silent.changes.isEmpty)
    #expect(silent.warnings.map { $0.has("no stage from its sensor head") } == [true])
  }

  @Test(arguments: [
    (#"["ESTIMATED","ICE"]"#, "1.9"), (#""EQUIP""#, "1.9"), (#"["NEWCODE"]"#, "1.9"), (#"["ESTIMATED"]"#, "7"),
    ("null", "7"),
  ])
  func aQualifierCounts(qualifier: String, stage: String) throws {
    var log = Log()
    let readings = [reading("09:00", "1.9"), reading("09:15", "7", more: "\"qualifier\":\(qualifier),")]
    log.add(try plan(readings, on: log))
    #expect(log.marks[0][field: "stage"] == stage)
    #expect((log.marks[0][field: "stage_qualifier"] != nil) == (qualifier != "null"))
    #expect(try plan(readings, on: log).changes.isEmpty)
    log.add(try plan(readings + [reading("09:30", "2")], on: log))
    #expect(log.marks[0][field: "stage_qualifier"] == nil)
  }

  @Test(arguments: [("2.1", "4.5", true), ("8.9", "9.5", false), ("", "412.5", false)])
  func aForecastJoinsItsGaugeOnlyOnTheSameDatum(observed: String, forecast: String, joins: Bool) throws {
    var log = Log()
    log.add(try plan([reading("09:00", "1.9")], on: log))
    let past = observed.isEmpty ? "" : #"{"validTime":"2026-03-14T09:00:00Z","primary":\#(observed)}"#
    let answer = try JSON(
      parsing: Array(
        #"{"observed":{"data":[\#(past)]},"forecast":{"primaryUnits":"ft","data":[{"validTime":"2026-03-14T18:00:00Z","primary":\#(forecast)}]}}"#
          .utf8))
    #expect(((try? GaugePlanner(known: log.marks, now: now).plan(forecast: answer, for: "01")) != nil) == joins)
  }

  @Test func theWaterServicesOldAddressIsAskedAsItsNewOne() {
    #expect(
      Download.current("https://api.waterdata.usgs.gov/ogcapi/v0/collections/x")
        == "https://api.waterdata.usgs.gov/ogcapi/v1/collections/x")
  }

  @Test func aForecastJoinsItsGaugeOnlyInTheSameUnit() throws {
    var log = Log()
    log.add(try plan([reading("09:00", "1.9")], on: log))
    func forecast(in unit: String, for gauge: String = "01") throws -> FeedPlan {
      let rows =
        #"[{"validTime":"2026-03-14T18:00:00Z","primary":4.5},{"validTime":"2026-03-15T00:00:00Z","primary":-999}]"#
      let answer = try JSON(
        parsing: Array(#"{"observed":{},"forecast":{"primaryUnits":"\#(unit)","data":\#(rows)}}"#.utf8))
      return try GaugePlanner(known: log.marks, now: now).plan(forecast: answer, for: gauge)
    }
    log.add(try forecast(in: "ft"))
    #expect(log.marks[0][field: "stage_forecast"] == "2026-03-14T18:00:00Z 4.5")
    #expect(try forecast(in: "ft").changes.isEmpty)
    #expect(throws: BoltError.self) { try forecast(in: "kcfs") }
    #expect(throws: BoltError.self) { try forecast(in: "ft", for: "02") }
  }
}
