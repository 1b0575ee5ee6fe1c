import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltStore
@testable import BoltSystem

struct ChangeTests {
  private func objection(to request: String) throws -> String? {
    MarkChange(try JSON(parsing: Array(request.utf8))).objection(legend: Legend(), isNew: true)?.cause
  }

  @Test(arguments: [
    (#"{"kind": "hydrnt"}"#, "the legend has no such kind of mark"), (#"{"kind": "note"}"#, "it needs text or a photo"),
    (#"{"kind": "exit", "heading": 400}"#, "it must be a number from 0 to 360, or N, NE and so on"),
    (#"{"kind": "alert", "fields": {"until": "7/4"}}"#, "it is not a time"),
    (#"{"kind": "exit", "photo": "../x.jpg"}"#, "it must have the name that Bolt gave it"),
    (#"{"kind": "exit", "place": {}}"#, "it needs a sheet, or a longitude and latitude"),
    (#"{"kind": "Key Box", "heading": "ne"}"#, nil),
  ])
  func everyChangeIsHeldToTheSameChecks(request: String, cause: String?) throws {
    #expect(try objection(to: request) == cause)
  }

  /// Devices of release 1.0 work out the same ids.
  @Test func anImportedMarksIDIsAStoredFormat() {
    #expect(ImportedMark.id(kind: "hydrant", key: "ref h-1") == "71dbf6fe7d1cea15")
    #expect(MarkPlace(ground: LonLat(lon: -123.41700004, lat: 45)).json.text == #"{"lon":-123.417,"lat":45}"#)
  }

  @Test func anUnchangedRowLeavesACrewsEditAlone() {
    var imported = MarkEntry(of: "mark", [.status("in service"), .text("old")])
    imported.isImport = true
    let history = [imported, MarkEntry(of: "mark", [.status("out of service")], sequence: 2)]
    #expect(
      MarkRecorder.news(in: [.status("in service"), .text("new"), .heading(nil)], since: history, legend: Legend()) == [
        .text("new")
      ])
  }
}
