import BoltBase

extension Town {
  package struct Hydrant: Sendable {
    package let id: String
    let center: Point
    /// In gallons a minute.
    let flow: Int
    let isInService: Bool

    /// What differs from hydrant to hydrant, each by its own luck.
    private enum Trait: Int {
      case flow = 7
      case isInService = 8
    }

    // In meters.
    fileprivate static let clearanceFromLake = 14.0
    private static let pastCorner = 11.0
    private static let besideStreet = 8.5

    private static let leastFlow = 400, flowStep = 50, flowSteps = 28.0
    private static let chanceOutOfService = 0.06

    fileprivate init(on street: Road, at avenue: Road) {
      func luck(_ trait: Trait) -> Double { Town.luck(street.index, avenue.index, trait.rawValue) }
      let distance = street.meeting(with: avenue) + Self.pastCorner
      id = "H-\(street.index + 1)-\(avenue.index + 1)"
      center = street.point(at: distance) + street.direction(at: distance).normal * Self.besideStreet
      flow = Self.leastFlow + Int(luck(.flow) * Self.flowSteps) * Self.flowStep
      isInService = luck(.isInService) > Self.chanceOutOfService
    }
  }

  /// One at each crossing.
  package func hydrants(in area: Rect) -> [Hydrant] {
    let roads = roads(serving: area)
    let streets = roads.filter { !$0.isAvenue }
    let avenues = roads.filter(\.isAvenue)
    let all = streets.flatMap { street in avenues.map { Hydrant(on: street, at: $0) } }
    return all.filter { area.contains($0.center) && !Self.isIn(lake, $0.center, margin: Hydrant.clearanceFromLake) }
  }
}
