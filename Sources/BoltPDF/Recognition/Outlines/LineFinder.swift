import BoltBase

/// A line of pieces, read the way that it runs.
struct LineCandidate {
  private(set) var line: TypesetLine
  /// For a lone grapheme, which has no way of its own: the same upside down.
  private(set) var turned: TypesetLine?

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

  mutating func doubt(_ index: Int) {
    line.graphemes[index].isDoubtful = true
    turned?.graphemes[index].isDoubtful = true
  }
}

/// Names the shapes among the pieces of one color, and strings those into lines.
struct LineFinder {
  private let pieces: [Piece]
  private let shapes: [Shape]

  /// So many of the commonest shapes are tried before a color is taken to have no lettering.
  private static let fewTried = 12
  /// Each letter that is gained lets a word reach the next.
  private static let mostRounds = 3
  /// In heights of a capital, and in pieces: how near a word another letter of it lies, and is drawn.
  private static let wordReach = 2.0, drawingReach = 3

  init(_ pieces: [Piece]) {
    self.pieces = pieces
    shapes = pieces.sortIntoShapes()
  }

  func candidates() -> [LineCandidate] {
    noteSteps()
    // Buildings have as many forms as there are of them, and naming each would take long.
    guard mayHoldLettering else { return [] }
    for shape in shapes where shape.naming == nil { shape.name() }
    var first = lines()
    if NumberHabits(of: first.map(\.line)).hasOldStyleFigures {
      for shape in shapes { shape.hasOldStyleFigures = true }
      first = lines()
    }
    for _ in 0..<Self.mostRounds where renameBesideWords(in: first.map(\.line)) { first = lines() }
    NumberHabits(of: first.map(\.line)).markWholeNumbers()
    var baselines: [ObjectIdentifier: [Point]] = [:]
    for (piece, direction) in first.filter({ !$0.isLone }).flatMap(\.line.baselines) {
      if let shape = piece.shape {
        baselines[ObjectIdentifier(shape), default: []].append(direction.unturned(by: piece.turn))
      }
    }
    let alone = pieces.filter { !$0.isTaken } + first.filter(\.isLone).map(\.line.graphemes[0].piece)
    for shape in Self.mayBeDigits(alone) where baselines[ObjectIdentifier(shape)] == nil { shape.nameAtAnyTurn() }
    for shape in shapes { shape.rename(onBaselines: baselines[ObjectIdentifier(shape)] ?? []) }
    return doubtingBrokenNumbers(lines())
  }

  /// A digit that was not taken into its line would leave the rest to pass for another house's number.
  private func doubtingBrokenNumbers(_ candidates: [LineCandidate]) -> [LineCandidate] {
    let positions = Dictionary(uniqueKeysWithValues: zip(pieces.map(ObjectIdentifier.init), 0...))
    return candidates.map { candidate in
      let graphemes = candidate.line.graphemes
      let own = graphemes.compactMap { positions[ObjectIdentifier($0.piece)] }
      guard let first = own.min(), let last = own.max() else { return candidate }
      let beside = [first - 1, last + 1].filter(pieces.indices.contains).map { pieces[$0] }
      var judged = candidate
      for end in [0, graphemes.count - 1] where graphemes[end].kind == .digit {
        if beside.contains(where: graphemes[end].mayRunOn) { judged.doubt(end) }
      }
      return judged
    }
  }

  /// Names again the shapes that mostly stand unread in or beside words, on those words' baselines. A letter that
  /// always has the same neighbor, as the V of Via has, gets no true baseline from it. Returns whether any changed.
  private func renameBesideWords(in lines: [TypesetLine]) -> Bool {
    var letters: [ObjectIdentifier: (direction: Point, height: Double)] = [:]
    for line in lines where line.graphemes.count(where: \.isKnown) > 1 {
      for grapheme in line.graphemes where grapheme.isKnown {
        letters[ObjectIdentifier(grapheme.piece)] = (grapheme.direction, line.capitalHeight)
      }
    }
    var baselines: [ObjectIdentifier: [Point]] = [:]
    for (index, piece) in pieces.enumerated() where letters[ObjectIdentifier(piece)] == nil {
      guard let shape = piece.shape else { continue }
      let drawnNear = pieces[max(0, index - Self.drawingReach)...].prefix(2 * Self.drawingReach + 1)
      let nearest = drawnNear.filter { letters[ObjectIdentifier($0)] != nil }.least {
        $0.center.distance(to: piece.center)
      }
      guard let nearest, let letter = letters[ObjectIdentifier(nearest)],
        nearest.center.distance(to: piece.center) < Self.wordReach * letter.height
      else { continue }
      baselines[ObjectIdentifier(shape), default: []].append(letter.direction.unturned(by: piece.turn))
    }
    let renamed = shapes.count { shape in
      let own = baselines[ObjectIdentifier(shape)] ?? []
      return own.count * 2 > shape.pieceCount && shape.rename(besideBaselines: own)
    }
    return renamed > 0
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
