import BoltBase
import BoltPlaces

/// Words of a query that give a place.
final class PlaceMention {
  /// One way to read an address.
  struct Interpretation {
    /// A `HouseNumber` key.
    let number: String
    var street: StreetMention
  }

  /// So far from a corner.
  struct Offset {
    /// It is measured along the first, or where the query does not say, along either.
    let streets: (StreetMention, StreetMention)
    let mayFollowEither: Bool
    let direction: Direction?
    let meters: Double?
    /// "210 ft north of".
    let words: String
  }

  enum Kind {
    /// The best reading first.
    case address([Interpretation])
    /// It sounds like an address or a crossing, but the binder has no such street.
    case unknownStreet(number: String?, StreetName)
    case block(ClosedRange<Int>, StreetMention)
    case between(StreetMention, StreetMention, StreetMention)
    case crossing(StreetMention, StreetMention)
    case offset(Offset)
  }

  /// How sure it is that the words give a place at all. Of two that share a word, the firmer stands.
  enum Strength: Comparable { case firm, strained, weak }

  let kind: Kind
  let range: Range<Int>
  let strength: Strength

  init(kind: Kind, range: Range<Int>, strength: Strength = .firm) {
    self.kind = kind
    self.range = range
    self.strength = strength
  }

  var hasNumber: Bool {
    switch kind {
    case .address, .block: true
    case .unknownStreet, .between, .crossing, .offset: false
    }
  }

  /// Beside another place. A weak one is more likely a count and some word, unless its number is too long for that.
  var isWorthNaming: Bool {
    guard strength == .weak, case .address(let interpretations) = kind else { return strength != .weak }
    return interpretations[0].street.isFullName && interpretations[0].number.utf8.count > PlaceMention.longestCount
  }

  var title: String {
    switch kind {
    case .address(let interpretations):
      "\(interpretations[0].number.uppercased()) \(interpretations[0].street.choice.bestInWords)"
    case .unknownStreet(let number, let name): ((number.map { $0 + " " } ?? "") + name.text).uppercased()
    case .block(let numbers, let street): "\(numbers.lowerBound) block of \(street.choice.bestInWords)"
    case .between(let street, let from, let to):
      "\(street.choice.bestInWords) between \(from.choice.bestInWords) and \(to.choice.bestInWords)"
    case .crossing(let first, let second): Self.corner(first, second)
    case .offset(let offset): "\(offset.words) \(Self.corner(offset.streets.0, offset.streets.1))"
    }
  }

  private static func corner(_ first: StreetMention, _ second: StreetMention) -> String {
    "\(first.choice.bestInWords) & \(second.choice.bestInWords)"
  }
}

extension PlaceMention {
  /// In digits: an engine, an age or a priority has no more.
  static let longestCount = 2
}
