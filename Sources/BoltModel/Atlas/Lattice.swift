import BoltCore

/// Checks places given by names against positions given by geometry. The largest group of cells that agree with
/// one another is taken to be right, so that a few wrong ones cannot bend the fit.
package struct Lattice: Sendable {
  package struct Member: Sendable {
    package let place: GridPlace, center: Point
    package init(place: GridPlace, center: Point) { (self.place, self.center) = (place, center) }
  }

  private let members: [Member]
  /// From columns and rows to a step in the geometry's plane.
  private let steps: Transform
  private var agreeing: [Int] = []
  /// Positions in the given members.
  package private(set) var outliers = Set<Int>()
  /// In cells.
  private static let tolerance = 0.35

  /// `size` is a cell's extent, used along an axis on which no two cells are neighbors.
  package init(_ members: [Member], size: Point) {
    self.members = members
    let at = Dictionary(grouping: members.indices) { members[$0].place }
    func step(_ columns: Int, _ rows: Int, otherwise: Point) -> Point {
      let all = members.flatMap { member -> [Point] in
        (at[member.place.moved(columns, rows)] ?? []).map { members[$0].center - member.center }
      }
      let axis = otherwise.unit
      let shortest = 0.2 * otherwise.length
      let offsets = all.filter { $0.unit.dot(axis) > 0.9 && $0.length > shortest }.sorted { $0.length < $1.length }
      return offsets.isEmpty ? otherwise : offsets[(offsets.count - 1) / 2]
    }
    let across = step(1, 0, otherwise: Point(size.x, 0))
    let down = step(0, 1, otherwise: Point(0, size.y))
    steps = Transform(across.x, across.y, down.x, down.y, 0, 0)
    var unseen = Set(members.indices)
    for first in members.indices where unseen.remove(first) != nil {
      var group = [first]
      var next = 0
      while next < group.count {
        let member = members[group[next]]
        let nearby =
          members.count <= 25
          ? Array(members.indices) : (-2...2).flatMap { x in (-2...2).flatMap { at[member.place.moved(x, $0)] ?? [] } }
        for other in nearby where unseen.contains(other) && agree(member, members[other]) {
          unseen.remove(other)
          group.append(other)
        }
        next += 1
      }
      if group.count > agreeing.count { agreeing = group }
    }
    guard agreeing.count >= 2 else { return }
    outliers = Set(members.indices).subtracting(agreeing).filter { index in
      agreeing.least { members[$0].place.steps(to: members[index].place) }.map { !agree(members[$0], members[index]) }
        == true
    }
  }

  /// How many members lie where their names say; zero if no two agree.
  package var support: Int { agreeing.count >= 2 ? members.count - outliers.count : 0 }

  /// The place that holds a point, and how far off its middle the point is, in cells.
  package func place(at point: Point) -> (place: GridPlace, offset: Double)? {
    guard let anchor = agreeing.least(by: { members[$0].center.distance(to: point) }).map({ members[$0] }) else {
      return nil
    }
    let cells = steps.inverse(point - anchor.center)
    return (
      anchor.place.moved(cells.x.whole, cells.y.whole),
      max(abs(cells.x - cells.x.rounded()), abs(cells.y - cells.y.rounded()))
    )
  }

  private func agree(_ a: Member, _ b: Member) -> Bool {
    let named = Point(Double(b.place.column - a.place.column), Double(b.place.row - a.place.row))
    let error = steps.inverse(b.center - a.center) - named
    return max(abs(error.x), abs(error.y)) < Self.tolerance + 0.02 * named.length
  }
}
