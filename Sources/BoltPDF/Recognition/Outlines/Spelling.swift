import BoltBase

/// Parts a line into words, and lets each word settle the graphemes that look alike.
extension TypesetLine {
  /// In heights of a capital, beyond the room that two characters leave anyway.
  private enum Gap {
    static let widestInWord = 0.2
    /// Between two digits, a gap up to the width of a space could be either.
    static let widestInNumber = 0.19, narrowestBetweenNumbers = 0.27
    static let widestSpace = 0.75
    static let tightest = -0.07
  }

  /// The lead that a digit needs over another digit, or over a letter where either could stand.
  private static let leastLead = 0.035
  private static let farthestKnown = 0.56
  /// Fonts draw these alike, so that only their neighbors can tell them apart.
  private static let lookAlikes: [Set<String>] = [["0", "O", "o", "Ø"], ["1", "l", "I"]]

  var spelled: TypesetLine {
    var line = self
    line.spell()
    return line
  }

  private mutating func spell() {
    for index in graphemes.indices { settleDot(at: index) }
    let excesses = excesses
    partWords(at: excesses)
    let starts = graphemes.indices.filter { $0 == 0 || graphemes[$0].startsWord }
    for (start, end) in zip(starts, starts.dropFirst() + [graphemes.count]) { settle(word: start..<end) }
    partNumbers(at: excesses)
  }

  /// From 0.5 for a grapheme that is barely ahead of another character, to 1.
  func confidence(of grapheme: Grapheme) -> Double {
    guard grapheme.isKnown else { return 0 }
    return min(1, 0.5 + 2.5 * (lead(of: grapheme) ?? 1))
  }

  /// Over the next character that is not merely its other case or its look-alike.
  private func lead(of grapheme: Grapheme) -> Double? {
    guard let best = grapheme.choices.first else { return nil }
    let rival = grapheme.choices.first {
      $0.text.lowercased() != best.text.lowercased() && !Self.areLookAlikes($0.text, best.text)
    }
    return rival.map { $0.distance - best.distance }
  }

  private static func areLookAlikes(_ a: String, _ b: String) -> Bool {
    lookAlikes.contains { $0.contains(a) && $0.contains(b) }
  }

  /// An i has a dot or an accent, and no digit has either.
  private mutating func settleDot(at index: Int) {
    let accents = graphemes[index].accents
    graphemes[index].weigh { match in
      let isDotted = ["i", "j"].contains(match.text)
      if accents.isEmpty { return isDotted ? 1 : 0 }
      if accents == Grapheme.dotAbove { return isDotted ? -Grapheme.rivalry : Grapheme.rivalry }
      return match.kind == .digit || match.text == "l" ? 1 : 0
    }
  }

  // MARK: Gaps

  /// The gaps before each grapheme but the first, beyond the room that those characters leave anyway.
  private var excesses: [Double] {
    let slant = graphemes.filter { $0.piece.shape != nil }.compactMap { $0.choices.first?.reference.slant }.median ?? 0
    let spans = graphemes.map { span(of: $0, slant: slant) }
    let all = graphemes.indices.dropFirst().map { index in
      let direction = (graphemes[index - 1].direction + graphemes[index].direction).unit
      return (spans[index].start - spans[index - 1].end).dot(direction) / capitalHeight
    }
    // The line's own letter spacing.
    let tracking = all.count >= 4 ? all.sorted()[(all.count - 1) / 2] : 0
    return all.map { $0 - max(Gap.tightest, tracking) }
  }

  /// Where a grapheme's room starts and ends. That is taken at half a capital's height, since letters on a curve lean
  /// together or apart.
  private func span(of grapheme: Grapheme, slant: Double) -> (start: Point, end: Point) {
    let middle = grapheme.box.y0 + (0.5 - levels(of: grapheme).lowerBound) * capitalHeight
    let upright = grapheme.piece.hull.map {
      $0.dot(grapheme.direction) - slant * ($0.dot(grapheme.direction.normal) - middle)
    }
    let (left, right) = (upright.min() ?? 0, upright.max() ?? 0)
    var rooms = grapheme.choices.first.map { ($0.reference.leftRoom, $0.reference.rightRoom) } ?? (0.08, 0.08)
    // A 1 may be given the width of any digit, however narrow it is.
    if grapheme.text == "1", case let room = max(0.08, (0.8 - (right - left) / capitalHeight) / 2) {
      rooms = (room, room)
    }
    return (
      Point(along: left - rooms.0 * capitalHeight, up: middle, of: grapheme.direction),
      Point(along: right + rooms.1 * capitalHeight, up: middle, of: grapheme.direction)
    )
  }

  private mutating func partWords(at excesses: [Double]) {
    for (index, excess) in zip(1..., excesses) {
      // A wide gap beside a number's hyphen or before its letter is the font's own.
      let isInNumber =
        [index - 1, index].contains { graphemes[$0].text == "-" }
        || (graphemes[index - 1].kind == .digit && index + 1 == graphemes.count)
      graphemes[index].startsWord = excess > (isInNumber ? Gap.narrowestBetweenNumbers : Gap.widestInWord)
      graphemes[index].startsLabel = excess > Gap.widestSpace
    }
  }

  /// Two numbers side by side are two labels, unless one path draws both.
  private mutating func partNumbers(at excesses: [Double]) {
    for (index, excess) in zip(1..., excesses) where graphemes[index].kind == .digit {
      let last = graphemes[index - 1]
      let endsNumber = last.kind == .digit || (index > 1 && graphemes[index - 2].kind == .digit && last.kind != .other)
      guard endsNumber, excess > Gap.widestInNumber else { continue }
      if last.piece.path == graphemes[index].piece.path {
        graphemes[index].startsWord = excess > Gap.narrowestBetweenNumbers
        continue
      }
      graphemes[index].startsLabel = true
      guard excess < Gap.narrowestBetweenNumbers else { continue }
      graphemes[index - 1].isDoubtful = true
      graphemes[index].isDoubtful = true
    }
  }

  // MARK: Words

  private mutating func settle(word: Range<Int>) {
    let sureKinds = word.map { graphemes[$0].sureKind }
    for (offset, index) in word.enumerated() {
      // A hyphen or a period starts afresh: I-70.
      let before = sureKinds[..<offset].compactMap { $0 }.last.flatMap { $0 == .other ? nil : $0 }
      let after = sureKinds[(offset + 1)...].compactMap { $0 }.first.flatMap { $0 == .other ? nil : $0 }
      let isFirst = offset == 0 || graphemes[index - 1].kind == .other
      if sureKinds[offset] == nil {
        prefer(
          expectedKind(at: index, before: before, after: after, isFirst: isFirst), at: index, isFirst: isFirst,
          isInside: before == after)
      }
      let isInNumber = before == .digit || after == .digit
      judge(index, isInNumber: isInNumber)
      guard let context = before ?? after, after ?? context == context || !isInNumber, graphemes[index].isKnown else {
        continue
      }
      if (context == .digit) == (graphemes[index].kind == .digit) {
        graphemes[index].piece.shape?.sureKinds.insert(graphemes[index].kind)
      }
    }
  }

  /// `before` and `after` are the nearest kinds in its word that are beyond doubt.
  private func expectedKind(at index: Int, before: CharacterKind?, after: CharacterKind?, isFirst: Bool)
    -> CharacterKind?
  {
    let best = graphemes[index].choices[0].text
    let elsewhere = graphemes[index].piece.shape?.sureKinds ?? []
    if elsewhere == [.digit] { return .digit }
    switch (before, after) {
    case (.digit, _), (nil, .digit): return .digit
    case (_, .digit): return nil
    case (nil, nil) where best == "0" || best == "1": return .digit
    case (nil, _) where isFirst && startsWithSmallL(at: index): return .small
    case (nil, nil): return best == "l" ? .capital : nil
    case (_, .small) where isFirst: return .capital
    case (.small, _), (_, .small): return followsMc(index) ? .capital : .small
    case (.capital, nil): return graphemes.contains { $0.sureKind == .small } && best != "O" ? .small : .capital
    default: return .capital
    }
  }

  private mutating func prefer(_ kind: CharacterKind?, at index: Int, isFirst: Bool, isInside: Bool) {
    guard let kind else { return }
    graphemes[index].weigh { match in
      if match.kind == kind { return 0 }
      if match.text == "/" { return kind == .digit ? 0 : Grapheme.rivalry }
      if Self.lookAlikes.contains(where: { $0.contains(match.text) }) { return Grapheme.rivalry }
      // A number may start or end with a letter, and a word may start with either case.
      let isAsLikely = kind == .digit ? !isInside : isFirst && match.kind != .digit
      return isAsLikely ? 0 : Grapheme.rivalry * 0.7
    }
  }

  /// In "lane" and "la", but not in "Island" or "Iowa".
  private func startsWithSmallL(at index: Int) -> Bool {
    graphemes[index].choices.contains { $0.text == "l" } && index + 1 < graphemes.count
      && ["a", "e", "i", "u", "'"].contains(graphemes[index + 1].choices.first?.text)
  }

  private func followsMc(_ index: Int) -> Bool {
    index > 1 && graphemes[index - 2].text == "M" && graphemes[index - 1].text == "c"
  }

  /// A wrong letter is a typo that a search forgives, but a wrong digit is another house.
  private mutating func judge(_ index: Int, isInNumber: Bool) {
    let grapheme = graphemes[index]
    guard let best = grapheme.choices.first else { return }
    let isClose = lead(of: grapheme).map { $0 < Self.leastLead } ?? false
    let mayBeDigit = best.kind != .digit && Self.lookAlikes.contains { $0.contains(best.text) }
    let isRisky = (best.kind == .digit && isClose) || (isInNumber && (mayBeDigit || isClose))
    if isRisky || best.distance > Self.farthestKnown { graphemes[index].isDoubtful = true }
  }
}
