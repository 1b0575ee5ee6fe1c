import BoltBase
import BoltPlaces

/// The streets that a message gives as crossing near its house. They confirm it, choose among several, or contradict it.
struct CrossStreets {

  let streets: [StreetChoice]
  /// False where the message only names them, so that they can speak for a house but not against it.
  let mustFit: Bool
  let gazetteer: Gazetteer

  /// In points: a corner house may stand this far beyond its corner.
  private static let slack = 40.0
  /// Of a block's length. Beyond its end on a straight street, one corner is farther than the other by all of it,
  /// while on a horseshoe both are far.
  private static let mostLopsided = 0.7
  /// In widths of the house's map; the second holds where another of the streets does not meet the house's at all.
  private static let farthestCorner = 1.5, farthestLoneCorner = 0.4

  func contradiction(of hit: Hit) -> String {
    "The cross streets do not fit: \(hit.title) is not by \(streets.map { $0.bestInWords }.listed()) on these maps."
  }

  func verdict(on house: HouseCandidate) -> CrossStreetFit {
    guard let name = house.hit.ownStreet ?? house.hit.street else { return .unknown }
    let own = StreetChoice(StreetName(name), in: gazetteer)
    let finder = CrossingFinder(gazetteer: gazetteer)
    let others = streets.filter { street in !street.best.contains { $0.key == own.best.first?.key } }
    let meetings = others.map { finder.meetings(own, $0.widened) }
    guard meetings.contains(where: { !$0.isEmpty }) else {
      return !others.isEmpty && ([own] + others).allSatisfy(finder.isTraced) ? .contradicted : .unknown
    }
    let center = house.hit.site
    let corners = meetings.compactMap { spots in
      spots.compactMap(house.page.point).least { $0.distance(to: center) }
    }.sorted { $0.distance(to: center) < $1.distance(to: center) }
    guard let nearer = corners.first?.distance(to: center) else { return .unknown }
    let isOneAstray = zip(others, meetings).contains { $1.isEmpty && finder.isTraced($0) }
    let isFar = nearer > (isOneAstray ? Self.farthestLoneCorner : Self.farthestCorner) * house.page.frame.width
    // Two streets that join at one corner say only that the house is near it.
    guard corners.count > 1, case let block = corners[0].distance(to: corners[1]), block > Self.slack else {
      return isFar ? .contradicted : .near
    }
    let farther = corners[1].distance(to: center)
    if farther <= block + Self.slack { return .between }
    return isFar || farther - nearer > Self.mostLopsided * block ? .contradicted : .near
  }
}
