import BoltBase
import BoltPlaces

/// One end of a route or a hose lay, and where the road reaches it.
package struct Stop {
  package let title: String
  /// In the `RoadPlane`.
  package let point: Point
  package let curb: Curb
  /// Why that may not be the way in.
  package var doubt: String?
  /// Why it may not be the place that was meant.
  var doubtAboutPlace: String?

  /// In meters: how far a house may stand from its street where other roads are nearer, and at most.
  private static let usualReach = 300.0, longestDriveway = 1000.0

  /// A house is reached from its own street, and a crossing on the first that was named, which may be a bridge.
  package static func at(_ hit: Hit, in network: RoadNetwork) -> Result<Stop, BoltError> {
    guard let point = network.plane.point(of: hit) else {
      let subject = hit.sheet.nonEmpty ?? hit.title
      return .failure(BoltError(subject, "it has no place among the roads", "Export the sheets with georeferencing."))
    }
    return at(point, titled: hit.title, on: hit.ownStreet ?? hit.street, in: network).map { found in
      var stop = found
      stop.doubtAboutPlace =
        hit.doubt.map { "\(hit.title) is POSSIBLE ONLY: \($0)." } ?? hit.caveat.map { "\(hit.title): \($0)" }
      return stop
    }
  }

  package static func at(_ point: Point, titled title: String, on street: String?, in network: RoadNetwork)
    -> Result<Stop, BoltError>
  {
    func ownCurb(within meters: Double) -> Curb? {
      let named = street.flatMap { network.curb(of: point, within: meters, on: StreetName($0)) }
      return named.map { network.curb(of: point, runningOnFrom: $0) }
    }
    if let curb = ownCurb(within: usualReach) { return .success(Stop(title: title, point: point, curb: curb)) }
    if let curb = network.curb(of: point, within: usualReach) {
      let doubt = street.map { "No road near \(title) is known as \($0), so the nearest road stands in for it." }
      return .success(Stop(title: title, point: point, curb: curb, doubt: doubt))
    }
    if let curb = ownCurb(within: longestDriveway) { return .success(Stop(title: title, point: point, curb: curb)) }
    return .failure(BoltError(title, "no road that is known runs near it", "`bolt roads --image` shows them."))
  }
}
