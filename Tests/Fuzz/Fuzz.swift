import BoltBase
import BoltSystem

/// The parsers that Bolt wrote, in the order that Tests/Tools/seed_fuzzer.py counts on.
private enum Parser: String, CaseIterable {
  case query, linkPath, table, marks, glyphs, settings, content, smallThings, alerts, gauges, placements
  case posts, extract, declaredMap, plan, photo, manifest, pixels

  /// `PARSERS` may name some.
  static let chosen = Environment["PARSERS"]?.words.compactMap(Parser.init) ?? []
}

/// The first byte picks a parser, and the rest is its input.
@_cdecl("LLVMFuzzerTestOneInput") public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  guard count > 0, case let parser = Parser.allCases[Int(start[0]) % Parser.allCases.count],
    Parser.chosen.isEmpty || Parser.chosen.contains(parser)
  else { return -1 }
  let input = Input(bytes: Array(UnsafeBufferPointer(start: start + 1, count: count - 1)))
  switch parser {
  case .query: input.readAsQuery()
  case .linkPath: input.readAsLinkPath()
  case .table: input.readAsTable()
  case .marks: input.readAsMarks()
  case .glyphs: input.readAsGlyphs()
  case .settings: input.readAsSettings()
  case .content: input.readAsContent()
  case .smallThings: input.readAsSmallThings()
  case .alerts: input.readAsAlerts()
  case .gauges: input.readAsGauges()
  case .placements: input.readAsPlacements()
  case .posts: input.readAsPost()
  case .extract: input.readAsExtract()
  case .declaredMap: input.readAsDeclaredMap()
  case .plan: input.readAsPlan()
  case .photo: input.readAsPhoto()
  case .manifest: input.readAsManifest()
  case .pixels: input.drawAndCompress()
  }
  return 0
}

struct Input {
  let bytes: [UInt8]
  var text: String { String(utf8: bytes) }
  var coin: Bool { !bytes.count.isMultiple(of: 2) }
}
