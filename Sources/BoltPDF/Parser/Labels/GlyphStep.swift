import BoltBase

/// How one glyph follows another along a baseline.
struct GlyphStep {
  /// In ems.
  var gap = 0.0
  /// In radians, roughly.
  var turn = 0.0

  /// The smaller of two glyphs has one size with the larger from this share of it.
  private static let sameSizeShare = 0.92
  /// Within a text object a glyph may be smaller than that, as a raised "th" is.
  private static let smallestShareInObject = 0.55
  private static let sharpestTurn = 0.95
  private static let widestGap = 1.3

  /// How far aside from the baseline the next glyph may start, in ems.
  private enum Drift {
    static let atSameSize = 0.2
    static let atOtherSize = 0.5
    static let perTurn = 0.5
    static let perGap = 0.1
  }

  /// How far the next glyph may reach back into this one.
  private enum Overlap {
    /// In ems.
    static let whenStraight = 0.3
    static let shareOfBothWidths = 0.8
  }
}

extension GlyphStep {
  /// Nil if `b` cannot be the next glyph after `a`.
  init?(from a: Glyph, to b: Glyph) {
    let turn = a.direction.distance(to: b.direction)
    guard Self.areAlike(a, b), turn < Self.sharpestTurn else { return nil }
    let size = max(a.size, b.size)
    let along = (a.direction + b.direction).unit
    let offset = b.origin - a.end
    let gap = offset.dot(along) / size
    let drift = abs(offset.cross(along)) / size

    let differInSize = a.size < Self.sameSizeShare * b.size || b.size < Self.sameSizeShare * a.size
    let driftWhenStraight = differInSize ? Drift.atOtherSize : Drift.atSameSize
    let mostDrift = driftWhenStraight + Drift.perTurn * turn + Drift.perGap * max(0, gap)
    let mostOverlap = min(Overlap.whenStraight + turn / 2, Overlap.shareOfBothWidths * (a.width + b.width) / size)
    guard drift < mostDrift, gap < Self.widestGap, gap > -mostOverlap else { return nil }
    self.init(gap: gap, turn: turn)
  }

  private static func areAlike(_ a: Glyph, _ b: Glyph) -> Bool {
    let smaller = min(a.size, b.size)
    let larger = max(a.size, b.size)
    if a.object == b.object { return smaller > smallestShareInObject * larger }
    return smaller > sameSizeShare * larger && a.color == b.color
  }
}
