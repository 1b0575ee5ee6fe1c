import BoltJobs

/// What a page of a raw export is, by what it draws. In doubt it is a map, so that none is lost or hidden.
enum PageNature {
  case map
  /// Its frame holds a line of text at most. With a name of its own, it is the map of a cell with nothing in it.
  case emptyFrame
  case blank
  case text

  private static let blankWords = ["blank", "vierge", "blanche", "leer", "blanco", "bianca", "branco"]
  /// In points: a line that runs this far both across and down is no rule of a table.
  private static let slant = 3.0
  /// A page of text may have this many vertices, for its boxes and its logo, and one more for each two letters.
  private static let decoration = 200
  private static let fewestWordsOfProse = 4, fewestLinesOfColumn = 5

  init(_ page: PageInfo, content: PageContent) {
    let labels = content.labels.filter { $0.zone == .map }
    let lines = content.strokes.filter { stroke in
      zip(stroke.points, stroke.points.dropFirst()).contains { min(abs($0.x - $1.x), abs($0.y - $1.y)) > Self.slant }
    }
    let isLineless = lines.isEmpty && content.symbols.isEmpty && page.lettering.isSearchable && page.insets.isEmpty
    let letters = labels.map(\.text.utf8.count).reduce(0, +)
    let vertices = page.detail - letters
    let saysItIsBlank = labels.contains { $0.text.plainWords.contains(where: Self.blankWords.contains) }
    if !page.damage.isEmpty || page.georeference != nil || !isLineless {
      self = .map
    } else if page.mapHash == 0 && page.marginHash == 0 {
      self = .blank
    } else if saysItIsBlank, labels.count < Self.fewestLinesOfColumn, vertices < Self.decoration {
      self = .blank
    } else if labels.count <= 1, vertices == 0 {
      self = .emptyFrame
    } else {
      self = vertices < Self.decoration + letters / 2 && Self.readAsText(labels) ? .text : .map
    }
  }

  /// Whether all are level, and most of their letters stand in sentences or in columns of words.
  private static func readAsText(_ labels: [Label]) -> Bool {
    guard !labels.isEmpty, labels.allSatisfy({ abs($0.angle) < 1 }) else { return false }
    let starts = labels.map(\.rect.x0.whole).tally
    let set = labels.filter { label in
      let isInColumn = starts[label.rect.x0.whole, default: 0] >= fewestLinesOfColumn
      return label.text.words.count >= fewestWordsOfProse || (isInColumn && label.text.contains(where: \.isLetter))
    }
    return set.map(\.text.count).reduce(0, +) * 2 > labels.map(\.text.count).reduce(0, +)
  }
}
