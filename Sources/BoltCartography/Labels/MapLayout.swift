import BoltBase
import BoltJobs
import BoltPlaces

/// Where every label of one map goes. What a crew needs most is placed first: symbols, street names, numbers, and then
/// whatever there is still room for.
final class MapLayout {
  let scene: Scene
  private(set) var labels: [MapLabel] = []
  private(set) var arrows: [RoadSign] = []
  /// Of the houses that it answers for, those that found no place.
  private(set) var unplaced: [(id: Int, house: House)] = []
  /// The streets and marks that found none, each with its place in words.
  private(set) var unplacedNames: [String] = []
  private(set) var margin: MarginNames
  let space: LabelSpace
  let typesetter: Typesetter
  private let geos: GEOS

  /// In points.
  private static let arrowSpacing = 75.0, widestName = 70.0
  /// A longer text is cut on the map, and stands whole in the list.
  private static let longestText = 60

  init(_ scene: Scene, typesetter: Typesetter, geos: GEOS) {
    (self.scene, self.typesetter, self.geos) = (scene, typesetter, geos)
    space = LabelSpace(frame: scene.frame.grown(by: -1))
    margin = MarginNames(frame: scene.frame)
  }

  // MARK: What has to be there

  /// For a cell or a plate. `isOwn` tells by its id whether a house has to be on it; the others are printed where they fit.
  func placeNamesAndNumbers(isOwn: (Int) -> Bool) {
    enterLines()
    for mark in scene.marks {
      space.add(OrientedBox(center: mark.point, reach: Point(1, 1) * mark.symbol.radius), as: .symbol)
    }
    for (sign, width) in scene.deadEnds {
      space.add(OrientedBox(center: sign.center, axis: sign.heading, reach: Point(0.8, width / 2 + 1)), as: .symbol)
    }
    let houses = HouseLabels(scene, in: space)
    // The name of a street that only grazes the frame may cover a house that the next sheet has too.
    func isAtEdge(_ group: HouseGroup) -> Bool {
      !isOwn(group.members[0].id) && scene.frame.depth(of: group.point) < Paper.overlap
    }
    houses.enterSites { !isAtEdge($0) }
    placeStreetNames(insisting: true)
    houses.enterSites(where: isAtEdge)
    let own = houses.groups.indices.filter { isOwn(houses.groups[$0].members[0].id) }
    var size = houses.comfortableSize
    var placing = attempt(own, of: houses, size: size)
    if size > HouseLabels.smallestSize, placing.placed.contains(where: { $0 == nil }) {
      size = HouseLabels.smallestSize
      placing = attempt(own, of: houses, size: size)
    }
    keep(placing.placed, as: placing.blocks, of: own, among: houses, areOwn: true)
    nameStreetsOffTheMap(of: own.map { houses.groups[$0] })
    let others = houses.groups.indices.filter { !isOwn(houses.groups[$0].members[0].id) }
    let blocks = others.map { houses.block(for: $0, size: size, typesetter: typesetter) }
    let placer = LabelPlacer(zip(others, blocks).map(houses.request), frame: space.frame, upTo: .shortLeader)
    keep(placer.placed, as: blocks, of: others, among: houses, areOwn: false)
  }

  private lazy var streets: [(name: String, roads: [MapRoad])] = {
    let shown = scene.roads.filter { $0.name != nil && !$0.points.clipped(to: scene.frame).isEmpty }
    let byName = Dictionary(grouping: shown) { $0.name ?? "" }
    // A short street has the fewest places for its name.
    return byName.map { (name: $0, roads: $1, length: $1.reduce(0) { $0 + $1.points.length }) }
      .sorted { ($0.length, $0.name) < ($1.length, $1.name) }.map { ($0.name, $0.roads) }
  }()

  private lazy var owners = Dictionary(uniqueKeysWithValues: zip(streets.map(\.name), 0...))

  private func enterLines() {
    for road in scene.roads {
      space.add(line: road.points, width: road.width(metersPerPoint: scene.metersPerPoint) + 1, as: .line)
      guard road.isStreet, road.level >= 0 else { continue }
      space.add(line: road.points, width: 1, as: .centerline, of: road.name.flatMap { owners[$0] } ?? LabelSpace.nobody)
    }
    for feature in scene.features {
      guard let width = feature.kind.strokes.map(\.width).max() else { continue }
      for line in feature.parts { space.add(line: line, width: width, as: .line) }
    }
  }

  /// On the overview only the larger roads are named, and only where that is easy.
  func placeStreetNames(insisting: Bool) {
    let along = LineNames(space: space, typesetter: typesetter)
    for (owner, (name, roads)) in streets.enumerated() {
      let kind = roads.map(\.kind).commonest ?? .local
      guard insisting || kind >= .collector else { continue }
      let lines = geos.merged(roads.map(\.points)).flatMap { $0.clipped(to: scene.frame) }
      let style = insisting ? kind.textStyle : TextStyle(size: 6.5, weight: .medium)
      func fill(at point: Point) -> Int {
        (insisting ? roads.least { $0.points.foot(of: point).distance }?.kind.fill : nil) ?? Ink.paper
      }
      let found = along.place(name, style, along: lines, owner: owner, backing: fill, insists: insisting)
      labels += found
      guard found.isEmpty, insisting, let longest = lines.least(by: { -$0.length }) else { continue }
      let short = LineNames.abbreviated(name)
      if margin.place(typesetter.line(short, TextStyle(size: 6.5, weight: .bold)), for: lines) { continue }
      let block = TextBlock(typesetter.lines(short, TextStyle(size: 6.5, weight: .bold), width: Self.widestName))
      let points = [0.5, 0.2, 0.8].map { longest.point(at: $0 * longest.length) }
      if let label = points.firstResult(of: { self.place(block, around: $0, alwaysOnLeader: true) }) {
        labels.append(label.declaring(short, as: .street, street: name))
      } else {
        unplacedNames.append("\(name) (\(scene.frame.region(of: points[0])))")
      }
    }
  }

  /// The marks' texts compete with the numbers, and come after them in the result.
  private func attempt(_ groups: [Int], of houses: HouseLabels, size: Double) -> (
    blocks: [TextBlock], placed: [Candidate?]
  ) {
    let numbers = groups.map { houses.block(for: $0, size: size, typesetter: typesetter) }
    let texts = captioned.map { mark in
      let text = mark.text.count > Self.longestText ? mark.text.prefix(Self.longestText - 1) + "…" : mark.text
      let color = mark.symbol.shape == .warning ? Ink.hazardText : Ink.hydrantText
      return TextBlock(
        typesetter.lines(text, TextStyle(size: 6, weight: .bold, isItalic: true, color: color), width: Self.widestName))
    }
    let requests =
      zip(groups, numbers).map(houses.request)
      + zip(captioned, texts).map { space.request(for: $1, around: $0.point, clearance: $0.symbol.radius) }
    return (numbers + texts, LabelPlacer(requests, frame: space.frame).placed)
  }

  private lazy var captioned = scene.marks.filter { !$0.text.isEmpty }

  private func keep(
    _ placed: [Candidate?], as blocks: [TextBlock], of groups: [Int], among houses: HouseLabels, areOwn: Bool
  ) {
    for (position, group) in groups.enumerated() {
      if let candidate = placed[position] {
        labels.append(houses.label(for: group, as: blocks[position], at: candidate))
      } else if areOwn {
        unplaced += houses.groups[group].members
      }
    }
    for (position, mark) in zip(groups.count..<placed.count, captioned) {
      let label = placed[position].map { MapLabel(blocks[position], at: $0, in: space) }
      if let label { labels.append(label.declaring(mark.text, as: mark.symbol.shape == .badge ? .landmark : .other)) }
      if label == nil || mark.text.count > Self.longestText {
        unplacedNames.append("\(mark.symbol.meaning): \(mark.text) (\(scene.frame.region(of: mark.point)))")
      }
    }
    for case let candidate? in placed { space.add(candidate) }
  }

  /// A hamlet, or a street that the map does not show, is named among its houses.
  private func nameStreetsOffTheMap(of groups: [HouseGroup]) {
    let shown = Set(streets.map { StreetName($0.name).core })
    let byStreet = Dictionary(grouping: groups, by: \.members[0].house.street)
    for (street, groups) in byStreet.sorted(by: { $0.key < $1.key })
    where !street.isEmpty && !shown.contains(StreetName(street).core) {
      let middle = groups.reduce(Point()) { $0 + $1.point } * (1 / Double(groups.count))
      let points = groups.map(\.point).sorted { $0.distance(to: middle) < $1.distance(to: middle) }.prefix(8)
      let block = TextBlock(
        typesetter.lines("(\(street))", TextStyle(size: 6.5, weight: .medium, isItalic: true), width: Self.widestName))
      if let label = points.firstResult(of: { self.place(block, around: $0, clearance: 4, upTo: .longLeader) }) {
        labels.append(label.declaring(street, as: .street, street: street))
      } else {
        let numbers = groups.flatMap(\.members).map(\.house.number).naturallySorted.listed()
        unplacedNames.append("\(street), the street of \(numbers) (\(scene.frame.region(of: middle)))")
      }
    }
  }

  /// One label by itself, in what room is left.
  func place(
    _ block: TextBlock, around point: Point, clearance: Double = 0, alwaysOnLeader: Bool = false,
    upTo last: LabelPlacer.Rank = .lastResort
  ) -> MapLabel? {
    let request = space.request(for: block, around: point, clearance: clearance, alwaysOnLeader: alwaysOnLeader)
    guard let candidate = LabelPlacer.Rank.allCases.prefix(last.rawValue + 1).firstResult(of: { request($0).next() })
    else { return nil }
    defer { space.add(candidate) }
    return MapLabel(block, at: candidate, in: space)
  }

  func add(_ label: MapLabel) { labels.append(label) }

  // MARK: What there is room for

  func placeArrows() {
    let lines = geos.merged(
      scene.roads.filter { $0.isOneWay && $0.kind > .notDriven }.map(\.points), keepingDirections: true)
    let reach = RoadSign.arrowLength / 2
    for line in lines.flatMap({ $0.clipped(to: scene.frame) }) {
      let length = line.length
      let count = max(1, (length / Self.arrowSpacing).whole)
      for part in 0..<count {
        let middle = length * (Double(part) + 0.5) / Double(count)
        for stop in [0, -10, 10, -20, 20, -30, 30].map({ middle + $0 })
        where stop > reach + 1 && stop + reach + 1 < length {
          let sign = RoadSign(center: line.point(at: stop), heading: line.heading(from: stop - reach, to: stop + reach))
          let box = OrientedBox(center: sign.center, axis: sign.heading, reach: Point(reach + 1.5, 1.8))
          guard space.isFree(box, of: .solid) else { continue }
          space.add(box, as: .symbol)
          arrows.append(sign)
          break
        }
      }
    }
  }

  func placeLandmarks(where isWanted: (MapFeature) -> Bool = { _ in true }) {
    var printed = Set(streets.map(\.name))
    let named = scene.features.filter { $0.name != nil && isWanted($0) }
    for feature in named.filter({ $0.parts[0].count == 1 }) + named.filter({ $0.parts[0].count > 1 }) {
      guard let name = feature.name, !printed.contains(name) else { continue }
      var found: [MapLabel] = []
      if feature.kind.strokes.isEmpty {
        let block = TextBlock(typesetter.lines(name, feature.kind.textStyle, width: Self.widestName))
        let point = feature.parts[0].count == 1 ? feature.parts[0][0] : feature.parts.interiorPoint
        if scene.frame.contains(point), let label = place(block, around: point, upTo: .beside) { found = [label] }
      } else {
        let lines = geos.merged(named.filter { $0.name == name && $0.kind == feature.kind }.flatMap(\.parts))
        found = LineNames(space: space, typesetter: typesetter).place(
          name, feature.kind.textStyle, along: lines, owner: LabelSpace.nobody, backing: { _ in Ink.paper },
          insists: false)
      }
      if !found.isEmpty || !feature.kind.strokes.isEmpty { printed.insert(name) }
      labels += found.map { $0.declaring(name, as: .landmark) }
    }
  }
}
