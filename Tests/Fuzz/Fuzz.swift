import BoltAuthoring
import BoltBase
import BoltJobs
import BoltLayout
import BoltMarks
import BoltPDF
import BoltPlaces
import BoltSearch
import BoltServer
import BoltStore
import BoltSystem
import BoltTables
import BoltViewModel

/// The parsers that Bolt wrote, in the order that Tests/Tools/seed_fuzzer.py counts on.
private enum Parser: CaseIterable {
  case query, linkPath, table, marks, glyphs, settings, content, smallThings, alerts, gauges, placements
}

/// The first byte picks a parser, and the rest is its input.
@_cdecl("LLVMFuzzerTestOneInput") public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard count > 0 else { return 0 }
  let bytes = Array(UnsafeBufferPointer(start: start + 1, count: count - 1))
  let text = String(utf8: bytes)
  let coin = count.isMultiple(of: 2)
  switch Parser.allCases[Int(start[0]) % Parser.allCases.count] {
  case .query:
    _ = Searcher(gazetteer, options: SearchOptions(isPrefix: coin, limit: 5), gaps: []).search(text)
    _ = (AddressPoint(fullAddress: text, place: LonLat()), HouseNumber(text)?.value(), CellName(text))
  case .linkPath:
    guard case .inside(let paths) = LinkPath(text, isURI: coin, folder: "sub") else { break }
    precondition(paths.allSatisfy { $0.utf8.first != "/" && !$0.parts("/").contains("..") })
  case .table:
    try? Files.write(bytes, to: scratch, durably: false)
    _ = try? AddressFile(path: scratch).read(by: MapEvidence(), limit: 99)
    var centerlines = CenterlineFile()
    centerlines.path = scratch
    _ = (try? centerlines.read(by: MapEvidence(), limit: 99)).map { CenterlineNetwork.build($0, around: nil) }
    guard let table = try? TableFile(path: scratch).read() else { break }
    let statuses = try? StatusReader(table, kind: Legend()[MarkKind.hydrant], options: TableOptions(), taken: [])
    for row in table.rows { _ = statuses?.verdict(on: row) }
  case .marks:
    let header = Array(#"{"format":"bolt-marks","version":1,"entries":1}"#.utf8) + ["\n"]
    let entries = MarkFile(header + bytes, named: "").entries
    let rewritten = MarkFile((try? MarkFile.bytes(of: entries)) ?? [], named: "").entries
    precondition(Mark(history: entries, legend: Legend()).packed == Mark(history: rewritten, legend: Legend()).packed)
  case .glyphs: _ = LabelJoiner.labels(from: glyphs(from: bytes))
  case .settings: _ = try? Settings(text: text, path: "bolt.ini")
  case .content: _ = ContentTidier.tidy(bytes, tolerance: 0.1)
  case .smallThings:
    _ = (TableTime.readings(of: text), MarkWords.number(in: text), try? FieldTest(text))
    _ = (
      Flow.stored(text, usual: .litersPerSecond), StatusWords().meaning(of: text), StatusColumn.find(among: text.lines)
    )
    _ = (SheetLayout.expand(String(text.prefix(30))), Sheet(name: "", file: text).originalOfConflict)
    _ = (PhoneNumber(name: "", written: text)?.dialed, Timestamp(endOf: text), Distance(text))
  case .alerts:
    let messages =
      try? coin
      ? AlertMessage.all(in: JSON(parsing: bytes))
      : AlertMessage.all(in: XML.document(bytes)) { _ in try XML.document(bytes) }
    var planner = AlertPlanner(
      feed: FeedSettings(name: ""), ground: BinderGround(sheets: [Rect(1, 1, 2, 2)]), known: [], now: Timestamp(),
      ended: [])
    _ = planner.plan(messages ?? [])
  case .gauges:
    guard let json = try? JSON(parsing: bytes) else { break }
    var gauge = Mark()
    gauge.id = "gauge"
    let planner = GaugePlanner(known: [gauge], now: .now)
    _ = (try? planner.plan(GaugeReading.all(in: json)), try? planner.plan(forecast: json, for: gauge.id))
    _ = VehiclePosition(json).flatMap { $0.following($0) }
  case .placements: _ = try? JSON.decode(Placements.self, from: bytes)
  }
  return 0
}

/// Each glyph steps on from the last, so that many of them join.
private func glyphs(from bytes: [UInt8]) -> [Glyph] {
  let texts = ["1", "2", "A", "i", " ", "-", "", "ST", "ROAD", "SEE", "\u{301}"]
  var origin = Point()
  return stride(from: 0, to: bytes.count - 5, by: 6).map { at in
    let values = bytes[at..<at + 6].map { Double(Int8(bitPattern: $0)) }
    origin = origin + Point(values[1], values[2]) * 0.1
    var glyph = Glyph(
      text: texts[Int(bytes[at]) % texts.count], origin: origin, direction: Point(degrees: values[3] * 2),
      size: 8 + Double(bytes[at] >> 7))
    glyph.object = Int(bytes[at + 4] % 4)
    glyph.width = values[5] / 10
    glyph.hasOwnScale = bytes[at + 4] > 250
    return glyph
  }
}

private let scratch = Scratch.name(in: Environment["TMPDIR"] ?? "/tmp")

/// An index with a few address points, so that queries get past the first lookup.
nonisolated(unsafe) private let gazetteer: Gazetteer = {
  var lists = PlaceLists()
  lists.hasAddressPoints = true
  lists.pointStreets = ["N Main St", "2nd Ave", "E 1700 S", "Hauptstraße"].map { StreetName($0) }
  lists.points = lists.pointStreets.map {
    KeyedPoint(AddressPoint(number: "12", street: $0.text, place: LonLat()), street: $0)
  }
  return Gazetteer(MemoryTables(lists))
}()
