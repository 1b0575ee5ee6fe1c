import TestSupport
import Testing

@testable import BoltBase
@testable import BoltGraphics
@testable import BoltPDF
@testable import BoltSamples
@testable import BoltSystem

/// Holds Bolt's pages to what poppler draws from the file as it is.
/// Poppler is not safe across threads, so every test that runs it in this process does so on the main actor.
@MainActor struct TidyingTests {
  private nonisolated static let paper = Rect(0, 0, 80, 60)
  private static let scale = 2.0
  private static let haloPixels = 0.3

  /// The same drawing twice: with its pictures inline, and with them as objects, which no reader can mistake.
  private struct Pair {
    var inline = PDFDraft(PageDraft(width: paper.width, height: paper.height))
    var plain = PDFDraft(PageDraft(width: paper.width, height: paper.height))
    private var objects: [String] = []
    private let states = "/ExtGState << /Miter << /LJ 0 >> /Dashed << /D [[2 1] 0] >> >>"

    init() { setResources() }

    mutating func draw(_ operators: String) {
      inline.pages[0].draw(operators)
      plain.pages[0].draw(operators)
    }

    mutating func draw(_ image: ImageDraft, at corner: Point) {
      draw("q 16 0 0 16 \(corner.x.whole) \(corner.y.whole) cm")
      inline.pages[0].content += image.inline + ["\n"]
      plain.pages[0].draw("/I\(objects.count) Do")
      objects.append("/I\(objects.count) " + plain.add(image.asObject.entries, stream: image.asObject.data))
      setResources()
      draw("Q")
    }

    private mutating func setResources() {
      inline.pages[0].resources = states
      plain.pages[0].resources = "\(states) /XObject << \(objects.joined(separator: " ")) >>"
    }
  }

  private func pixels(of pdf: [UInt8]) throws -> [UInt32] {
    let bitmap = try Rasterizer(pdf: pdf, unit: 1).draw(PixelBox(Self.paper, scale: Self.scale), scale: Self.scale)
    return (0..<bitmap.height).flatMap { y in (0..<bitmap.width).map { bitmap[$0, y] } }
  }

  /// Of a gray pixel, from 0 for black to 255.
  private func shade(of pixel: UInt32) -> Int { Int(pixel & 0xFF) }

  private func tidied(_ draft: PDFDraft, haloPixels: Double = 0) throws -> DrawablePage {
    let space = try Workspace()
    try space.write(draft.bytes, "page.pdf")
    let document = try PDFDocument(path: space.root / "page.pdf")
    return try DrawablePage(document, page: 1, tolerance: haloPixels / Self.scale, forPixels: true)
  }

  private static let oddButValid = [
    "BT /F 9 Tf 5 30 Td (Q \\) q \\\\) Tj ET", "BT /F 9 Tf 5 20 Td (a (BI) % EI) Tj ET", "% Q BI ( <\r", "%\n%(",
    "BT /F 9 Tf 9 9 Td [<45 4\n9> -80 (\\050ID\\\n)] TJ ET", "BT/#46 9 Tf 30 40 Td(x)Tj ET", "q q 3 w Q 1 0 0 rg Q",
    "q 0 0 9 9 re W n Q", "q 10 10 30 30 re W n 0 0 1 rg 0 0 80 20 re f Q", "5 5 m q 40 9 l Q 60 50 l S", "\u{C}\t\0",
    "/T << /A [(>>) <3e>] /B << /C true >> >> BDC 50 5 9 9 re f EMC", "/P << /V -.5 >> DP /P MP", "+3. .5 m 70 +8 l S",
    "0.5 g", "2 w", "0 1 0 RG", "[3 2] 1 d", "q 20 20 9 9 re W Q n", "9 9 9 m 20 50 l S", "1 frob", "BX odd EX",
    "1 3 w",
  ]
  private static let malformed = [
    "1.5-3 9 m 70 30 l S", "--9 9 m 50 50 l S", "/A /F 9 Tf", "[1 q] pop", ") 3 w", "{ 4 w }",
    "q \u{1}Q",
    "/A#4(", "1 0 R", "W S", "> 5 w", "] 2 w", "q 9 1 0 0 1 5 5 cm", "1.2.3 4 m 9 50 l S", "ID Q",
  ]

  @Test(arguments: ImageDraft.Encoding.allCases) func inlineImagesEndWhereTheirDataDoes(encoding: ImageDraft.Encoding)
    throws
  {
    var random = Seeded(13)
    for _ in 0..<12 {
      var pair = Pair()
      pair.draw(ImageDraft(encoding, random: &random), at: Point(4, 4))
      pair.draw("1 0 0 rg 40 30 20 20 re f")
      let page = try tidied(pair.inline)
      let drawn = try pixels(of: page.bytes)
      #expect(page.damage == [])
      #expect(page.inlineImageHash != 0)
      #expect(drawn.contains(0xFF0000))
      #expect(try drawn == pixels(of: pair.plain.bytes))
    }
  }

  @Test(arguments: 0..<8) func noPixelChangesOutsideHalos(seed: Int) throws {
    var random = Seeded(seed)
    for round in 0..<20 {
      var pair = Pair()
      for _ in 0..<10 {
        if Int.random(in: 0..<4, using: &random) == 0 {
          let image = ImageDraft(random.pick(ImageDraft.Encoding.allCases), random: &random)
          pair.draw(image, at: Point(random.number(0...60), random.number(0...40)))
        }
        pair.draw(random.pick(Self.oddButValid))
      }
      let isMalformed = round % 3 == 0
      // Poppler's own reading of these is the only right one, whatever it makes of the pictures after them.
      if isMalformed { pair.inline.pages[0].draw(random.pick(Self.malformed) + "\n0 0 1 rg 70 50 5 5 re f") }
      let reference = isMalformed ? pair.inline : pair.plain
      let isSame = try pixels(of: tidied(pair.inline).bytes) == pixels(of: reference.bytes)
      #expect(isSame, "round \(round): \(String(utf8: pair.inline.pages[0].content).debugDescription)")
    }
  }

  /// A ring of small curves, like the outline of a letter.
  private func loop(radius: Double, isClosed: Bool, random: inout Seeded) -> String {
    let center = Point(random.number(15...65), random.number(15...45))
    func spot(_ degrees: Int) -> String {
      let point = center + Point(degrees: Double(degrees)) * radius
      return "\(point.x.fixed(3)) \(point.y.fixed(3))"
    }
    let curves = stride(from: 0, to: isClosed ? 360 : 240, by: 30).map {
      "\(spot($0 + 10)) \(spot($0 + 20)) \(spot($0 + 30)) c"
    }
    return "\(spot(0)) m " + curves.joined(separator: " ") + (isClosed ? " h S" : " S")
  }

  @Test(arguments: 0..<4) func noEdgeOfAHaloMovesBeyondItsTolerance(seed: Int) throws {
    let pens = ["1 j", "1 j", "1 j 1 J", "1 j 2 J", "0 j", "1 j [1 1] 0 d", "1 j /Miter gs", "1 j /Dashed gs", "1.0 j"]
    var random = Seeded(seed)
    var changed = 0
    for _ in 0..<30 {
      var pair = Pair()
      let radius = random.pick([0.8, 2, 5])
      // Cairo leaves holes where a pen is wider than the curve that it follows, so it is no judge of those.
      let width = radius * random.number(0.8...1.6)
      pair.draw(random.pick(["", "1 0 0.6 1 -15 0 cm"]) + " \(width.fixed(2)) w " + random.pick(pens))
      pair.draw(loop(radius: radius, isClosed: .random(using: &random), random: &random))
      let ours = try pixels(of: tidied(pair.plain, haloPixels: Self.haloPixels).bytes)
      let theirs = try pixels(of: pair.plain.bytes)
      let worst = try #require(zip(ours, theirs).map { abs(shade(of: $0) - shade(of: $1)) }.max())
      // An edge that moves by 0.3 pixel changes a pixel's cover by up to 0.3 √2, and Cairo samples in quarters.
      #expect(
        Double(worst) / 255 <= Self.haloPixels * 2.squareRoot() + 0.25, "\(String(utf8: pair.plain.pages[0].content))")
      if worst > 0 { changed += 1 }
    }
    #expect(changed > 0)
  }

  @Test func theHaloOfATinyDotIsKept() throws {
    var random = Seeded(1)
    var pair = Pair()
    pair.draw("8 w 1 j " + loop(radius: 0.03, isClosed: true, random: &random))
    let dark = try pixels(of: tidied(pair.plain, haloPixels: Self.haloPixels).bytes).count { shade(of: $0) < 128 }
    #expect(abs(Double(dark) - .pi * 8 * 8) < 15)
  }

  @Test func aFormsInlineImageAndANamedColorSpaceAreDrawn() throws {
    var draft = PDFDraft(PageDraft(width: 80, height: 60, "/Form Do"))
    let content = "80 0 0 60 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /Inks /F /AHx ID 0001> EI"
    let inks = "[/Indexed /DeviceRGB 1 <ff00000000ff>]"
    let form = draft.add(
      "/Subtype /Form /BBox [0 0 80 60] /Resources << /ColorSpace << /Inks \(inks) >> >>",
      stream: Array(content.utf8))
    let tile = draft.add(
      "/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 80 60] /XStep 80 /YStep 60 /Matrix [.1 0 0 .1 0 0] "
        + "/Resources << /XObject << /Form \(form) >> >>", stream: Array("/Form Do".utf8))
    draft.pages[0].draw("/Pattern cs /Tile scn 20 20 40 20 re f")
    draft.pages[0].resources = "/XObject << /Form \(form) >> /Pattern << /Tile \(tile) >>"
    let drawn = try pixels(of: tidied(draft).bytes)
    #expect(drawn.first == 0xFF0000)
    #expect(drawn.last == 0x0000FF)
    #expect(try drawn == pixels(of: draft.bytes))
  }
}
