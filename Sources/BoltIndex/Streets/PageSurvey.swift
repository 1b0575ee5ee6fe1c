import BoltCore
import BoltModel

extension PageContent {
  /// The labels that name streets.
  package func streetLabels(in frame: Rect) -> [Label] { PageSurvey(self, frame: frame).streets.map(\.label) }
}

/// A page's labels sorted into street names and house numbers, and the lines that the names lie on.
struct PageSurvey {
  struct Street { var name: StreetName, label: Label }
  struct Number { var number: HouseNumber, label: Label }

  private(set) var streets: [Street] = [], numbers: [Number] = []
  /// The styles of line that carry street names here.
  private(set) var roadStyles = Set<UInt64>()
  private let strokes: [Stroke]
  /// For each stroke, the names set on it and at which segment.
  private var named: [Int: [(name: StreetName, segment: Int)]] = [:]
  private var guessed: [Road] = []

  private static let notStreets: Set<String> = [
    "creek", "river", "brook", "canal", "ditch", "stream", "railroad", "railway", "rr", "limits", "boundary",
    "easement", "line",
  ]

  /// `sheetNames` are those that a number may refer to instead of a house.
  init(_ content: PageContent, frame: Rect, sheetNames: Set<String> = []) {
    strokes = content.strokes.filter { $0.points.count > 1 }
    let index = SegmentIndex(strokes.map(\.points), within: frame.grown(by: 100), side: 48)
    var names: [(street: Street, feet: [SegmentIndex.Foot])] = []
    let numberStyles = content.labels.filter { $0.zone == .map && $0.text.utf8.allSatisfy { $0.isDigit || $0 == "-" } }
      .map(\.style).tally
    for label in content.labels where label.zone == .map && !label.spine.isEmpty {
      let found = HouseNumber.all(in: label.text)
      let words = label.text.lowercased().words
      // Utah's "1700 S" is a street where it is set along a line, and a house elsewhere.
      let mayBeGridStreet = words.count == 2 && words[0].hasSuffix("0") && StreetWords.directions[words[1]] != nil
      guard found.isEmpty || mayBeGridStreet else {
        numbers += found.map { Number(number: $0, label: label) }
        continue
      }
      guard label.text.contains(where: \.isLetter), words.count <= 7, !sheetNames.contains(label.text),
        words.first != "see"
      else { continue }
      if numberStyles[label.style, default: 0] >= 3, words.count > 1, let leading = HouseNumber(words[0]),
        words[1].count > 2, !StreetWords.isType(words[1]), !words[0].has(".")
      {
        // Set like the house numbers around it, "1304 Seymour" is one of them.
        numbers.append(Number(number: leading, label: label))
        continue
      }
      let feet = lines(under: label, in: index)
      if feet.isEmpty, !found.isEmpty {
        numbers += found.map { Number(number: $0, label: label) }
      } else {
        names.append((Street(name: StreetName(label.text), label: label), feet))
      }
    }
    keepStreets(among: names)
    dropShieldsAndPageNumbers(index, sheetNames: sheetNames)
  }

  /// The strokes that a label follows most closely: a road's casing and its fill are two.
  private func lines(under label: Label, in index: SegmentIndex) -> [SegmentIndex.Foot] {
    let spine = label.spine
    guard spine.count > 1 else { return [] }
    let samples = [0.1, 0.3, 0.5, 0.7, 0.9].map { share -> (point: Point, along: Point) in
      let position = share * Double(spine.count - 1)
      let from = spine[Int(position)]
      let to = spine[Int(position) + 1]
      return (from + (to - from) * (position - position.rounded(.down)), (to - from).unit)
    }
    let feet = samples.map { sample in
      index.feet(of: sample.point, within: 1.3 * label.size + 10).filter {
        abs($0.tangent.dot(sample.along)) > 0.92 && $0.distance < 1.3 * label.size + strokes[$0.line].width / 2
      }
    }
    guard feet.count(where: { !$0.isEmpty }) >= 4, let nearest = feet[2].first else { return [] }
    let closest = feet[2].filter { $0.distance < nearest.distance + 0.3 }
    // Midway between two thin lines, a label lies between lot lines or curbs, and neither is its road.
    let isFlanked =
      nearest.distance > max(0.45 * label.size, strokes[nearest.line].width / 2)
      && feet[2].contains { foot in
        foot.distance < 1.5 * nearest.distance
          && (foot.point - samples[2].point).dot(nearest.point - samples[2].point) < 0
      }
    return isFlanked ? [] : closest
  }

  private mutating func keepStreets(among names: [(street: Street, feet: [SegmentIndex.Foot])]) {
    let sounding = names.map(\.street.name.soundsLikeStreet)
    let sure = zip(names, sounding).filter(\.1).map(\.0)
    // On a parcel map the streets are gaps between lots, and a name lies on a line only by chance.
    let hasRoadLines = sure.count < 3 || sure.count { !$0.feet.isEmpty } * 2 > sure.count
    let textStyles = Set(sure.map(\.street.label.style))
    let lineStyles = Set(sure.flatMap(\.feet).map { strokes[$0.line].style })
    let all = names.map(\.street.label.style).tally
    let lined = names.filter { !$0.feet.isEmpty }.map(\.street.label.style).tally
    for ((street, under), sounds) in zip(names, sounding) {
      let feet = hasRoadLines ? under : []
      let style = street.label.style
      let isOnRoad = feet.contains { lineStyles.contains(strokes[$0.line].style) }
      let followsLines = lined[style, default: 0] * 4 >= all[style, default: 0] * 3
      let looksLikeOne =
        textStyles.contains(style)
        ? isOnRoad || (!feet.isEmpty && followsLines) : !feet.isEmpty && followsLines && (isOnRoad || sure.count < 3)
      // Lettered like the streets around it, ABILENE ACRES N is one, though its type is not a known word.
      let isMarkedByDirection =
        textStyles.contains(style) && !street.name.after.isEmpty && street.label.text.words.count > 2
      guard sounds || isMarkedByDirection || (looksLikeOne && Self.couldBeName(street.label.text)) else { continue }
      streets.append(street)
      for foot in feet {
        named[foot.line, default: []].append((street.name, foot.segment))
        roadStyles.insert(strokes[foot.line].style)
      }
      guard feet.isEmpty, street.label.spine.count > 1 else { continue }
      var road = Road(
        points: street.label.spine, width: street.label.size, name: street.name, doubt: 0.5, isGuessed: true)
      let ends = road.ends.map { $0.point + $0.outward * (25 * street.label.size) }
      road.points = [ends[0]] + road.points + [ends[1]]
      guessed.append(road)
    }
    // Where names do lie on lines, one that lies on none is a building's, such as "Maple Court", or is set aside.
    if guessed.count * 4 < streets.count { guessed = [] }
  }

  /// For a label without a street type: words, not a bearing, a survey note or a river.
  private static func couldBeName(_ text: String) -> Bool {
    text.count >= 3 && text.allSatisfy { $0.isLetter || " .'’-/".contains($0) } && !StreetWords.isType(text)
      && !notStreets.contains(text.lowercased().words.last ?? "")
  }

  private mutating func dropShieldsAndPageNumbers(_ index: SegmentIndex, sheetNames: Set<String>) {
    let styles = numbers.map(\.label.style).tally
    let total = numbers.count
    let badges = numbers.count(where: \.label.isOnShield)
    numbers = numbers.filter { number in
      let label = number.label
      let isOdd = styles[label.style, default: 0] * 3 <= total
      if sheetNames.contains(label.text), isOdd || total < 3 { return false }
      guard label.text.count <= 3, label.isOnShield || isOdd else { return true }
      let isOnRoad = index.feet(of: label.rect.center, within: 0.5 * label.size).contains {
        roadStyles.contains(strokes[$0.line].style) || strokes[$0.line].width >= 2
      }
      return !isOnRoad && !(label.isOnShield && badges * 3 <= total)
    }
  }

  /// A number lettered at twice the size of the street names is more likely another sheet's name than a house.
  func doubtingHeadings(_ verdicts: [StreetAssigner.Verdict]) -> [StreetAssigner.Verdict] {
    guard let streetSize = streets.map(\.label.size).median else { return verdicts }
    return zip(numbers, verdicts).map { number, verdict in
      StreetAssigner.Verdict(streets: verdict.streets, isSure: verdict.isSure && number.label.size < 2 * streetSize)
    }
  }

  /// The page's roads, with the names of their own labels. `styles` are those known to be roads.
  func roads(styles: Set<UInt64>) -> [Road] {
    var roads: [Road] = []
    var seen: [[Int]: Int] = [:]
    for (index, stroke) in strokes.enumerated().sorted(by: {
      (named[$1.offset] == nil ? 1 : 0) > (named[$0.offset] == nil ? 1 : 0)
    }) where styles.contains(stroke.style) {
      let shape = [stroke.points[0], stroke.points[stroke.points.count / 2], stroke.points[stroke.points.count - 1]]
        .flatMap { [$0.x.whole, $0.y.whole] }
      guard seen.updateValue(index, forKey: shape) == nil else { continue }
      // A line that carries two names changes from one to the other somewhere between them.
      let labels = (named[index] ?? []).sorted { $0.segment < $1.segment }
      let isShared = Set(labels.map(\.name.key)).count > 1
      var start = 0
      for (position, label) in labels.enumerated()
      where position + 1 == labels.count || labels[position + 1].name.key != label.name.key {
        let isLast = position + 1 == labels.count
        let end = isLast ? stroke.points.count - 1 : (label.segment + labels[position + 1].segment + 1) / 2
        let first = min(start, label.segment)
        let last = max(end, label.segment + 1)
        roads.append(
          Road(
            points: Array(stroke.points[first...last]), width: stroke.width, name: label.name, doubt: isShared ? 1 : 0))
        start = end
      }
      if labels.isEmpty { roads.append(Road(points: stroke.points, width: stroke.width)) }
    }
    return roads + guessed
  }
}
