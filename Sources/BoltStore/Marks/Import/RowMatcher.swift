import BoltBase
import BoltMarks

/// Tells which rows of a table are marks that the binder already has.
///
/// The place comes before the number: rows get renumbered and two districts both count from 1, but a hydrant stays put.
struct RowMatcher {
  private struct Pair {
    let row: Int
    let mark: Int
    let meters: Double
  }

  /// For each row, its mark's position among the known ones.
  private(set) var matches: [Int?]
  /// Pairs that only their number ties together, over more than a resurvey would explain.
  private(set) var moves: [(row: Int, meters: Double)] = []
  /// Rows that were taken for new, though a mark elsewhere that the table lacks has their number.
  private(set) var namesakes: [Int] = []

  private let rows: [MarkRow]
  private let marks: [Mark]
  private let kind: String
  private let rowKeys: [String?]
  private let markKeys: [String?]
  private var isTaken: [Bool]

  /// In meters. Two places this near, beyond their rounding, are one.
  private static let samePlace = 2.0
  /// In meters: a new survey moves a hydrant this far. It may be farther in the same list, and farthest under its number.
  private static let resurveyed = 8.0, resurveyedInList = 25.0, resurveyedByNumber = 50.0
  /// In meters: that of three decimals. A place rounded further tells nothing.
  private static let mostRounding = 80.0
  /// In degrees, about 50 m.
  private static let bucketSide = 5e-4

  /// `trustsNumbers` lets a number move its mark any distance.
  init(rows: [MarkRow], marks: [Mark], kind: String, trustsNumbers: Bool) {
    self.rows = rows
    self.marks = marks
    self.kind = kind
    matches = rows.map { _ in nil }
    isTaken = marks.map { _ in false }
    rowKeys = marks.isEmpty ? [] : rows.map { $0.change.ref.map(AssetNumber.key) }
    markKeys = marks.map { (AssetNumber.ofReleaseOne($0) ?? $0.ref).map(AssetNumber.key) }
    guard !marks.isEmpty else { return }

    let positions = Dictionary(zip(marks.map(\.id), 0...)) { first, _ in first }
    take(
      rows.indices.compactMap { row in
        rows[row].exportedID.flatMap { positions[$0] }.map { Pair(row: row, mark: $0, meters: 0) }
      })
    let agreeing = take(pairsByNumber().filter { $0.meters <= Self.samePlace + rounding($0) })
    if trustsNumbers || kind == MarkKind.vehicle { take(pairsByNumber()) }
    let renumbered = matchByPlace().count { hasOtherNumber($0) }
    // One renumbered row in twenty means that the numbers count rows.
    if renumbered * 20 <= agreeing.count { matchByNumber(agreeingCount: agreeing.count) }
    if kind == MarkKind.hydrant { matchResurveyed() }
    namesakes = pairsByNumber().map(\.row).distinct
  }

  /// The lists that this table goes on with. Nil stands for all that release 1.0 imported.
  var lists: Set<String?> { Set(matches.compactMap { $0.flatMap { marks[$0].origin } }.map(\.list)) }

  /// The marks of those lists that no row is.
  var missing: [Mark] {
    let lists = lists
    return zip(marks, isTaken).filter { mark, isTaken in
      !isTaken && !mark.isRemoved && mark.origin.map { lists.contains($0.list) } == true
    }.map(\.0)
  }

  // MARK: Steps

  private mutating func matchByPlace() -> [Pair] {
    let near = pairsByPlace(within: Self.samePlace)
    if kind == MarkKind.hydrant { return take(near) }
    // One building may hold several hazards, and a crew's own note is never a table's row.
    let imported = near.filter { marks[$0.mark].origin != nil }
    let sameText = imported.filter { pair in
      let mayBeRenumbered = !hasOtherNumber(pair) || !isDistinctive(pair)
      return mayBeRenumbered && rows[pair.row].change.text?.nonEmpty == marks[pair.mark].text
    }
    return take(sameText) + take(imported.filter { !hasOtherNumber($0) })
  }

  private mutating func matchByNumber(agreeingCount: Int) {
    let pairs = pairsByNumber()
    func isNear(_ pair: Pair) -> Bool {
      pair.meters <= rounding(pair) + (isDistinctive(pair) ? Self.resurveyedByNumber : Self.resurveyedInList)
    }
    let farCount = pairs.count { !isNear($0) }
    let isSameList = agreeingCount + pairs.count(where: isNear) > farCount
    func isSameThing(_ pair: Pair) -> Bool {
      guard isDistinctive(pair) else { return false }
      // With a row or two there is nothing else to go by.
      if kind == MarkKind.hydrant { return pairs.count <= 2 }
      // Another list's hazard must not take this one's place.
      let isWarning = MarkKind.warnings.contains(kind)
      return !isWarning || rows[pair.row].change.text ?? "" == marks[pair.mark].text
    }
    moves = take(pairs.filter { isSameList || isSameThing($0) }).filter { $0.meters > Self.resurveyed + rounding($0) }
      .map { ($0.row, $0.meters) }
  }

  private func isDistinctive(_ pair: Pair) -> Bool { rowKeys[pair.row].map(AssetNumber.isDistinctive) ?? false }

  private mutating func matchResurveyed() {
    let lists = lists
    let pairs = pairsByPlace(within: Self.resurveyedInList).filter { pair in
      let isOfList = marks[pair.mark].origin.map { lists.contains($0.list) } ?? false
      return isOfList || (!hasOtherNumber(pair) && pair.meters <= Self.resurveyed + rounding(pair))
    }
    take(pairs)
  }

  // MARK: Pairs

  /// The nearest first, each row and mark once. Returns those that it took.
  @discardableResult private mutating func take(_ pairs: [Pair]) -> [Pair] {
    pairs.sorted { $0.meters < $1.meters }.filter { pair in
      guard matches[pair.row] == nil, !isTaken[pair.mark] else { return false }
      matches[pair.row] = pair.mark
      isTaken[pair.mark] = true
      return true
    }
  }

  private var freeRows: [Int] { rows.indices.filter { matches[$0] == nil } }
  private var freeMarks: [Int] { marks.indices.filter { !isTaken[$0] } }

  private func pairsByNumber() -> [Pair] {
    let byKey = Dictionary(grouping: freeMarks) { markKeys[$0] }
    return freeRows.filter { rowKeys[$0] != nil }.flatMap { row in (byKey[rowKeys[row]] ?? []).map { pair(row, $0) } }
  }

  private func pairsByPlace(within meters: Double) -> [Pair] {
    var grid = SpatialGrid(side: Self.bucketSide)
    for mark in freeMarks {
      for place in places(of: mark) { grid.insert(mark, at: place.area(within: Self.rounding(of: place))) }
    }
    return freeRows.flatMap { row in
      let area = rows[row].ground.area(within: meters + Self.rounding(of: rows[row].ground))
      return grid.items(near: area).map { pair(row, $0) }.filter { $0.meters <= meters + rounding($0) }
    }
  }

  private func pair(_ row: Int, _ mark: Int) -> Pair {
    Pair(row: row, mark: mark, meters: places(of: mark).map(rows[row].ground.meters).min() ?? .infinity)
  }

  /// Where the table last had it, and where a crew may have moved it.
  private func places(of mark: Int) -> [LonLat] {
    [marks[mark].origin?.ground, marks[mark].place.ground].compactMap { $0 }
  }

  private func rounding(_ pair: Pair) -> Double {
    (places(of: pair.mark) + [rows[pair.row].ground]).map(Self.rounding).max() ?? 0
  }

  private static func rounding(of place: LonLat) -> Double { min(mostRounding, place.roundingError) }

  private func hasOtherNumber(_ pair: Pair) -> Bool {
    guard let own = rowKeys[pair.row], let known = markKeys[pair.mark] else { return false }
    return own != known
  }
}
