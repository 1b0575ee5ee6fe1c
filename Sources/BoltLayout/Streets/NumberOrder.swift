import BoltBase
import BoltPlaces

/// Whether the numbers along a page's streets run as houses do: odd and even apart, or up one side and down the other.
/// Lots, heights and hydrants are numbered in other ways.
struct NumberOrder {
  enum Finding {
    case inOrder, outOfOrder, untold
    /// Odd or even as its one neighbor asks, though far from that one's number, as on a country road.
    case inStep
  }

  /// A number beside its street.
  struct Entry {
    let key: String
    let value: Int
    let center: Point
    let style: Int
    let street: StreetName
    /// From the street to the number, and the street's direction there.
    let offset: Point, tangent: Point
  }

  /// Of one street.
  private let entries: [Entry]
  private let run: StreetRun<Entry>

  /// The cosine of the widest bend, about 45°, across which sides of a street can be compared.
  private static let sameHeading = 0.7
  /// Two houses side by side differ by no more than this, or than this share of their numbers.
  private static let longestStep = 12, longestShare = 0.1
  /// A street that counts by one starts no higher.
  private static let highestStart = 3
  private static let fewestToCountByOne = 5

  private init(entries: [Entry]) {
    self.entries = entries
    run = StreetRun(entries, center: \.center)
  }

  /// One for each entry.
  static func findings(for entries: [Entry]) -> [Finding] {
    var findings = entries.map { _ in Finding.untold }
    for street in Dictionary(grouping: entries.indices, by: { entries[$0].street.key }).values {
      let all = NumberOrder(entries: street.map { entries[$0] })
      for own in Dictionary(grouping: street, by: { entries[$0].style }).values {
        // A house whose number is lettered apart is still between its neighbors.
        let order = own.count > 2 ? NumberOrder(entries: own.map { entries[$0] }) : all
        let countsByOne = order.runsUpAndDown
        for index in own { findings[index] = order.finding(for: entries[index], countsByOne: countsByOne) }
      }
    }
    return findings
  }

  private func finding(for entry: Entry, countsByOne: Bool) -> Finding {
    let entries = run.neighbors(of: entry.center)
    func nearest(_ isWanted: (Entry) -> Bool) -> Entry? {
      entries.indices.filter { abs(entries[$0].tangent.dot(entry.tangent)) > Self.sameHeading && isWanted(entries[$0]) }
        .least { entries[$0].center.distance(to: entry.center) }.map { entries[$0] }
    }
    let beside = [1.0, -1].compactMap { way in
      nearest { $0.offset.dot(entry.offset) > 0 && ($0.center - entry.center).dot(entry.tangent) * way > 0 }
    }
    let across = nearest { $0.offset.dot(entry.offset) < 0 }
    let steps = beside.map { $0.value - entry.value }
    let isBetween = steps.count < 2 || steps[0] * steps[1] <= 0
    guard isBetween, !beside.contains(where: { $0.key == entry.key }) else { return .outOfOrder }
    if countsByOne, !steps.isEmpty { return .inOrder }
    guard steps.allSatisfy({ $0.isMultiple(of: 2) }) else {
      // Around a square, the houses of much of Europe count by one.
      return entry.street.putsNumberLast ? .untold : .outOfOrder
    }
    if let across, (across.value - entry.value).isMultiple(of: 2) { return .outOfOrder }
    // Tax lots count by hundreds, and heights by tens.
    let others = beside + [across].compactMap { $0 }
    guard !others.allSatisfy({ ($0.value - entry.value).isMultiple(of: 10) }) else { return .untold }
    let reach = max(Self.longestStep, (Self.longestShare * Double(entry.value)).whole)
    return steps.count == 2 || others.contains { abs($0.value - entry.value) <= reach } ? .inOrder : .inStep
  }

  /// Lots count around a block, so the two sides of a street repeat their numbers, or do not go on from each other.
  private var runsUpAndDown: Bool {
    let ordered = entries.distinct(by: \.value).sorted { $0.value < $1.value }
    guard ordered.count >= Self.fewestToCountByOne, Set(entries.map(\.key)).count * 10 >= entries.count * 9,
      ordered[0].value <= Self.highestStart || ordered[0].street.putsNumberLast
    else { return false }
    // Whoever walks from each number to the next then has the street on one hand all the way, and crosses it once.
    let pairs = Array(zip(ordered, ordered.dropFirst()))
    let crossings = pairs.count { $0.offset.unit.dot($1.offset.unit) < -Self.sameHeading }
    let hands = pairs.filter { $0.offset.dot($1.offset) > 0 }.map { ($1.center - $0.center).cross($0.offset) > 0 }
    let usual = hands.tally.values.max() ?? 0
    let hasBothSides = entries.contains { $0.offset.unit.dot(ordered[0].offset.unit) < -Self.sameHeading }
    return hasBothSides && crossings <= 1 + pairs.count / 10 && usual * 10 >= hands.count * 8
  }
}
