import BoltBase

/// Checks places given by names against positions given by geometry. The largest group of cells that agree with
/// one another is taken to be right, so that a few wrong ones cannot bend the fit.
package struct GridFit: Sendable {
  package struct Member: Sendable {
    package let place: GridPlace
    let center: Point

    package init(place: GridPlace, center: Point) {
      self.place = place
      self.center = center
    }
  }

  private let members: [Member]
  private let membersAt: [GridPlace: [Int]]
  /// From a step in the geometry's plane to columns and rows.
  private var toCells = Transform()
  private var agreeing: [Int] = []
  /// Positions in the given members.
  private(set) var outliers = Set<Int>()

  /// In cells: how far from its named place a member may lie, and how much more for each cell of distance.
  private static let tolerance = 0.35
  private static let drift = 0.02
  /// With more members than this, each is compared only with those named within `nearbySteps` of it.
  private static let mostToCompareAll = 25
  private static let nearbySteps = -2...2
  /// The cosine of the widest angle between an axis and a step along it, about 26°.
  private static let alongAxis = 0.9
  /// As a share of a cell's extent.
  private static let shortestStep = 0.2

  /// `size` is a cell's extent, used along an axis on which no two cells are neighbors.
  package init(_ members: [Member], size: Point) {
    self.members = members
    membersAt = Dictionary(grouping: members.indices) { members[$0].place }
    let across = usualStep(columns: 1, rows: 0, expected: Point(size.x, 0))
    let down = usualStep(columns: 0, rows: 1, expected: Point(0, size.y))
    toCells = Transform(across.x, across.y, down.x, down.y, 0, 0).inverse
    agreeing = largestAgreeingGroup()
    guard agreeing.count >= 2 else { return }
    outliers = Set(members.indices).subtracting(agreeing).filter { disagreesWithGroup(members[$0]) }
  }

  /// How many members lie where their names say; zero if no two agree.
  var support: Int { agreeing.count >= 2 ? members.count - outliers.count : 0 }

  /// The place that holds a point, and how far off its middle the point is, in cells.
  package func place(at point: Point) -> (place: GridPlace, offset: Double)? {
    guard let nearest = agreeing.least(by: { members[$0].center.distance(to: point) }) else { return nil }
    let anchor = members[nearest]
    let step = toCells(point - anchor.center)
    return (anchor.place.moved(step.x.whole, step.y.whole), step.offsetFromWholeCells)
  }

  /// The median step between members whose names are this far apart, among those that go the expected way.
  private func usualStep(columns: Int, rows: Int, expected: Point) -> Point {
    let steps = members.flatMap { member -> [Point] in
      let neighbors = membersAt[member.place.moved(columns, rows)] ?? []
      return neighbors.map { members[$0].center - member.center }
    }
    let axis = expected.unit
    let shortest = Self.shortestStep * expected.length
    let plausible = steps.filter { $0.unit.dot(axis) > Self.alongAxis && $0.length > shortest }
    guard !plausible.isEmpty else { return expected }
    return plausible.sorted { $0.length < $1.length }[(plausible.count - 1) / 2]
  }

  private func largestAgreeingGroup() -> [Int] {
    var largest: [Int] = []
    var ungrouped = Set(members.indices)
    for first in members.indices where ungrouped.contains(first) {
      let group = takeGroup(around: first, from: &ungrouped)
      if group.count > largest.count { largest = group }
    }
    return largest
  }

  /// The members that a chain of agreements joins to `first`.
  private func takeGroup(around first: Int, from ungrouped: inout Set<Int>) -> [Int] {
    ungrouped.remove(first)
    var group = [first]
    var next = 0
    while next < group.count {
      let member = members[group[next]]
      for other in comparable(with: member) where ungrouped.contains(other) && agree(member, members[other]) {
        ungrouped.remove(other)
        group.append(other)
      }
      next += 1
    }
    return group
  }

  private func comparable(with member: Member) -> [Int] {
    if members.count <= Self.mostToCompareAll { return Array(members.indices) }
    return Self.nearbySteps.flatMap { columns in
      Self.nearbySteps.flatMap { rows in membersAt[member.place.moved(columns, rows)] ?? [] }
    }
  }

  /// A member outside the group may only be too far from it to have been compared.
  private func disagreesWithGroup(_ member: Member) -> Bool {
    guard let nearest = agreeing.least(by: { members[$0].place.steps(to: member.place) }) else { return false }
    return !agree(members[nearest], member)
  }

  private func agree(_ a: Member, _ b: Member) -> Bool {
    let named = Point(Double(b.place.column - a.place.column), Double(b.place.row - a.place.row))
    let error = toCells(b.center - a.center) - named
    return max(abs(error.x), abs(error.y)) < Self.tolerance + Self.drift * named.length
  }
}
