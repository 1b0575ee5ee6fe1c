import BoltBase

/// Sets pins so that they cover no street's name, no house number and no other pin on the same spot.
package struct PinLayout {
  /// In steps to the right of its spot, and above it.
  package struct Offset: Equatable { package let right: Int, up: Int }

  private let streetNames: [Rect]
  private let house: Point?
  /// In units of the stage: a pin's width.
  private let step: Double

  /// `house` is the call's.
  package init(streetNames: [Rect], house: Point?, step: Double) {
    self.streetNames = streetNames
    self.house = house
    self.step = step
  }

  /// A pin at an address never stands on its spot, where the number is.
  package func offsets(of pins: [(point: Point, isAtAddress: Bool)]) -> [Offset] {
    var counts: [Point: Int] = [:]
    return pins.map { point, isAtAddress in
      let right = counts[point, default: 0]
      counts[point] = right + 1
      // A neighbor's pin must not stand on the call's house.
      let isBelowHouse = house.map { point.y > $0.y + step / 32 } ?? false
      let lifts = isAtAddress ? (isBelowHouse ? [-1, 1] : [1, -1]) : [0, 1, -1]
      let choices = lifts.map { Offset(right: right, up: $0) }
      return choices.first { !coversName(at: point, $0) } ?? choices[0]
    }
  }

  private func coversName(at point: Point, _ offset: Offset) -> Bool {
    streetNames.contains(
      where: Rect(around: point + Point(Double(offset.right), Double(-offset.up)) * step, side: step).touches)
  }
}
