import BoltBase

/// Reads the labels that a page draws as filled shapes or as strokes, and counts what it cannot read.
package struct OutlineReader {
  private let frame: Rect
  private var lines: [TypesetLine] = []
  /// Counts of the map's graphemes that seem to be lettering, and of its numbers.
  private var read = 0, unread = 0
  private var numbers = 0, lostNumbers = 0
  private var hasUnreadStrokes = false

  /// A map is read in part if it has more than this share of either.
  private static let mostUnread = 0.05, mostLostNumbers = 0.01
  /// Fewer graphemes than this say nothing about a map.
  private static let fewestGraphemes = 8
  /// In a stroked face that is read well, fewer than one grapheme in so many is unlike any character.
  private static let graphemesPerPoorOne = 6

  package static func read(_ outlines: PageOutlines) -> OutlineReading {
    var reader = OutlineReader(frame: outlines.frame)
    let pieces = Halos.removed(from: Piece.all(in: outlines.fills), text: outlines.text)
    for (earlier, piece) in zip(pieces, pieces.dropFirst()) where earlier.path != piece.path {
      piece.backdrop = earlier.contours[0].box
    }
    for (_, own) in Dictionary(grouping: pieces, by: \.color).sorted(by: { $0.key < $1.key }) {
      reader.sift(LineFinder(own).candidates())
    }
    for (_, own) in Dictionary(grouping: outlines.strokes, by: \.style).sorted(by: { $0.key < $1.key }) {
      reader.sift(stroked: StrokedLetters.pieces(of: own))
      reader.sift(LineFinder(StrokedLetters.hollowPieces(of: own)).candidates())
    }
    return OutlineReading(glyphs: ReadGlyphs.of(reader.lines.flatMap(\.readLines)), isPartial: reader.isPartial)
  }

  private init(frame: Rect) { self.frame = frame }

  private var isPartial: Bool {
    let hasLostNumbers = Double(lostNumbers) > Self.mostLostNumbers * Double(numbers)
    if hasUnreadStrokes { return true }
    return read >= Self.fewestGraphemes && (hasLostNumbers || Double(unread) > Self.mostUnread * Double(read + unread))
  }

  /// `pieces` have one style of line. A stroked face that is read badly is not read at all, since its misreadings would
  /// pass for other houses.
  private mutating func sift(stroked pieces: [Piece]) {
    let finder = LineFinder(pieces)
    guard StrokedLetters.mayBeLettering(pieces) else { return }
    var trial = self
    trial.sift(finder.candidates())
    let known = trial.lines.dropFirst(lines.count).flatMap(\.graphemes).filter(\.isKnown)
    let formed = known.filter { $0.piece.shape != nil }
    let poorCount = formed.count { $0.choices[0].distance >= GlyphMatch.near }
    let isWellRead = poorCount * Self.graphemesPerPoorOne < formed.count
    if isWellRead { self = trial }
    let onMap = pieces.filter { $0.isVisible && frame.contains($0.center) }
    let taken = Set((isWellRead ? known : []).map { ObjectIdentifier($0.piece) })
    if StrokedLetters.areLettering(onMap.filter { !taken.contains(ObjectIdentifier($0)) }) { hasUnreadStrokes = true }
  }

  /// `candidates` have one color.
  private mutating func sift(_ candidates: [LineCandidate]) {
    let style = LetteringStyle(of: candidates)
    for candidate in candidates {
      guard let line = style.line(of: candidate) else {
        if style.hasSize(of: candidate.line), isOnMap(candidate.line) { lostNumbers += 1 }
        continue
      }
      if style.accepts(line) {
        take(line)
      } else if isOnMap(line), line.seemsLettering {
        unread += line.graphemes.count
      }
    }
  }

  private mutating func take(_ whole: TypesetLine) {
    let line = whole.doubtingEnds(cutBy: frame)
    lines.append(line)
    guard isOnMap(line) else { return }
    read += line.graphemes.count(where: \.isKnown)
    unread += line.graphemes.count { !$0.isKnown }
    for label in line.labels where line.graphemes[label].contains(where: { $0.kind == .digit }) {
      numbers += 1
      if line.isSpoiledNumber(label) { lostNumbers += 1 }
    }
  }

  private func isOnMap(_ line: TypesetLine) -> Bool {
    line.graphemes.contains { $0.piece.isVisible && frame.contains($0.piece.center) }
  }
}

extension TypesetLine {
  /// A row of different, rounded shapes, as in an alphabet that Bolt does not know.
  fileprivate var seemsLettering: Bool {
    Set(graphemes.filter(\.piece.isRounded).compactMap(\.piece.shape).map(ObjectIdentifier.init)).count >= 2
  }
}
