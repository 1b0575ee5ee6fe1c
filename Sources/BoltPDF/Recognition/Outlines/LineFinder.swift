import BoltBase

/// A line of pieces, read the way that it runs.
struct LineCandidate {
  let line: TypesetLine
  /// For a lone grapheme, which has no way of its own: the same upside down.
  let turned: TypesetLine?

  /// Some producers draw a curved label from its end, but a number that reads both ways is taken as drawn.
  private static let leadToRunBackward = 0.08

  init(_ outlined: OutlinedLine) {
    let forward = TypesetLine(outlined)
    let isLone = forward.graphemes.count == 1
    guard isLone || outlined.reversed.leastMisfit < forward.misfit - Self.leadToRunBackward else {
      (line, turned) = (forward.spelled, nil)
      return
    }
    let backward = TypesetLine(outlined.reversed)
    let runsBackward = backward.misfit < forward.misfit - (isLone ? 0 : Self.leadToRunBackward)
    line = (runsBackward ? backward : forward).spelled
    turned = isLone ? (runsBackward ? forward : backward).spelled : nil
  }

  var isLone: Bool { turned != nil }
}

/// Names the shapes among the pieces of one color, and strings those into lines.
struct LineFinder {
  private let pieces: [Piece]
  private let shapes: [Shape]

  /// So many of the commonest shapes are tried before a color is taken to have no lettering.
  private static let fewTried = 12

  init(_ pieces: [Piece]) {
    self.pieces = pieces
    shapes = pieces.sortIntoShapes()
  }

  func candidates() -> [LineCandidate] {
    noteSteps()
    // Buildings have as many forms as there are of them, and naming each would take long.
    guard mayHoldLettering else { return [] }
    for shape in shapes where shape.naming == nil { shape.name() }
    let first = lines()
    var baselines: [ObjectIdentifier: [Point]] = [:]
    for (piece, direction) in first.filter({ !$0.isLone }).flatMap(\.line.baselines) {
      if let shape = piece.shape {
        baselines[ObjectIdentifier(shape), default: []].append(direction.unturned(by: piece.turn))
      }
    }
    let alone = pieces.filter { !$0.isTaken } + first.filter(\.isLone).map(\.line.graphemes[0].piece)
    for shape in Self.mayBeDigits(alone) where baselines[ObjectIdentifier(shape)] == nil { shape.nameAtAnyTurn() }
    for shape in shapes { shape.rename(onBaselines: baselines[ObjectIdentifier(shape)] ?? []) }
    return lines()
  }

  /// Tells each shape where the pieces lie that are drawn just before and after its own.
  private func noteSteps() {
    for (index, piece) in pieces.enumerated() {
      let next = pieces[(index + 1)...].prefix(4).first { $0.radius > 0.45 * piece.radius }
      guard let next, piece.radius > 0.45 * next.radius else { continue }
      let step = next.center - piece.center
      let span = step.length / (piece.radius + next.radius)
      guard (0.25...2).contains(span) else { continue }
      // The nearer they lie, the likelier they are of one word.
      let weight = (piece.path == next.path ? 3 : 1) / max(0.4, span * span * span * span)
      for own in [piece, next] { own.shape?.steps.append(step.unturned(by: own.turn).unit * weight) }
    }
  }

  private var mayHoldLettering: Bool {
    let rounded = pieces.filter(\.isRounded).compactMap(\.shape).distinct { ObjectIdentifier($0) }
    guard rounded.count > 1 else { return false }
    return rounded.sorted { $0.pieceCount > $1.pieceCount }.prefix(Self.fewTried).contains { shape in
      shape.name()
      if shape.naming == nil { shape.nameAtAnyTurn() }
      return shape.naming?.distance ?? 1 < GlyphMatch.near
    }
  }

  /// The shapes of those that are rounded or repeated, as a building's seldom is.
  private static func mayBeDigits(_ pieces: [Piece]) -> [Shape] {
    let most = 200
    let shapes = pieces.filter { $0.isRounded || $0.shape?.pieceCount ?? 0 > 1 || $0.pointCount < 16 }.compactMap(
      \.shape)
    return Array(shapes.distinct { ObjectIdentifier($0) }.sorted { $0.pieceCount > $1.pieceCount }.prefix(most))
  }

  /// In the order of drawing. Large letters gather first, so that an accent is not taken for one.
  private func lines() -> [LineCandidate] {
    for piece in pieces { piece.isTaken = false }
    let seeds = pieces.indices.filter { pieces[$0].shape?.naming?.distance ?? 1 < ReferenceGlyphs.farthest }
    let found = seeds.sorted { pieces[$0].radius > pieces[$1].radius }.compactMap { seed -> (Int, LineCandidate)? in
      guard !pieces[seed].isTaken, let axis = pieces[seed].axis else { return nil }
      return (seed, LineCandidate(OutlinedLine(around: seed, in: pieces, axis: axis)))
    }
    return found.sorted { $0.0 < $1.0 }.map(\.1)
  }
}
