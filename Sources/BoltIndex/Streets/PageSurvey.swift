import BoltCore
import BoltModel

extension PageContent {
  /// The labels that name streets.
  package func streetLabels(in frame: Rect) -> [Label] { PageSurvey(self, frame: frame).streets.map(\.label) }
}

/// A page's labels sorted into street names and house numbers, and the lines that the names lie on.
struct PageSurvey {
  struct Street {
    var name: StreetName
    var label: Label
  }

  struct Number {
    var number: HouseNumber
    var label: Label
  }

  private(set) var streets: [Street] = []
  private(set) var numbers: [Number] = []
  /// What the page shows of which styles of line are roads.
  private(set) var styleEvidence = StyleEvidence()
  private let strokes: [Stroke]
  /// For each of `streets`.
  private var linesAlongStreets: [LinesAlongLabel] = []

  /// In characters.
  private static let longestRouteNumber = 3
  /// In points: a route number may lie on any line this wide, named or not.
  private static let narrowestHighway = 2.0
  /// With fewer numbers than this, a page has no usual style for them.
  private static let fewestForUsualStyle = 3

  /// `sheetNames` are those that a number may refer to instead of a house.
  init(_ content: PageContent, frame: Rect, sheetNames: Set<String> = []) {
    let lines = PageLines(content.strokes, frame: frame)
    let sorted = LabelSorter(content.labels, lines: lines, sheetNames: sheetNames)
    strokes = lines.strokes
    keepStreets(among: sorted.names, lines: lines)
    keepHouseNumbers(among: sorted.numbers, lines: lines, sheetNames: sheetNames)
  }

  /// The page's roads, with the names of their own labels.
  func roads(styles: RoadStyles) -> [Road] {
    var named = NamedStrokes(strokes)
    var guessed: [Road] = []
    for (street, lines) in zip(streets, linesAlongStreets) {
      let feet = lines.nearest(among: strokes, counting: styles.isRoad)
      for foot in feet { named.set(street.name, at: foot) }
      if feet.isEmpty, street.label.spine.count > 1 { guessed.append(Road(guessedFrom: street)) }
    }
    // Where names do lie on lines, one that lies on none is a building's, such as "Maple Court", or is set aside.
    let mostLieOnLines = guessed.count * 4 < streets.count
    return named.roads(styles: styles) + (mostLieOnLines ? [] : guessed)
  }

  /// A number lettered at twice the size of the street names is more likely another sheet's name than a house.
  func doubtingHeadings(_ verdicts: [StreetAssigner.Verdict]) -> [StreetAssigner.Verdict] {
    guard let streetSize = streets.map(\.label.size).median else { return verdicts }
    return zip(numbers, verdicts).map { number, verdict in
      let hasHouseSize = number.label.size < 2 * streetSize
      return StreetAssigner.Verdict(streets: verdict.streets, isSure: verdict.isSure && hasHouseSize)
    }
  }

  private mutating func keepStreets(among names: [LabelSorter.Name], lines: PageLines) {
    let lettering = StreetLettering(names: names, lines: lines)
    let kept = names.filter(lettering.isStreet)
    streets = kept.map(\.street)
    linesAlongStreets = kept.map { lettering.hasRoadLines ? $0.linesAlong : LinesAlongLabel() }
    if lettering.hasRoadLines { styleEvidence = StyleEvidence(lines, names: kept) }
  }

  /// Drops page references and route numbers.
  private mutating func keepHouseNumbers(among candidates: [Number], lines: PageLines, sheetNames: Set<String>) {
    func isRare(_ count: Int) -> Bool { count * 3 <= candidates.count }
    let styles = candidates.map(\.label.style).tally
    let hasUsualStyle = candidates.count >= Self.fewestForUsualStyle
    // Some maps set every house number in a badge.
    let areShieldsRare = isRare(candidates.count(where: \.label.isOnShield))

    numbers = candidates.filter { candidate in
      let label = candidate.label
      let hasRareStyle = isRare(styles[label.style, default: 0])
      let isPageReference = sheetNames.contains(label.text) && (hasRareStyle || !hasUsualStyle)
      if isPageReference { return false }

      let mayBeRoute = label.text.count <= Self.longestRouteNumber && (label.isOnShield || hasRareStyle)
      guard mayBeRoute else { return true }
      let isRoute = (label.isOnShield && areShieldsRare) || isOnRoad(label, lines: lines)
      return !isRoute
    }
  }

  private func isOnRoad(_ label: Label, lines: PageLines) -> Bool {
    lines.strokes(near: label.rect.center, within: label.size / 2).contains { stroke in
      styleEvidence.namings.contains { $0.nearest.contains(stroke.style) } || stroke.width >= Self.narrowestHighway
    }
  }
}
