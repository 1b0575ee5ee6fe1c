/// Finds where two streets meet: at a junction of the network, or else where their lines cross, as at a bridge.
struct CrossingFinder {
  let gazetteer: Gazetteer

  /// In points: a line that ends this near another meets it.
  private static let touching = 3.0
  /// In points: meetings this close are one crossing, as on the two halves of a divided road.
  private static let sameCrossing = 80.0
  /// The same in meters.
  private static let sameJunction = 60.0
  /// In points: the box that marks a crossing.
  private static let side = 20.0

  func result(_ first: StreetChoice, _ second: StreetChoice) -> SearchResult {
    var found = Self.pairs(onRoads(first), onRoads(second)).flatMap { junctions(of: $0, and: $1) }
    if found.isEmpty { found = Self.pairs(first.best, second.best).flatMap { crossings(of: $0, and: $1) } }
    found.sort { $0.page.ownership(of: $0.item.rect.center) < $1.page.ownership(of: $1.item.rect.center) }
    guard !found.isEmpty else {
      return SearchResult(message: "\(first.bestInWords) and \(second.bestInWords) do not meet on these maps.")
    }
    var result = SearchResult(hits: found.map { $0.item })
    let meant = result.hits.map { $0.text }.distinct
    if meant.count > 1 {
      result.message = "The crossing could be \(meant.listed(or: true))."
    } else if first.quality != .doubtful, second.quality != .doubtful {
      for index in result.hits.indices { result.hits[index].certainty = .likely }
    }
    return result
  }

  private static func pairs(_ first: [StreetName], _ second: [StreetName]) -> [(StreetName, StreetName)] {
    first.flatMap { one in second.filter { $0.key != one.key }.map { (one, $0) } }
  }

  private func onRoads(_ choice: StreetChoice) -> [StreetName] {
    gazetteer.centerlines == nil ? choice.best : choice.bestInCenterlines
  }

  private func junctions(of first: StreetName, and second: StreetName) -> [OnPage<Hit>] {
    guard let network = gazetteer.roads else { return [] }
    var points: [Point] = []
    for point in network.junctions(of: first, and: second) {
      if !points.contains(where: { $0.distance(to: point) < Self.sameJunction }) { points.append(point) }
    }
    return points.flatMap { network.plane.spots(showing: $0, in: gazetteer) }.map {
      Self.hit(first, second, at: $0.item, on: $0.page)
    }
  }

  private static func hit(_ first: StreetName, _ second: StreetName, at point: Point, on page: MapPage) -> OnPage<Hit> {
    var hit = page.hit("\(first.text) & \(second.text)", at: Rect(around: point, side: side), .possible)
    hit.kind = .crossing
    hit.ownStreet = first.text
    return OnPage(hit, on: page)
  }

  private func crossings(of first: StreetName, and second: StreetName) -> [OnPage<Hit>] {
    let others = gazetteer.pageStreets(of: second)
    return gazetteer.pageStreets(of: first).flatMap { own -> [OnPage<Hit>] in
      let page = own.page
      guard let other = others.first(where: { $0.page.isSame(as: page) }) else { return [] }
      return Self.meetings(own.item.lines, other.item.lines).filter(page.shows).map {
        Self.hit(first, second, at: $0, on: page)
      }
    }
  }

  /// Where lines cross, or one ends at the other.
  static func meetings(_ first: [[Point]], _ second: [[Point]]) -> [Point] {
    func segments(_ lines: [[Point]]) -> [(Point, Point)] { lines.flatMap { zip($0, $0.dropFirst()) } }
    func end(of ends: [Point], touching from: Point, _ to: Point) -> Point? {
      ends.first { $0.distance(to: $0.nearest(onSegmentFrom: from, to: to)) < touching }
    }
    let others = segments(second)
    var points: [Point] = []
    for (a, b) in segments(first) {
      for (c, d) in others {
        let meeting = crossing(a, b, c, d) ?? end(of: [a, b], touching: c, d) ?? end(of: [c, d], touching: a, b)
        guard let meeting, !points.contains(where: { $0.distance(to: meeting) < sameCrossing }) else { continue }
        points.append(meeting)
      }
    }
    return points
  }
}
