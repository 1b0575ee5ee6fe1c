import BoltBase

/// Learns from a first reading how a page sets its numbers, and leaves that on their pieces for the second.
struct NumberHabits {
  /// Two digits that stand side by side.
  private struct Pair {
    let first: Grapheme, second: Grapheme
    let capitalHeight: Double

    var sharesPath: Bool { first.piece.path == second.piece.path }
  }

  private let lines: [TypesetLine]
  private let pairs: [Pair]

  /// Sizes within this share of each other are one.
  private static let sizeSlack = 0.09
  private static let tallestOldStyleTwo = 0.85

  /// `lines` have one color.
  init(of lines: [TypesetLine]) {
    self.lines = lines
    pairs = lines.flatMap { line in
      zip(line.graphemes, line.graphemes.dropFirst()).filter { $0.kind == .digit && $1.kind == .digit }.map {
        Pair(first: $0, second: $1, capitalHeight: line.capitalHeight)
      }
    }
  }

  /// Whether a 2 is mostly much shorter than the digit beside it.
  var hasOldStyleFigures: Bool {
    let shares = pairs.compactMap { pair -> Double? in
      let (two, other) = pair.first.choices[0].text == "2" ? (pair.first, pair.second) : (pair.second, pair.first)
      guard two.choices[0].text == "2", !["0", "1", "2"].contains(other.choices[0].text) else { return nil }
      return two.box.height / other.box.height
    }
    return shares.median ?? 1 < Self.tallestOldStyleTwo
  }

  /// A path of several characters is a label. So is a path of one digit, at a size whose numbers are drawn whole.
  func markWholeNumbers() {
    let bySize = Dictionary(grouping: pairs) { $0.capitalHeight.rounded(places: 1) }
    let wholeSizes = bySize.filter { $1.count(where: \.sharesPath) * 2 > $1.count }.keys
    for line in lines {
      let isDrawnWhole = wholeSizes.contains { abs($0 / line.capitalHeight - 1) < Self.sizeSlack }
      for graphemes in Dictionary(grouping: line.graphemes, by: \.piece.path).values {
        guard graphemes[0].kind == .digit, isDrawnWhole || graphemes.count > 1 else { continue }
        for grapheme in graphemes { grapheme.piece.isOfWholeNumber = true }
      }
    }
  }
}
