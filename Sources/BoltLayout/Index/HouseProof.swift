import BoltBase
import BoltPlaces
import BoltSearch

/// Which of a book's numbers have earned being taken for houses. No other is ever more than possible.
package struct HouseProof {
  package let evidence: [HouseEvidence]
  /// What bolt.ini says.
  package let setting: Bool?
  /// The styles that run in order, and those others that the address points agree with.
  private let ordered: Set<Int>, agreed: Set<Int>

  /// Among many styles, a few numbers are in order by chance.
  private static let fewestInOrder = 3, fewestAmongManyStyles = 8, manyStyles = 4
  private static let fewestInStep = 12, fewestForBothSides = 24
  private static let fewestAgreeing = 3

  /// `points` gives the address points with a number, if there are any.
  package init(_ evidence: [HouseEvidence], setting: Bool?, points: ((String) -> [KeyedPoint])?) {
    self.evidence = evidence
    self.setting = setting
    let fewest = evidence.count >= Self.manyStyles ? Self.fewestAmongManyStyles : Self.fewestInOrder
    // Contours may count by two, but a town has odd houses as well as even ones.
    let mixed = evidence.filter { $0.count < Self.fewestForBothSides || (1..<$0.count).contains($0.oddCount) }
    let mostlyInOrder = mixed.filter { $0.inOrder > $0.outOfOrder && $0.inOrder * 8 >= $0.count }
    // Half of any numbers are in step by chance, so that takes more of them, and hardly an exception.
    let mostlyInStep = mixed.filter {
      $0.inOrder + $0.inStep >= max(Self.fewestInStep, 6 * $0.outOfOrder, $0.count / 4)
    }
    let proven = mostlyInOrder.filter { $0.inOrder >= fewest } + mostlyInStep
    // Beside those, a rare style needs only to fit in.
    let rare = proven.isEmpty ? [] : mostlyInOrder.filter { $0.inOrder * 2 >= $0.count }
    let ordered = Set((proven + rare + evidence.filter(\.isDeclared)).map(\.style))
    self.ordered = ordered
    guard let points, setting == nil else {
      agreed = []
      return
    }
    let agreeing = evidence.filter { style in
      guard !ordered.contains(style.style), style.samples.count >= Self.fewestAgreeing else { return false }
      let count = style.samples.count { sample in
        points(sample.key).contains { $0.point.place.meters(to: sample.place) < AddressPoint.labelReach }
      }
      return count >= Self.fewestAgreeing && count * 2 > style.samples.count
    }
    agreed = Set(agreeing.map(\.style))
  }

  /// The styles that are taken for houses'.
  package var houses: [HouseEvidence] { evidence.filter { isOfHouses($0.style) } }
  package var restsOnPoints: Bool { !agreed.isEmpty }

  private func isOfHouses(_ style: Int) -> Bool { setting ?? (ordered.contains(style) || agreed.contains(style)) }

  package func judged(_ label: NumberLabel) -> NumberLabel {
    guard !isOfHouses(label.style) else { return label }
    var doubted = label
    doubted.street = nil
    doubted.mayBeNoHouse = true
    return doubted
  }

  package func judged(_ street: PageStreet) -> PageStreet {
    var kept = street
    kept.numbers = zip(street.numbers, street.numberStyles).filter { isOfHouses($1) }.map(\.0).distinct
    kept.numberStyles = []
    return kept
  }
}
