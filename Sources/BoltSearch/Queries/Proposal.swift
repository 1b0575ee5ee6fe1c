import BoltBase
import BoltPlaces

/// A place that some words of a query may mean, with the evidence for and against it.
final class Proposal {
  /// So far from a corner.
  struct Offset {
    /// It is measured along the first street, or where the query does not say, along either.
    let mayFollowEither: Bool
    let direction: Direction?
    let meters: Double?
    /// "210 ft north of".
    let words: String
  }

  enum Kind {
    /// With a `HouseNumber` key.
    case address(String)
    case block(ClosedRange<Int>)
    /// It sounds like an address or a crossing, but the binder has no such street.
    case unknownStreet(number: String?, StreetName)
    case crossing
    /// On the first street, between the other two.
    case between
    case offset(Offset)
  }

  let kind: Kind
  let streets: [StreetMention]
  let range: Range<Int>
  var evidence: [Evidence]
  var unit: String?

  init(_ kind: Kind, on streets: [StreetMention], range: Range<Int>, unit: String? = nil, evidence: [Evidence]) {
    self.kind = kind
    self.streets = streets
    self.range = range
    self.unit = unit
    self.evidence = evidence
  }

  var score: Int { evidence.reduce(0) { $0 + $1.weight } }
  func has(_ kind: Evidence) -> Bool { evidence.contains(kind) }
  var hasDoubt: Bool { evidence.contains { $0.isDoubt } }
  var isProbable: Bool { score >= Evidence.probable }
  var isCorner: Bool { streets.count > 1 }
  var isLabeled: Bool { has(.addressLabel) }

  var title: String {
    let names = streets.map { $0.choice.bestInWords }
    return switch kind {
    case .address(let number): "\(number.uppercased()) \(names[0])"
    case .unknownStreet(let number, let name): ((number.map { $0 + " " } ?? "") + name.text).uppercased()
    case .block(let numbers): "\(numbers.lowerBound) block of \(names[0])"
    case .crossing: "\(names[0]) & \(names[1])"
    case .between: "\(names[0]) between \(names[1]) and \(names[2])"
    case .offset(let offset): "\(offset.words) \(names[0]) & \(names[1])"
    }
  }
}
