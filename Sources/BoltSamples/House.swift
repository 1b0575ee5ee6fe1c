import BoltBase

extension Town {
  package struct House: Sendable {
    package let number: Int
    package let street: String
    package let center: Point
    /// Toward the street.
    let facing: Point
    let outline: [Point]
    /// A GIS drops a few labels, which gives `audit` something to find.
    package let isLabeled: Bool
  }

  /// What differs from house to house, each by its own luck.
  private enum Trait: Int { case setback, width, depth, isBuilt, hasWing, isLabeled }

  private enum Chance {
    static let ofEmptyLot = 0.05
    static let ofNoWing = 0.5
    static let ofNoLabel = 0.006
  }

  /// In meters.
  private enum Clearance {
    static let fromLake = 34.0
    static let fromPark = 12.0
    static let fromCornerOnStreet = 15.0
    /// Houses on an avenue fill the middle of the block, between the back yards of those on the streets.
    static let fromCornerOnAvenue = 46.0
  }

  private static let lotsOnAvenue = 2
  private static let numbersPerBlock = 100
  /// How much the number rises from one house to the next on its side.
  private static let numberStepOnStreet = 4, numberStepOnAvenue = 20

  // In half widths along the road, and half depths away from it.
  private static let front = [Point(-1, -1), Point(1, -1)]
  private static let plainBack = [Point(1, 1), Point(-1, 1)]
  private static let backWithWing = [Point(1, 1.35), Point(0.1, 1.35), Point(0.1, 1), Point(-1, 1)]

  func houses(in area: Rect) -> [House] {
    let roads = roads(serving: area)
    let all = roads.flatMap { road in roads.filter(road.crosses).flatMap { houses(on: road, inBlockAfter: $0) } }
    return all.filter { area.contains($0.center) }
  }

  private func houses(on road: Road, inBlockAfter crossRoad: Road) -> [House] {
    let inset = road.isAvenue ? Clearance.fromCornerOnAvenue : Clearance.fromCornerOnStreet
    let lots = road.isAvenue ? Self.lotsOnAvenue : Int((Self.block.x - 2 * inset) / frontage)
    let start = road.meeting(with: crossRoad)
    let end = road.meeting(with: crossRoad.next)
    let lotWidth = (end - start - 2 * inset) / Double(lots)
    let firstNumber = (crossRoad.index + 1) * Self.numbersPerBlock + 2
    let numberStep = road.isAvenue ? Self.numberStepOnAvenue : Self.numberStepOnStreet
    return (0..<lots).flatMap { lot in
      let distance = start + inset + lotWidth * (Double(lot) + 0.5)
      let even = firstNumber + lot * numberStep
      return [even, even + 1].compactMap { house(on: road, at: distance, number: $0, lotWidth: lotWidth) }
    }
  }

  /// Nil for an empty lot.
  private func house(on road: Road, at distance: Double, number: Int, lotWidth: Double) -> House? {
    func luck(_ trait: Trait) -> Double { Self.luck(road.index, road.isAvenue ? 1 : 0, number, trait.rawValue) }
    func meters(_ trait: Trait, from least: Double, to most: Double) -> Double { least + (most - least) * luck(trait) }
    let along = road.direction(at: distance)
    let away = along.normal * (number.isMultiple(of: 2) ? 1 : -1)
    let center = road.point(at: distance) + away * meters(.setback, from: 21, to: 24)
    guard luck(.isBuilt) > Chance.ofEmptyLot, canBuild(at: center) else { return nil }

    let mostHalfWidth = lotWidth * 0.36
    let halfWidth = min(mostHalfWidth, meters(.width, from: 5.5, to: 7.5))
    let halfDepth = meters(.depth, from: 7.5, to: 10)
    let back = luck(.hasWing) < Chance.ofNoWing ? Self.plainBack : Self.backWithWing
    let outline = (Self.front + back).map { center + along * ($0.x * halfWidth) + away * ($0.y * halfDepth) }
    return House(
      number: number, street: road.name, center: center, facing: away * -1, outline: outline,
      isLabeled: luck(.isLabeled) > Chance.ofNoLabel)
  }

  private func canBuild(at point: Point) -> Bool {
    !Self.isIn(lake, point, margin: Clearance.fromLake) && !Self.isIn(park, point, margin: Clearance.fromPark)
  }
}
