import BoltBase
import BoltPlaces

/// A floor of a building, as people write one: 2, 2nd, Floor 2, G or B1.
package struct Floor: Equatable {
  /// Nil for the ground floor and for any other name, since countries count from different floors.
  private let number: Int?
  private let name: String

  package init(_ text: String) {
    let words = text.plainWords.filter { !["floor", "level", "fl", "story"].contains($0) }.joined()
    let isBelow = text.trimmed.hasPrefix("-") || words.hasPrefix("b")
    let digits = String(utf8: words.utf8.filter { $0.isDigit })
    let letters = String(utf8: words.utf8.filter { !$0.isDigit })
    let isCounted = ["", "st", "nd", "rd", "th", "b", "basement", "f", "l"].contains(letters)
    number =
      isCounted
      ? (Int16(digits).map { Int($0) } ?? (isBelow && digits.isEmpty ? 1 : nil)).map { isBelow ? -$0 : $0 } : nil
    name = number.map { String($0) } ?? (words == "ground" ? "g" : words)
  }

  /// One, where that cannot be counted.
  func flights(to other: Floor?) -> Int {
    guard other != self else { return 0 }
    return number.flatMap { own in other?.number.map { abs($0 - own) } } ?? 1
  }
}

extension MarkMap {
  /// In meters: farther off, the same floor is likely another building's.
  private static let widestBuilding = 100.0
  /// In meters of level walking.
  private static let flightOfStairs = 20.0

  /// Those on this floor come first, and for the others the stairs count too.
  package func nearest(_ kind: String, to hit: Hit, onFloor floor: Floor, limit: Int) -> NearestMarks {
    func flights(_ mark: Mark) -> Int { floor.flights(to: mark[field: MarkField.floor].map { Floor($0) }) }
    func rank(_ found: Measured) -> (Int, Double) {
      let isHere = flights(found.mark) == 0 && found.offset.length <= Self.widestBuilding
      return (isHere ? 0 : 1, found.offset.length + Double(flights(found.mark)) * Self.flightOfStairs)
    }
    let ranked = measure(kind, within: .infinity, of: hit).sorted { rank($0) < rank($1) }
    var nearest = NearestMarks()
    for found in ranked where nearest.usable.count < limit {
      if found.mark.isAvailable(at: now) {
        nearest.usable.append(nearby(found))
      } else {
        nearest.passedOver.append(nearby(found))
      }
    }
    return nearest
  }
}
