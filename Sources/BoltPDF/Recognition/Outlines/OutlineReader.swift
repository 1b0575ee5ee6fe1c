import BoltBase

/// Reads the labels that a page draws as filled shapes, and counts what it cannot read.
package struct OutlineReader {
  private let frame: Rect
  private var lines: [TypesetLine] = []
  /// Counts of the map's graphemes that seem to be lettering, and of its numbers.
  private var read = 0, unread = 0
  private var numbers = 0, lostNumbers = 0

  /// A map is read in part if it has more than this share of either.
  private static let mostUnread = 0.05, mostLostNumbers = 0.01
  /// Fewer graphemes than this say nothing about a map.
  private static let fewestGraphemes = 8

  package static func read(_ outlines: PageOutlines) -> OutlineReading {
    var reader = OutlineReader(frame: outlines.frame)
    let pieces = Halos.removed(from: Piece.all(in: outlines.fills), text: outlines.text)
    for (earlier, piece) in zip(pieces, pieces.dropFirst()) where earlier.path != piece.path {
      piece.backdrop = earlier.contours[0].box
    }
    for (_, own) in Dictionary(grouping: pieces, by: \.color).sorted(by: { $0.key < $1.key }) {
      reader.sift(LineFinder(own).candidates())
    }
    return OutlineReading(glyphs: ReadGlyphs.of(reader.lines.flatMap(\.readLines)), isPartial: reader.isPartial)
  }

  private init(frame: Rect) { self.frame = frame }

  private var isPartial: Bool {
    let hasLostNumbers = Double(lostNumbers) > Self.mostLostNumbers * Double(numbers)
    return read >= Self.fewestGraphemes && (hasLostNumbers || Double(unread) > Self.mostUnread * Double(read + unread))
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
