import BoltBase

/// The part of the graphics state that decides whether a stroked curve may be drawn as lines, and whether a fill shows.
struct Pen {
  private var matrix = Transform()
  var hasRoundJoins = false
  var hasRoundCaps = false
  var isSolid = true
  var fillsInRGB = false
  var fillsWhite = false
  /// False once a blend mode or a transfer function may change a color.
  private(set) var keepsColors = true

  /// Of line joins and line caps alike.
  static let roundStyle = 1.0

  mutating func transform(by change: Transform) {
    // Cairo refuses a matrix that cannot be undone, so nothing is known of the scale from there on.
    let isSingular = change.a * change.d == change.b * change.c
    matrix = isSingular ? Transform(0, 0, 0, 0, 0, 0) : change.then(matrix)
  }

  /// Takes on what a graphics state dictionary sets.
  mutating func apply(_ parameters: PDFObject) {
    if let join = parameters["LJ"].number { hasRoundJoins = join == Self.roundStyle }
    if let cap = parameters["LC"].number { hasRoundCaps = cap == Self.roundStyle }
    let blends = !parameters["BM"].isNull && parameters["BM"].name != "Normal"
    if blends || !parameters["TR"].isNull || !parameters["TR2"].isNull { keepsColors = false }
    if let dashes = parameters["D"].items.first { isSolid = dashes.items.isEmpty }
  }

  /// The most that the matrix lengthens any line: its larger singular value.
  var longestStretch: Double {
    let turningPart = Point(matrix.a + matrix.d, matrix.b - matrix.c)
    let mirroringPart = Point(matrix.a - matrix.d, matrix.b + matrix.c)
    return (turningPart.length + mirroringPart.length) / 2
  }

  /// Corners, square ends and dashes would move by more than the path does.
  func followsClosely(pathIsClosed: Bool) -> Bool { hasRoundJoins && isSolid && (pathIsClosed || hasRoundCaps) }
}
