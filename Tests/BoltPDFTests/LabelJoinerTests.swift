import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltPDF

struct LabelJoinerTests {
  /// A text object in 10-point type, in which a digit is 5.56 points wide.
  struct Piece: Sendable {
    let text: String
    let start: Point
    var degrees = 0.0
    var color: UInt32 = 0

    init(_ text: String, _ x: Double, _ y: Double = 0, degrees: Double = 0, color: UInt32 = 0) {
      self.text = text
      start = Point(x, y)
      self.degrees = degrees
      self.color = color
    }
  }

  private func glyphs(_ pieces: [Piece]) -> [Glyph] {
    var glyphs: [Glyph] = []
    for (object, piece) in pieces.enumerated() {
      var origin = piece.start
      for letter in piece.text {
        var glyph = Glyph(text: String(letter), origin: origin, direction: Point(degrees: piece.degrees), size: 10)
        glyph.object = object
        glyph.color = piece.color
        glyphs.append(glyph)
        origin = glyph.end
      }
    }
    return glyphs
  }

  private func texts(_ pieces: [Piece]) -> [String] { LabelJoiner.labels(from: glyphs(pieces)).map(\.text) }

  @Test(arguments: [
    ([Piece("ASH ST", 0, degrees: 130)], ["ASH ST"]),
    // A text object for each digit, drawn forward and backward.
    ([Piece("1", 0), Piece("2", 5.56), Piece("4", 11.12)], ["124"]),
    ([Piece("4", 11.12), Piece("2", 5.56), Piece("1", 0)], ["124"]),
    ([Piece("1", 0), Piece("2", 8)], ["1", "2"]),
    ([Piece("1", 0), Piece("2", 5.56, color: 0xFF0000)], ["1", "2"]),
    // Whole numbers that touch.
    ([Piece("12", 0), Piece("14", 11.12)], ["12", "14"]),
    ([Piece("12B", 0), Piece("14", 18.12)], ["12B", "14"]),
    ([Piece("12", 0), Piece("B", 11.12)], ["12B"]),
    // Words without a space character.
    ([Piece("ASH", 0), Piece("HILL", 24)], ["ASH HILL"]),
    ([Piece("ASH", 0), Piece("HILL", 40)], ["ASH", "HILL"]),
  ])
  func gapsTellWhereALineEnds(pieces: [Piece], expected: [String]) {
    #expect(texts(pieces) == expected)
  }

  @Test(arguments: [
    ([Piece("1", 0.5, 0.5), Piece("1", 0), Piece("1", 6.06, 0.5), Piece("1", 5.56)], ["11"]),
    ([Piece("1100", -0.7), Piece("1100", 0.7), Piece("1100", 0)], ["1100"]),
    ([Piece("1100", 0), Piece("1100", 0, 30)], ["1100", "1100"]),
    ([Piece("Mill", 0)], ["Mill"]),
  ])
  func shadowsAndHalosAreNotReadTwice(pieces: [Piece], expected: [String]) {
    #expect(texts(pieces) == expected)
  }

  @Test(arguments: [
    ("FIRE TOWER", "ROAD", ["FIRE TOWER ROAD"]), ("WILKES-", "BARRE", ["WILKES-BARRE"]), ("SEE", "12", ["SEE 12"]),
    ("12", "14", ["12", "14"]), ("ASH ST", "ELM ST", ["ASH ST", "ELM ST"]), ("PARK", "PARK", ["PARK", "PARK"]),
  ])
  func twoLinesJoinIfTheyReadAsOne(upper: String, lower: String, expected: [String]) {
    #expect(texts([Piece(upper, 0), Piece(lower, 0, 11)]) == expected)
  }

  @Test(arguments: [
    ([Piece("MILL", 0), Piece("LANE", 150)], ["MILL LANE"]),
    ([Piece("OLD", 0), Piece("MILL", 150), Piece("LANE", 300)], ["OLD MILL LANE"]),
    ([Piece("MILL", 0), Piece("LANE", 500)], ["MILL LANE"]),
    ([Piece("MILL", 0), Piece("LANE", 500, 25)], ["MILL", "LANE"]),
    ([Piece("MILL", 0), Piece("LANE", 900)], ["MILL", "LANE"]),
    ([Piece("MILL", 0), Piece("LANE", 150, 25)], ["MILL LANE"]),
    ([Piece("MILL", 0), Piece("LANE", 150, 60)], ["MILL", "LANE"]),
    ([Piece("MILL", 0), Piece("CT.", 30, 5, degrees: -80)], ["MILL CT."]),
    ([Piece("AVENUE", 0), Piece("AVE.", 150)], ["AVENUE", "AVE."]),
    ([Piece("ASH", 0), Piece("ST", 100), Piece("W", 200)], ["ASH ST W"]),
    ([Piece("Via", 0), Piece("Carlo", 100), Piece("Alberto", 200)], ["Via Carlo Alberto"]),
    ([Piece("120", 0), Piece("LANE", 150)], ["120", "LANE"]),
    ([Piece("ASH ST", 0), Piece("LANE", 150)], ["ASH ST", "LANE"]),
  ])
  func aLoneStreetTypeJoinsTheWordsBeforeIt(pieces: [Piece], expected: [String]) {
    #expect(texts(pieces) == expected)
  }

  @Test(arguments: [10.0, 20, 45, 80], ["CEDAR ST", "2ND AVE", "Via Roma", "BROADWAY"])
  func lettersSpreadAlongARoadAreOneName(step: Double, name: String) {
    let letters = name.enumerated().filter { $1 != " " }.map { Piece(String($1), Double($0) * (step + 7)) }
    #expect(texts(letters) == [name])
    #expect(texts(letters.reversed()) == [name])
  }

  @Test(arguments: ["ABCDE", "PPPP", "1357", "HGFE", "1A2B3C"]) func aRowOfLoneCharactersIsNoName(row: String) {
    #expect(texts(row.enumerated().map { Piece(String($1), Double($0) * 40) }).count == row.count)
  }

  @Test(arguments: [("\u{FB01}r", "fir"), ("A\u{AD}B", "A-B"), ("Mu\u{308}hle", "M\u{FC}hle")])
  func lettersAreSpelledOut(drawn: String, expected: String) {
    #expect(texts([Piece(drawn, 0)]).map { Array($0.utf8) } == [Array(expected.utf8)])
  }

  @Test(arguments: [(4, ["1204"]), (1, ["1204"]), (0, [])])
  func aLabelThatShowsAtAllStaysWhole(shown: Int, expected: [String]) {
    var glyphs = glyphs([Piece("1204", 0)])
    for index in shown..<glyphs.count { glyphs[index].isVisible = false }
    #expect(LabelJoiner.labels(from: glyphs).map(\.text) == expected)
  }

  @Test(arguments: [(Rect(-3, -11, 14, 4), true), (Rect(-40, -30, 51, 23), false), (Rect(7, -11, 24, 4), false)])
  func aShieldFitsItsNumber(backdrop: Rect, isOnShield: Bool) {
    var glyphs = glyphs([Piece("26", 0)])
    glyphs[0].backdrop = backdrop
    #expect(LabelJoiner.labels(from: glyphs).map(\.isOnShield) == [isOnShield])
  }
}
