import BoltBase
import BoltLayout
import BoltMarks
import BoltPlaces
import BoltSearch
import BoltStore
import BoltSystem
import BoltViewModel

@testable import BoltServer
@testable import BoltSync

/// What other devices and services send.
extension Input {
  func readAsMarks() {
    let header = Array(#"{"format":"bolt-marks","version":1,"entries":\#(text.lines.count)}"#.utf8) + ["\n"]
    let entries = MarkFile(header + bytes, named: "").entries
    let rewritten = MarkFile((try? MarkFile.bytes(of: entries)) ?? [], named: "").entries
    let mark = Mark(history: entries, legend: Legend())
    precondition(entries.map(\.json.bytes) == rewritten.map(\.json.bytes))
    let map = MarkMap(sheets: SheetIndex(MemoryTables(PlaceLists())), roads: nil, legend: Legend(), now: .now) { _, _ in
      [mark]
    }
    _ = MarkReport(mark, comments: [], on: map, inFeet: coin, includesPrivate: true)?.report
  }

  func readAsPost() {
    _ = (try? PostedCall(body: bytes), try? VehiclePosition(body: bytes), try? ChangeRequest(body: bytes))
    _ = WebPush.encrypted([], for: [UInt8](base64URL: text), secret: [])
    guard let json = try? JSON(parsing: bytes) else { return }
    _ = FormRecord(json["record"]).inWords(inFeet: coin)
    precondition((try? JSON(parsing: json.bytes))?.bytes == json.bytes)
  }

  func readAsPhoto() {
    _ = EXIF.orientation(ofFile: bytes)
    for format in ["jpg", "png", "webp"] { _ = PhotoMetadata.removed(from: bytes, format: format) }
  }

  func readAsAlerts() {
    let messages =
      try? coin
      ? AlertMessage.all(in: JSON(parsing: bytes))
      : AlertMessage.all(in: XML.document(bytes)) { _ in try XML.document(bytes) }
    var planner = AlertPlanner(
      feed: FeedSettings(name: ""), ground: BinderGround(sheets: [Rect(1, 1, 2, 2)]), known: [], now: Timestamp(),
      ended: [])
    _ = planner.plan(messages ?? [])
    _ = AreaCode.meet([AreaCode(text)], [AreaCode("ORZ006"), AreaCode("041067")], hasOwnZones: coin)
  }

  func readAsGauges() {
    guard let json = try? JSON(parsing: bytes) else { return }
    var gauge = Mark()
    gauge.id = "gauge"
    let planner = GaugePlanner(known: [gauge], now: .now)
    _ = (try? planner.plan(GaugeReading.all(in: json)), try? planner.plan(forecast: json, for: gauge.id))
    _ = VehiclePosition(json).flatMap { $0.following($0) }
  }

  func readAsPlacements() { _ = try? JSON.decode(Placements.self, from: bytes) }

  func readAsManifest() {
    guard let manifest = try? Manifest(bytes: bytes, remote: "") else { return }
    var next = Manifest(files: ["A1.pdf": "0"], lineage: manifest.lineage)
    next.noteChanges(since: manifest)
  }
}
