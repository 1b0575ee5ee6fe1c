import BoltBase

/// One drawn character, in displayed points.
package struct Glyph {
  package var text: String
  /// Where its baseline starts.
  package var origin: Point
  /// The unit step along its baseline.
  package var direction: Point
  /// The height of an em.
  package var size: Double
  /// The length of an em along the baseline.
  var em: Double
  package var width: Double
  var font = 0
  var color: UInt32 = 0
  /// Its number in its font.
  var code: UInt32 = 0
  /// Glyphs of one text object and text matrix share this number.
  package var object = 0
  var clip = 0
  var isVisible = true
  /// From a Type 3 font, whose nominal size says nothing of how large it is drawn.
  package var hasOwnScale = false
  /// The filled shape drawn just before it.
  var backdrop: Rect?
  /// As a label's.
  var confidence = 1.0

  // Heights above the baseline, in ems.
  static let middleHeight = 0.35
  private static let bottomHeight = -0.2
  private static let topHeight = 0.9

  static let unknownCharacter: Unicode.Scalar = "\u{FFFD}"
  private static let privateUse: ClosedRange<UInt32> = 0xE000...0xF8FF
  /// Chinese, Japanese and Korean characters, which are square.
  private static let fullWidth: Range<UInt32> = 0x2E80..<0xE000

  package init(text: String, origin: Point, direction: Point, size: Double) {
    self.text = text
    self.origin = origin
    self.direction = direction
    self.size = size
    em = size
    width = Self.typicalWidth(of: text) * size
  }

  var end: Point { origin + direction * width }
  var center: Point { origin + direction * (width / 2) + direction.normal * (Self.middleHeight * size) }
  var corners: [Point] {
    let below = direction.normal * (Self.bottomHeight * size)
    let above = direction.normal * (Self.topHeight * size)
    return [origin + below, end + below, end + above, origin + above]
  }

  var isSpace: Bool { text.unicodeScalars.first?.properties.isWhitespace == true }
  var isDigit: Bool { text.utf8.first?.isDigit == true }
  var isLetter: Bool { text.unicodeScalars.first?.properties.isAlphabetic == true }

  /// The font does not say which character this is.
  var isUndecodable: Bool {
    guard let scalar = text.unicodeScalars.first else { return true }
    let isControlCode = scalar < " " && !isSpace
    return isControlCode || scalar == Self.unknownCharacter || Self.privateUse.contains(scalar.value)
  }

  /// The character's width in ems in an ordinary sans-serif font.
  var typicalWidth: Double { Self.typicalWidth(of: text) }

  private static func typicalWidth(of text: String) -> Double {
    text.unicodeScalars.reduce(0) { $0 + typicalWidth(ofScalar: $1) }
  }

  private static func typicalWidth(ofScalar scalar: Unicode.Scalar) -> Double {
    switch scalar {
    case "i", "j", "l", "'": 0.22
    case " ", ".", ",", ":", ";", "/", "I", "f", "t", "!": 0.28
    case "-", "(", ")", "r": 0.33
    case "m", "M", "%": 0.83
    case "W": 0.94
    case "J": 0.5
    case "F", "L", "T", "Z": 0.6
    case "G", "O", "Q": 0.78
    case "w", "&", "A"..."Z": 0.7
    case _ where fullWidth.contains(scalar.value): 1
    default: 0.556
    }
  }
}
