import BoltBase

/// Joins letters that are set far apart along a road, each a line of its own, into their words.
enum SpreadLetters {
  /// In ems.
  private static let narrowestGap = 0.5, widestGap = 20.0
  /// The cosine of 35°, the sharpest turn from one letter to the next.
  private static let leastAlignment = 0.82
  private static let fewestLetters = 3
  /// In usual steps from letter to letter: from here on a step is a space, and from here on the name has ended.
  private static let space = 1.25, longestStep = 3.5
  /// In points.
  private static let gridSide = 100.0

  static func joined(in lines: [TextLine]) -> [TextLine] {
    // Where letters stand about an em apart, some of them have been joined already, and not rightly.
    let owned = lines.indices.filter { isLoose(lines[$0]) }.flatMap { index in
      lines[index].glyphs.map { (line: index, letter: TextLine(glyphs: [$0], text: $0.text)) }
    }
    let letters = owned.map(\.letter)
    guard letters.count(where: \.glyphs[0].isLetter) >= fewestLetters else { return lines }
    var joined = lines
    for run in runs(of: letters).flatMap({ evenParts(of: $0, in: letters) }) {
      let owners = run.map { owned[$0].line }.distinct
      let takesThemWhole = owners.reduce(0) { $0 + lines[$1].glyphs.count } == run.count
      guard owners.count > 1, takesThemWhole, let name = name(of: run.map { letters[$0] }) else { continue }
      for index in owners { joined[index] = TextLine() }
      joined[owners[0]] = name
    }
    return joined.filter { !$0.glyphs.isEmpty }
  }

  private static func isLoose(_ line: TextLine) -> Bool {
    zip(line.glyphs, line.glyphs.dropFirst()).allSatisfy { $0.end.distance(to: $1.origin) > narrowestGap * line.size }
  }

  /// Each letter is followed by the nearest that lies ahead of it, unless another is nearer to that one.
  private static func runs(of lines: [TextLine]) -> [[Int]] {
    let grid = SpatialGrid(side: gridSide, boxes: lines.map { Rect(enclosing: [$0.start]) })
    var before: [Int: (index: Int, gap: Double)] = [:]
    for index in lines.indices {
      let ahead = grid.items(near: lines[index].end, within: widestGap * lines[index].size).compactMap { item in
        lines[index].gap(to: lines[item], turning: leastAlignment).map { (index: item, gap: $0) }
      }
      guard let next = ahead.least(by: \.gap), next.gap < min(widestGap, before[next.index]?.gap ?? .infinity)
      else { continue }
      before[next.index] = (index, next.gap)
    }
    let after = Dictionary(uniqueKeysWithValues: before.map { ($1.index, $0) })
    return lines.indices.filter { before[$0] == nil && after[$0] != nil }.map {
      Array(sequence(first: $0) { after[$0] })
    }
  }

  private static func steps(between letters: [TextLine]) -> (all: [Double], usual: Double) {
    // A producer evens out the letters' gaps, their middles or their starts.
    let pairs = Array(zip(letters, letters.dropFirst()))
    let gaps = pairs.map { $0.end.distance(to: $1.start) }
    let measures = [
      gaps, pairs.map { $0.middle.distance(to: $1.middle) }, pairs.map { $0.start.distance(to: $1.start) },
    ]
    func usual(_ steps: [Double]) -> Double { steps.sorted().dropFirst((steps.count - 1) / 2).first ?? 0 }
    let evenest = measures.least { steps in
      let step = usual(steps)
      return steps.map { abs($0 - step) }.sorted().dropLast(steps.count / 4).reduce(0, +)
    }
    return (evenest ?? gaps, usual(evenest ?? gaps))
  }

  private static func evenParts(of run: [Int], in lines: [TextLine]) -> [[Int]] {
    let steps = steps(between: run.map { lines[$0] })
    let starts = [0] + run.indices.dropFirst().filter { steps.all[$0 - 1] > longestStep * steps.usual }
    return zip(starts, starts.dropFirst() + [run.count]).map { Array(run[$0..<$1]) }
  }

  /// Nil for what is no name: houses' numbers, a row of one symbol, or the letters of buildings or of a grid.
  private static func name(of letters: [TextLine]) -> TextLine? {
    let codes = letters.filter { $0.glyphs[0].isLetter }.compactMap {
      $0.text.unicodeScalars.first.map { Int($0.value) }
    }
    let rises = zip(codes, codes.dropFirst()).map { abs($1 - $0) }
    guard Set(codes).count >= fewestLetters, rises.count(where: { $0 <= 1 }) * 4 <= rises.count * 2 + 1 else {
      return nil
    }
    let steps = steps(between: letters)
    var name = letters[0]
    for (letter, step) in zip(letters.dropFirst(), steps.all) {
      name.text += (step > space * steps.usual ? " " : "") + letter.text
      name.glyphs += letter.glyphs
    }
    let hasLoneNumber = name.text.words.contains(where: \.isDigits)
    return hasLoneNumber || name.text.words.count * 2 > letters.count ? nil : name
  }
}
