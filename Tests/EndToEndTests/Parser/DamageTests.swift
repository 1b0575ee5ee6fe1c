import BoltBase
import BoltGraphics
import BoltJobs
import BoltKit
import BoltLayout
import BoltSamples
import BoltSearch
import BoltStore
import BoltSystem
import Testing

struct DamageTests {
  private static let good = PDFDraft(SampleBook.small.page("A1")).bytes

  private static func image(_ entries: String, _ data: [UInt8]) -> [UInt8] {
    var draft = PDFDraft(PageDraft("q 99 0 0 99 0 0 cm /I Do Q"))
    let format = "/Subtype /Image /Width 8 /Height 8 /BitsPerComponent 8 /ColorSpace /DeviceGray"
    let image = draft.add("\(format) \(entries)", stream: data)
    draft.pages[0].resources = "/XObject << /I \(image) >>"
    return draft.bytes
  }

  /// Its one stored block promises 99 bytes and holds 2.
  private static var cutFlateStream: [UInt8] {
    var page = PageDraft()
    page.streamEntries = "/Filter /FlateDecode"
    page.content = [0x78, 0x01, 1, 99, 0, ~99, ~0, "q", "\n"]
    return PDFDraft(page).bytes
  }

  @Test func eachKindOfDamageIsNamedAndStopsNoOtherSheet() throws {
    let space = try Workspace()
    let good = Self.good
    let unreadable: [String: [UInt8]] = [
      "empty": [], "web": Array("<html>Sign in</html>".utf8), "half": Array(good.prefix(good.count / 2)),
      "update": good + Array("9 0 obj\n<< /Type /Page".utf8),
      "zeros": good.prefix(5000) + [UInt8](repeating: 0, count: 9000), "pageless": PDFDraft().bytes,
    ]
    let damaged: [String: [UInt8]] = [
      "string": PDFDraft(PageDraft("BT /F 9 Tf (never ends")).bytes, "form": PDFDraft(PageDraft("/Gone Do")).bytes,
      "path": PDFDraft(PageDraft("q 0 0 9 9 re f 0 0 m 9 9 l")).bytes,
      "operands": PDFDraft(PageDraft("0 0 9 9 re f BT /F 9 Tf (a) Tj 1 0 0")).bytes,
      "font": PDFDraft(PageDraft("BT /Gone 9 Tf (a) Tj ET")).bytes,
      "flate": Self.cutFlateStream,
      "inline": PDFDraft(PageDraft("BI /W 8 /H 8 /BPC 8 /CS /G /F /AHx ID 0102> EI")).bytes,
      "endless": PDFDraft(PageDraft("BI /W 8 /H 8 /BPC 8 /CS /G /F /A85 ID 87cURD]i")).bytes,
      "abandoned": PDFDraft(PageDraft("1.5-3 w Q 0 0 9 9 re f")).bytes,
      "short": Self.image("", [1, 2, 3]), "jpeg": Self.image("/Filter /DCTDecode", [0xFF, 0xD8, 0xFF, 0xDA, 1, 2]),
    ]
    for (name, bytes) in unreadable.merging(damaged, uniquingKeysWith: { first, _ in first }) {
      try space.write(bytes, "Maps/\(name).pdf")
    }
    try space.write([UInt8](repeating: " ", count: 2000) + good + [0, 0, "\n"], "Maps/junk.pdf")
    try space.write(good, "plain.pdf")
    for (name, password) in [("locked", "secret"), ("owned", "")] {
      try space.run("qpdf", ["--encrypt", password, "owner", "256", "--", "plain.pdf", "Maps/\(name).pdf"])
    }
    let binder = try space.binder()
    let lost = unreadable.keys + ["locked"]
    let expected = lost.map { "unreadable \($0)" } + damaged.keys.map { "damaged-page \($0)" }
    #expect(try binder.faults().filter { $0.hasPrefix("unreadable") || $0.hasPrefix("damaged") } == expected.sorted())
    #expect(try binder.render(dpi: 20).filter { $0.status == .rendered }.map(\.name) == ["junk", "owned"])
    #expect(try space.contents("Maps/Renders").count == 2)
    #expect(try binder.search("99999").unread == (lost + damaged.keys).naturallySorted)
    for _ in 0..<2 {
      let run = try space.bolt("render", "--dpi", "20", "--keep-damaged", "--sheet", "string", "--json", "Maps")
      #expect(run["sheets"]["status"] == ["rendered"])
    }
    #expect(try space.bolt("render", "--dpi", "20", "--sheet", "string", "Maps").status == 1)
  }

  @Test(arguments: [
    "Q", "q q", "BT", "10 l", "[0 0] 0 d 0 0 m 9 9 l S", "[-1 2] 0 d 0 0 m 9 9 l S", "1 2 frob", "BX frob EX Q",
    "Q 1 1 w",
    "BI /W 1 /H 1 /BPC 8 /CS /G ID ( EI",
  ])
  func harmlessFaultsLeaveThePageWhole(fault: String) throws {
    let space = try Workspace()
    try space.write(PageDraft(fault + "\n1 0 0 rg 100 100 200 200 re f"), "Maps/A1.pdf")
    let binder = try space.binder()
    #expect(try binder.load(.sheets).series.sheets[0].info.isWhole)
    #expect(try binder.render(dpi: 20)[0].status == .rendered)
    #expect(
      try binder.cropper.crops([.init(sheet: "A1", page: 1, rect: Rect(0, 0, 600, 400), pixels: 60)])[0].get().bitmap[
        20, 20]
        == 0xFF0000)
  }

  @Test func aBlankSheetIsNoPass() throws {
    let space = try Workspace(.small)
    for name in ["A2", "B1"] { try space.write(PageDraft(), "Maps/\(name).pdf") }
    #expect(try space.binder().faults() == ["blank-sheet A2", "blank-sheet B1"])
    #expect(try space.binder().search("99999").unread == ["A2", "B1"])
    try space.write("[rules]\nblank-sheet = off", "Maps/bolt.ini")
    #expect(try space.bolt("validate", "Maps").output.has("no errors or warnings. bolt.ini silences 2 findings."))
  }

  @Test(arguments: [("kill -SEGV $$", "crashed"), ("exec sleep 60", "limit of 1 s")])
  func aWorkerThatDiesOrHangsCostsOneRequest(script: String, cause: String) throws {
    var limits = Limits()
    var causes: [String] = []
    limits.workerSeconds = 1
    try WorkerPool(command: ["sh", "-c", script], size: 1, limits: limits).run(count: 2) {
      [UInt8($0 + 1)]
    } reply: {
      if case .failure(let trouble) = $1 { causes.append(trouble.cause) }
    }
    #expect(causes.map { $0.has(cause) } == [true, true])
  }

  @Test func eachLimitIsNamed() throws {
    let space = try Workspace(.small)
    try space.write(SampleBook.small.addressTable, "points.csv")
    try space.write(Self.good + [UInt8](repeating: " ", count: 1024 * 1024), "Maps/Big.pdf")
    try space.write(PageDraft(String(repeating: "0 0 m 600 400 l S\n", count: 100_000)), "Busy/A1.pdf")
    let cases = [
      ("sheets = 3", "list Maps"), ("pdf_megabytes = 1", "validate Maps"), ("render_megapixels = 1", "render Maps"),
      ("address_points = 5", "search 1 --addresses points.csv Maps"), ("worker_megabytes = 1", "validate Busy"),
    ]
    for (setting, command) in cases {
      try space.write("[limits]\n" + setting, "\(command.words.last ?? "")/bolt.ini")
      let run = try space.shell("bolt " + command)
      #expect(run.status != 0)
      #expect((run.output + run.errors).has("raise \(setting.words[0]) under [limits]"))
    }
  }
}
