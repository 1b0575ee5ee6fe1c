import BoltCore
import BoltMarks
import BoltModel
import BoltParser
import BoltStore
import BoltSystem
import BoltUpkeep

/// The first byte picks one of the parsers that Bolt wrote, and the rest is its input.
@_cdecl("LLVMFuzzerTestOneInput") public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard count > 0 else { return 0 }
  let bytes = Array(UnsafeBufferPointer(start: start + 1, count: count - 1))
  let text = String(utf8: bytes)
  switch start[0] % 8 {
  case 0:
    _ = try? Searcher(gazetteer, isPrefix: count % 2 == 0, limit: 5).search(text)
    _ = (AddressPoint(fullAddress: text, place: LonLat()), HouseNumber(text)?.value(), CellName(text))
  case 1:
    guard case .inside(let paths) = LinkPath(text, isURI: count % 2 == 0, folder: "sub") else { break }
    precondition(paths.allSatisfy { $0.utf8.first != 47 && !$0.parts(47).contains("..") })
  case 2:
    try? Files.write(bytes, to: scratch, durably: false)
    _ = try? AddressFile(path: scratch).read(near: nil, limit: 99) { _ in }
  case 3:
    let header = Array(#"{"format":"bolt-marks","version":1,"entries":1}"#.utf8) + [10]
    let entries = MarkFile(header + bytes, named: "").entries
    precondition(
      Mark(history: entries).packed
        == Mark(history: MarkFile(MarkFile.bytes(of: entries), named: "").entries).packed)
  case 4: _ = LabelJoiner.labels(from: glyphs(from: bytes))
  case 5: _ = try? Settings(text: text, path: "bolt.ini")
  case 6: _ = ContentTidier.tidy(bytes, tolerance: 0.1)
  default:
    _ = (
      Timestamp(text), Mark.number(in: text), try? MarkFilter.FieldTest(text),
      SheetLayout.expand(String(text.prefix(30))), Sheet(name: "", file: text).originalOfConflict
    )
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
    (glyph.object, glyph.width, glyph.hasOwnScale) = (Int(bytes[at + 4] % 4), values[5] / 10, bytes[at + 4] > 250)
    return glyph
  }
}

private let scratch = Scratch.name(in: Environment["TMPDIR"] ?? "/tmp")

/// An index with a few address points, so that queries get past the first lookup.
nonisolated(unsafe) private let gazetteer: Gazetteer = {
  do {
    let cache = try Cache()
    let source = try PointStore(cache).load(named: "", stamp: 0) { add in
      for street in ["N Main St", "2nd Ave", "E 1700 S", "Hauptstraße"] {
        try add(AddressPoint(number: "12", street: street, place: LonLat()))
      }
      return []
    }
    return Gazetteer(cache, source: source.id)
  } catch { fatalError("\(error)") }
}()
