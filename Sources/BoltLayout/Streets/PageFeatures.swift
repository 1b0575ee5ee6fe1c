import BoltBase
import BoltJobs
import BoltSearch

extension PageContent {
  /// The labels that name streets.
  package func streetLabels(in frame: Rect) -> [Label] { PageFeatures(self, frame: frame).streets.map(\.label) }
}

/// A page's labels sorted into street names and house numbers, and the lines that the names lie on.
struct PageFeatures {

  private(set) var streets: [StreetLabel] = []
  private(set) var numbers: [HouseLabel] = []
  /// The names that are no streets'.
  private(set) var landmarks: [Landmark] = []
  /// What the page shows of which styles of line are roads.
  private(set) var styleEvidence = StyleEvidence()
  private let strokes: [Stroke]
  private var hasRoadLines = false
  /// For each of `streets`.
  private var linesAlongStreets: [LinesAlongLabel] = []

  /// In letters: a shorter label is a symbol, a route or a dimension.
  private static let shortestLandmark = 4
  /// In points. Of two numbers that are farther apart, a search is sure of neither.
  private static let deepestBlock = 100.0

  /// `sheetNames` are those that a number may refer to instead of a house.
  init(_ content: PageContent, frame: Rect, sheetNames: Set<String> = []) {
    let lines = PageLines(content.strokes, frame: frame)
    let sorted = LabelSorter(content.labels, lines: lines, sheetNames: sheetNames)
    strokes = lines.strokes
    keepStreets(among: sorted.names, lines: lines)
    numbers = NumberFilter(lines: lines, sheetNames: sheetNames, streets: streets, evidence: styleEvidence).houses(
      among: sorted.numbers)
  }

  /// Hashes of all that other pages take from this one. Its landmarks and its margin are no part of that.
  struct Influence: Packable {
    var roads = 0, houses = 0

    mutating func exchange(with wire: inout Wire) { wire.pass(&roads, &houses) }
  }

  var influence: Influence {
    var (roads, houses) = (Fingerprint(), Fingerprint())
    roads.mix(hasRoadLines ? 1 : 0)
    for stroke in strokes {
      for point in stroke.points { roads.mix(point.x.bitPattern ^ point.y.bitPattern.byteSwapped) }
      for look in [stroke.style, stroke.width.bitPattern] { roads.mix(look) }
    }
    roads.mix(record: streets.map(\.label))
    roads.mix(record: streets.map(\.name))
    for number in numbers { houses.mix(number.number.key) }
    houses.mix(record: numbers.map(\.label))
    return Influence(roads: roads.key, houses: houses.key)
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

  /// With no number sure that is lettered as a heading.
  func doubtingHeadings(_ verdicts: [StreetAssigner.Verdict]) -> [StreetAssigner.Verdict] {
    let headingSize = streets.headingSize
    return zip(numbers, verdicts).map { number, verdict in
      number.label.size < headingSize ? verdict : StreetAssigner.Verdict(streets: verdict.streets, mayBeNoHouse: true)
    }
  }

  /// A number that a street's row already has, printed again deep in the block, is more likely another street's.
  func doubtingSeconds(_ verdicts: [StreetAssigner.Verdict]) -> [StreetAssigner.Verdict] {
    let sure = numbers.indices.filter { verdicts[$0].isSure }
    var judged = verdicts
    for twins in Dictionary(grouping: sure, by: { [numbers[$0].number.key, verdicts[$0].streets[0].name.key] }).values {
      guard twins.count > 1, let nearest = twins.least(by: { verdicts[$0].site?.distance ?? 0 }),
        let front = verdicts[nearest].site?.distance
      else { continue }
      for twin in twins where verdicts[twin].site?.distance ?? 0 > 2 * front {
        let gap = numbers[twin].label.rect.center.distance(to: numbers[nearest].label.rect.center)
        if gap < min(Self.deepestBlock, 8 * front) { judged[twin].isSure = false }
      }
    }
    return judged
  }

  private mutating func keepStreets(among names: [LabelSorter.Name], lines: PageLines) {
    let lettering = StreetLettering(names: names, lines: lines)
    hasRoadLines = lettering.hasRoadLines
    let kept = names.filter(lettering.isStreet)
    streets = kept.map(\.street)
    let others = names.filter { !lettering.isStreet($0) }.map(\.street.label)
    landmarks = others.filter { $0.text.count(where: \.isLetter) >= Self.shortestLandmark }.map {
      Landmark($0.text, at: $0.rect)
    }
    linesAlongStreets = kept.map { lettering.hasRoadLines ? $0.linesAlong : LinesAlongLabel() }
    if lettering.hasRoadLines { styleEvidence = StyleEvidence(lines, names: kept) }
  }
}
