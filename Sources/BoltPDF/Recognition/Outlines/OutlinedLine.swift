import BoltBase

/// Pieces of one color that are drawn one after the other along a baseline.
struct OutlinedLine {
  struct Member {
    let piece: Piece
    var direction: Point
    /// Its own shape gave that direction. Any other has the direction of the letter beside it.
    let isLetter: Bool

    /// What its shape may be, read this way.
    var choices: [GlyphMatch] {
      guard let shape = piece.shape, let naming = shape.naming else { return [] }
      let matches = piece.axis?.dot(direction) ?? 1 > 0 ? naming.forward : naming.backward
      return shape.hasOldStyleFigures ? OldStyleFigures.matches(for: matches) : matches
    }
  }

  /// In the order of drawing, with directions that follow that order.
  private(set) var members: [Member]

  /// The cosine of 42°, the sharpest turn from one letter to the next.
  private static let leastAlignment = 0.74
  /// A letter that is smaller than the last by this much is an accent, or raised.
  private static let smallestLetter = 0.5
  /// In heights of the tallest letter so far.
  private enum Reach {
    static let widestGap = 1.1, widestInWord = 0.4
    static let deepestOverlap = 0.45
    static let tallest = 1.9
    /// Of a letter's middle from the last one's.
    static let aside = 0.55
    /// Of a small piece's.
    static let above = 1.15, below = 0.85
  }

  /// Takes what it can of the pieces before and after a letter.
  init(around seed: Int, in pieces: [Piece], axis: Point) {
    pieces[seed].isTaken = true
    // Which way the drawing runs is not known yet, so the longer line of the two is the right one.
    let lines = [axis, axis * -1].map { direction in
      let first = Member(piece: pieces[seed], direction: direction, isLetter: true)
      let before = Self.members(following: first, among: pieces, from: seed, way: -1)
      return before.reversed() + [first] + Self.members(following: first, among: pieces, from: seed, way: 1)
    }
    members = lines[1].count > lines[0].count ? lines[1] : lines[0]
    for member in members { member.piece.isTaken = true }
  }

  /// How unlike its letters are to any, on average, before their sizes and levels count too.
  var leastMisfit: Double {
    let distances = members.filter(\.isLetter).map { $0.choices.first?.distance ?? ReferenceGlyphs.farthest }
    return distances.reduce(0, +) / Double(distances.count)
  }

  /// For a line that was drawn from its last letter to its first.
  var reversed: OutlinedLine {
    var line = self
    line.members.reverse()
    for index in members.indices { line.members[index].direction = line.members[index].direction * -1 }
    return line
  }

  /// `way` is 1 to go on along the baseline, and −1 to go back.
  private static func members(following first: Member, among pieces: [Piece], from seed: Int, way: Double) -> [Member] {
    var members: [Member] = []
    var letter = first
    /// The piece that reaches farthest.
    var front = first.piece
    var height = first.piece.hull.box(along: first.direction).height
    for position in stride(from: seed + Int(way), to: way > 0 ? pieces.count : -1, by: Int(way)) {
      let piece = pieces[position]
      let startsNextNumber = piece.isOfWholeNumber && letter.piece.isOfWholeNumber && piece.path != letter.piece.path
      guard !piece.isTaken, !startsNextNumber else { break }
      var member = Member(piece: piece, direction: letter.direction, isLetter: false)
      let isLarge = piece.hull.box(along: letter.direction).height > smallestLetter * height
      if isLarge, let axis = piece.axis {
        let alignment = axis.dot(letter.direction)
        if abs(alignment) > leastAlignment {
          member = Member(piece: piece, direction: axis * (alignment > 0 ? 1 : -1), isLetter: true)
        }
      }
      let direction = (member.direction + letter.direction).unit
      let (box, last, reached) = (
        piece.hull.box(along: direction), letter.piece.hull.box(along: direction), front.hull.box(along: direction)
      )
      let gap = (way > 0 ? box.x0 - reached.x1 : reached.x0 - box.x1) / height
      let rise = (box.center.y - last.center.y) / height
      let isAhead = (box.center.x - last.center.x) * way > 0 && (gap > -Reach.deepestOverlap || front !== letter.piece)
      let fits =
        isLarge
        ? isAhead && abs(rise) < Reach.aside && box.height < Reach.tallest * height
        : gap > -2 && (-Reach.below...Reach.above).contains(rise) && box.width < Reach.tallest * height
      // A ring around a number looks like a letter too.
      let isEncircled =
        box.height < 0.8 * last.height && piece.shape != nil && last.depth(of: box.center) > 0.15 * height
      // A letter that stands apart and runs another way starts the next label.
      let isAthwart = isLarge && !member.isLetter && piece.axis != nil && gap > Reach.widestInWord
      guard fits, !isEncircled, !isAthwart, gap < Reach.widestGap else { break }
      members.append(member)
      if way > 0 ? box.x1 > reached.x1 : box.x0 < reached.x0 { front = piece }
      guard member.isLetter else { continue }
      letter = member
      height = max(height, box.height)
    }
    return members
  }
}
