import BoltBase
import BoltPlaces
import BoltRouting

/// Finds where two streets meet: at a junction of the network, or else where their lines cross, as at a bridge.
package struct CrossingFinder {
  let gazetteer: Gazetteer

  /// In points: a line that ends this near another meets it.
  private static let touching = 3.0
  /// In points: meetings this close are one crossing, as on the two halves of a divided road.
  private static let sameCrossing = 80.0
  /// The same in meters.
  private static let sameJunction = 60.0
  /// In points: the box that marks a crossing.
  private static let side = 20.0

  /// Dispatch leaves out directions, so a street of exactly the name that was asked for does not hide the others.
  func result(_ first: StreetChoice, _ second: StreetChoice, in town: AskedTown? = nil) -> SearchResult {
    let choices = [first.widened, second.widened]
    let isInDoubt = choices.contains { $0.quality == .doubtful }
    let pairs = pairs(choices[0], choices[1])
    var found = pairs.flatMap { one, other in
      meetings(of: one, and: other).map { OnPage(Self.hit(one, other, at: $0.item, on: $0.page), on: $0.page) }
    }
    found.sort { $0.page.ownership(of: $0.item.rect.center) < $1.page.ownership(of: $1.item.rect.center) }
    var result = SearchResult(hits: found.map { $0.item })
    result.hits = town?.narrowing(result.hits) ?? result.hits
    guard let best = result.hits.first else {
      let network = gazetteer.centerlines
      let junctions = pairs.flatMap { network?.junctions(of: $0, and: $1) ?? [] }.compactMap {
        network?.plane.place(of: $0)
      }
      let title = "\(first.bestInWords) & \(second.bestInWords)"
      if let place = junctions.first, let beyond = BookEdge(gazetteer: gazetteer).result(title, at: place) {
        return beyond
      }
      return SearchResult(
        message: "\(first.bestInWords) and \(second.bestInWords) do not meet on these maps.")
    }
    // A street may change its name at the crossing.
    let rivals = result.hits.filter { $0.text != best.text && !SearchResult.isSamePlace($0, as: best) }
    if !rivals.isEmpty {
      result.message = "The crossing could be \(([best] + rivals).map { $0.text }.distinct.listed(or: true))."
    } else if isInDoubt {
      result.message = "\(best.text) may not be the crossing that was asked for."
    } else {
      for index in result.hits.indices { result.hits[index].certainty = .likely }
    }
    // Each sheet shows it once.
    result.hits = result.hits.reduce(into: []) { kept, hit in
      if !kept.contains(where: { $0.isOnSamePage(as: hit) && SearchResult.isSamePlace($0, as: hit) }) {
        kept.append(hit)
      }
    }
    return result
  }

  /// On each sheet that shows them.
  func meetings(_ first: StreetChoice, _ second: StreetChoice) -> [OnPage<Point>] {
    pairs(first, second).flatMap { meetings(of: $0, and: $1) }
  }

  func meet(_ first: StreetChoice, _ second: StreetChoice) -> Bool { !meetings(first.widened, second.widened).isEmpty }

  /// Whether the street's line is known, so that it can be said not to meet another.
  func isTraced(_ choice: StreetChoice) -> Bool {
    let isDrawn = choice.bestOnMaps.flatMap(gazetteer.pageStreets).contains { !$0.item.lines.isEmpty }
    return isDrawn || !choice.bestInCenterlines.isEmpty
  }

  /// By the centerlines' names if they have both streets.
  private func pairs(_ first: StreetChoice, _ second: StreetChoice) -> [(StreetName, StreetName)] {
    func pairs(_ ones: [StreetName], _ others: [StreetName]) -> [(StreetName, StreetName)] {
      ones.flatMap { one in others.filter { $0.key != one.key }.map { (one, $0) } }
    }
    return pairs(first.bestInCenterlines, second.bestInCenterlines).nonEmpty ?? pairs(first.best, second.best)
  }

  private func meetings(of first: StreetName, and second: StreetName) -> [OnPage<Point>] {
    gazetteer.meetings.value(for: first.key + "&" + second.key) {
      junctions(of: first, and: second).nonEmpty ?? crossings(of: first, and: second)
    }
  }

  private func junctions(of first: StreetName, and second: StreetName) -> [OnPage<Point>] {
    guard let network = gazetteer.roads else { return [] }
    var points: [Point] = []
    for point in network.junctions(of: first, and: second) {
      if !points.contains(where: { $0.distance(to: point) < Self.sameJunction }) { points.append(point) }
    }
    return points.flatMap { network.spots(showing: $0) }
  }

  private static func hit(_ first: StreetName, _ second: StreetName, at point: Point, on page: MapPage) -> Hit {
    var hit = page.hit("\(first.text) & \(second.text)", at: Rect(around: point, side: side), .possible)
    hit.kind = .crossing
    hit.ownStreet = first.text
    return hit
  }

  private func crossings(of first: StreetName, and second: StreetName) -> [OnPage<Point>] {
    let others = gazetteer.pageStreets(of: second)
    return gazetteer.pageStreets(of: first).flatMap { own -> [OnPage<Point>] in
      let page = own.page
      guard let other = others.first(where: { $0.page.isSame(as: page) }) else { return [] }
      return Self.meetings(own.item.lines, other.item.lines).filter(page.shows).map { OnPage($0, on: page) }
    }
  }

  /// Where lines cross, or one ends at the other.
  package static func meetings(_ first: [[Point]], _ second: [[Point]]) -> [Point] {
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
