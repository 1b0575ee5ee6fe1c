import Testing

@testable import BoltBase
@testable import BoltPDF

struct ContentTidierTests {
  /// A ring of four small curves.
  private static let ring = "1 0 m 1 .5 .5 1 0 1 c -.5 1 -1 .5 -1 0 c -1 -.5 -.5 -1 0 -1 c .5 -1 1 -.5 1 0 c"

  private func tidy(_ content: String, tolerance: Double = 0.1) -> ContentTidier.Result {
    ContentTidier.tidy(Array(content.utf8), tolerance: tolerance)
  }

  @Test(arguments: [
    ("q 2 w Q", ""), ("q 2 w q 0 0 9 9 re W n Q Q", ""), ("/P << /V 1 >> DP", ""),
    ("q 1 0 0 rg 0 0 m 9 9 l f Q", "q 1 0 0 rg 0 0 m 9 9 l f Q"), (#"(Q \) q) Tj"#, #"(Q \) q) Tj"#),
    ("/Label << /V 1 >> BDC EMC", "/Span BMC EMC"), ("/OC /L BDC EMC", "/OC /L BDC EMC"),
  ])
  func whatDrawsNothingIsDropped(content: String, expected: String) {
    #expect(String(utf8: tidy(content).bytes).words == expected.words)
  }

  @Test(arguments: [
    ("Q 2 w", "2 w"), ("10 l 2 w", "2 w"), ("1 2 frob 2 w", "2 w"), ("[0 0] 0 d", "[] 0 d"), ("[-1 2] 0 d", "[] 0 d"),
  ])
  func aHarmlessFaultIsMended(content: String, expected: String) {
    let result = tidy(content)
    #expect(String(utf8: result.bytes).words == expected.words)
    #expect(result.repairs == 1)
    #expect(result.damage == nil)
  }

  @Test(arguments: [
    "1.5-3 9 m 70 30 l S", "--9 9 m 50 50 l S", "/A /F 9 Tf", "[1 q] pop", ") 3 w", "{ 4 w }", "q \u{1}Q", "/A#4(",
    "1 0 R", "W S", "> 5 w", "] 2 w", "q 9 1 0 0 1 5 5 cm", "1.2.3 4 m 9 50 l S", "ID Q",
    "BI /W 1 /H 1 /BPC 8 /CS /G ID x and much more than one pixel EI",
  ])
  @MainActor func whatIsNotUnderstoodIsLeftAsItIs(oddity: String) {
    let content = "q 2 w Q \(oddity) 0 0 9 9 re f"
    #expect(String(utf8: tidy(content).bytes) == content)
  }

  @Test(
    arguments: [
      ("(never ends", "the drawing stops inside a text string that never ends"),
      ("q 0 0 m 9 9 l", "the drawing stops halfway"), ("BT 1 0 0", "the drawing stops halfway"),
      (String(repeating: "zz ", count: 20), "part of the drawing is garbled"),
      (String(repeating: "\0", count: 64), "part of the drawing was overwritten with zeros"),
      ("q", nil), (String(repeating: "zz ", count: 19), nil), (String(repeating: "\0", count: 63), nil),
    ] as [(String, String?)])
  func damageIsNamed(content: String, damage: String?) {
    #expect(tidy(content).damage == damage)
  }

  @Test(arguments: [
    ("1 j", "h S", true), ("1 j 1 J", "S", true), ("1 j", "S", false), ("0 j", "h S", false), ("1.0 j", "h S", false),
    ("1 j [1 1] 0 d", "h S", false), ("1 j", "h f", false), ("1 j", "h W S", false),
    ("1 j 100 0 0 100 0 0 cm", "h S", false),
  ])
  func onlySmallCurvesUnderARoundPenBecomeLines(pen: String, paint: String, isFlattened: Bool) {
    let words = String(utf8: tidy("\(pen) \(Self.ring) \(paint)").bytes).words
    #expect(words.contains("l") == isFlattened)
    #expect(words.contains("c") == !isFlattened)
  }

  @Test func aShapeThatRepeatsIsFlattenedAlikeAndAnotherIsNot() {
    func lines(_ content: String) -> [String] { String(utf8: tidy("1 j \(content) h S").bytes).lines }
    let moved = "9 0 m 9 .5 8.5 1 8 1 c 7.5 1 7 .5 7 0 c 7 -.5 7.5 -1 8 -1 c 8.5 -1 9 -.5 9 0 c"
    let heights = lines("\(Self.ring) h \(moved)").filter { $0.words.contains("l") }.map { $0.words[1] }
    #expect(heights.count > 8 && heights.prefix(heights.count / 2) == heights.suffix(heights.count / 2))
    let bent = moved.replacing("8.5 1 8 1", with: "8.5 2 8 2")
    #expect(lines("\(Self.ring) h \(bent)").suffix(lines(bent).count - 2) == lines(bent).dropFirst(2))
  }

  @Test(arguments: [
    ("1 g", false), ("1 1 1 rg", false), ("/DeviceRGB cs 1 1 1 scn", false), ("1 g 0 0 5 5 re f", false),
    ("", true), ("1 1 0 rg", true), ("1 1 1 1 k", true), ("/Lab cs 1 1 1 scn", true), ("q 1 g Q", true),
    ("1 g /DeviceRGB cs", true), ("0 0 m 9 9 l S 1 g", true), ("/I Do 1 g", true),
  ])
  func onlyWhiteOnBlankPaperIsNotPainted(before: String, isPainted: Bool) {
    let content = Array("\(before) 0 0 9 9 re f".utf8)
    let result = ContentTidier.tidy(
      content, tolerance: 0, resources: Resources(), imagesIn: PDFDocument(), onWhite: true)
    #expect(String(utf8: result.bytes).words.last == (isPainted ? "f" : "n"))
  }

  @Test(arguments: [(12.345, 1, "12 "), (12.345, 0.5, "12.3 "), (-0.04, 0.05, "-.04 "), (0, 1, "0 ")])
  func numbersHaveJustEnoughDecimals(value: Double, step: Double, expected: String) {
    var bytes: [UInt8] = []
    DecimalWriter(resolving: step).write(value, to: &bytes)
    #expect(String(utf8: bytes) == expected)
  }
}
