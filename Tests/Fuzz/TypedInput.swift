import BoltAuthoring
import BoltBase
import BoltJobs
import BoltMarks
import BoltPlaces
import BoltSearch
import BoltSystem
import BoltViewModel

@testable import BoltLayout
@testable import BoltStore
@testable import BoltTables

/// What people type, or save from a spreadsheet or a GIS.
extension Input {
  func readAsQuery() {
    _ = Searcher(gazetteer, options: SearchOptions(isPrefix: coin, limit: 5), gaps: []).search(text)
    _ = (AddressPoint(fullAddress: text, place: LonLat()), HouseNumber(text)?.value(), CellName(text), text.spoken)
  }

  func readAsTable() {
    try? Files.write(bytes, to: scratch, durably: false)
    _ = try? AddressFile(path: scratch).read(by: MapEvidence(), limit: 99)
    var centerlines = CenterlineFile()
    centerlines.path = scratch
    _ = (try? centerlines.read(by: MapEvidence(), limit: 99)).map { CenterlineNetwork.build($0, around: nil) }
    _ = (try? BaseMapFile(path: scratch), try? AreaFile(path: scratch, layerWords: [], options: TableOptions()))
    guard let table = try? TableFile(path: scratch).read() else { return }
    _ = try? MarkTable(table, kind: Legend()[MarkKind.hydrant], options: TableOptions(), area: nil, usesGallons: coin)
    _ = try? RecordRow.all(in: table, ImportRequest(kind: Legend()[MarkKind.prePlan], author: ""), area: nil)
  }

  func readAsExtract() {
    FeatureDump(bytes).readFeatures { shape, tags in _ = MapFeature.all(of: shape, tagged: tags) }
  }

  func readAsSettings() {
    _ = (try? Settings(text: text, path: "bolt.ini"), Settings.withoutKeys(text))
    guard let (last, new) = text.cut(at: "~") else { return }
    _ = try? SettingsMerge(last: last, lastPath: "", new: new, newPath: "")
    _ = try? SettingsMerge.withoutOutdated(new, exportedBefore: new, last: last)
  }

  func readAsSmallThings() {
    _ = (TableTime.readings(of: text), MarkWords.number(in: text), try? FieldTest(text))
    _ = (Flow.stored(text, usual: .litersPerSecond), StatusWords().meaning(of: text))
    _ = (SheetLayout.expand(String(text.prefix(30))), Sheet(name: "", file: text).originalOfConflict)
    _ = (PhoneNumber(name: "", written: text)?.dialed, Timestamp(endOf: text), Distance(text))
    _ = (Period(text), Floor(text), text.lines.map(DayColumn(text.lines).day))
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
