import BoltBase
import BoltJobs
import BoltPlaces

/// The numbers of one street that share a point, as those of a row of flats do.
struct HouseGroup {
  var members: [(id: Int, house: House)]
  /// Toward its street, or level where that is not near.
  var direction = Point(1, 0)
  /// In points, up to `HouseLabels.ampleRoom`: how far the next group is.
  var room = 0.0

  var point: Point { members[0].house.point }
}

/// Where house numbers may go. Each is turned square to its own street, so that a corner house shows which that is. It
/// either covers its point, or is joined to it by a leader that crosses no street.
final class HouseLabels {
  /// The most crowded first.
  private(set) var groups: [HouseGroup] = []
  private let scene: Scene
  private let space: LabelSpace
  private lazy var roofs = scene.features.filter { $0.kind == .building }.map(\.parts)
  private lazy var roofGrid = SpatialGrid(side: 40, boxes: roofs.map(\.bounds))

  static let smallestSize = 6.0
  static let ampleRoom = 14.0
  private static let mostRows = 6
  /// Beyond this many, a block of numbers is no label, and they are listed instead.
  private static let largestGroup = 30

  /// As a share of the label's reach along it, and in points across.
  private static let shifts = offsets(along: [0, 0.3, 0.6, 0.9], across: [0, 0.8, 1.5, 2.1]).sorted {
    abs($0.x) * 2.5 + abs($0.y) < abs($1.x) * 2.5 + abs($1.y)
  }
  /// From the point to the label's nearer end, in points.
  private static let leaders = offsets(
    along: [1.6, 4, 7, 11, 15, 20, 26, 33], across: [0, 1.8, 3.6, 5.4, 8.1, 10.8, 13.5, 16.2, 21.6]
  ).sorted { $0.length + abs($0.y) / 2 < $1.length + abs($1.y) / 2 }
  private static let shortLeaders = leaders.filter { $0.length <= 9 }, longLeaders = leaders.filter { $0.length > 9 }

  /// Away from the street comes before toward it.
  private static func offsets(along: [Double], across: [Double]) -> [Point] {
    along.flatMap { x in across.flatMap { y in [Point(-x, y), Point(-x, -y), Point(x, y), Point(x, -y)] } }.distinct
  }

  init(_ scene: Scene, in space: LabelSpace) {
    (self.scene, self.space) = (scene, space)
    struct Key: Hashable { let point: Point, street: String, isDoubtful: Bool }
    var positions: [Key: Int] = [:]
    var names: [String: StreetName] = [:]
    for member in scene.houses {
      let house = member.house
      let key = Key(
        point: Point(house.point.x.rounded(), house.point.y.rounded()), street: house.street,
        isDoubtful: house.isDoubtful)
      if let position = positions[key] {
        groups[position].members.append(member)
        continue
      }
      let name = names[house.street] ?? StreetName(house.street)
      names[house.street] = name
      positions[key] = groups.count
      groups.append(
        HouseGroup(members: [member], direction: scene.direction(from: house.point, toward: name) ?? Point(1, 0)))
    }
    let grid = SpatialGrid(side: 2 * Self.ampleRoom, boxes: groups.map { Rect(around: $0.point, side: 0) })
    for index in groups.indices {
      let point = groups[index].point
      let others = grid.items(near: point, within: Self.ampleRoom).lazy.filter { $0 != index }
      groups[index].room = min(
        Self.ampleRoom, others.map { [groups] in groups[$0].point.distance(to: point) }.min() ?? .infinity)
      if groups[index].members.count > 1 {
        groups[index].members = groups[index].members.naturallySorted(by: \.house.number)
      }
    }
    groups.sort { ($1.members.count, $0.room, $0.members[0].id) < ($0.members.count, $1.room, $1.members[0].id) }
  }

  func enterSites(where isWanted: (HouseGroup) -> Bool) {
    for (index, group) in groups.enumerated() where isWanted(group) {
      space.add(OrientedBox(center: group.point, axis: group.direction, reach: Point(0.3, 0.3)), as: .site, of: index)
    }
  }

  /// In points: larger type where nearly every house has room for it.
  var comfortableSize: Double {
    let tight = groups.map(\.room).sorted().dropFirst(groups.count / 12).first ?? Self.ampleRoom
    return tight >= Self.ampleRoom ? 8 : tight >= 9 ? 7 : Self.smallestSize
  }

  func block(for group: Int, size: Double, typesetter: Typesetter) -> TextBlock {
    let isDoubtful = groups[group].members[0].house.isDoubtful
    let style = TextStyle(
      size: size, weight: .medium, isItalic: isDoubtful, color: isDoubtful ? Ink.doubtfulText : Ink.text)
    return TextBlock(groups[group].members.map { typesetter.line($0.house.number, style) }, mostRows: Self.mostRows)
  }

  func request(for group: Int, as block: TextBlock) -> LabelPlacer.Request {
    guard groups[group].members.count <= Self.largestGroup else { return { _ in AnyIterator { nil } } }
    let axis = groups[group].direction.upright
    let toStreet = axis.dot(groups[group].direction) < 0 ? axis * -1 : axis
    let point = groups[group].point
    // In points: 42 m at the larger scales, and what the eye takes in at once at the smaller.
    let farthest = min(50, max(28, 42 / scene.metersPerPoint)) - block.spread
    let isOnStreet = space.any(under: OrientedBox(center: point, reach: Point(2, 2)), of: .centerline)
    func crossesStreet(to end: Point) -> Bool {
      !isOnStreet && space.any(under: OrientedBox(from: point, to: end, width: 1), of: .centerline)
    }

    func shifted(by shift: Point, avoiding avoided: LabelSpace.Kind) -> Candidate? {
      let center = point + toStreet * (shift.x * block.reach.x) + toStreet.normal * shift.y
      let box = OrientedBox(center: center, axis: axis, reach: block.reach)
      guard space.isFree(box, of: [.symbol, .text, .leader, avoided]),
        !space.any(under: box, of: .site, where: { $0 != group })
      else { return nil }
      return center != point && isOnAnotherRoof(center, than: point) ? nil : Candidate(box: box)
    }
    /// To the end of a label that lies along `along`.
    func led(by offset: Point, along: Point, avoiding avoided: LabelSpace.Kind) -> Candidate? {
      let end = point + along * offset.x + along.normal * offset.y
      let box = OrientedBox(
        center: end + along * (offset.x < 0 ? -block.reach.x : block.reach.x), axis: along.upright, reach: block.reach)
      let candidate = Candidate(box: box, leader: (point, end))
      guard box.center.distance(to: point) <= farthest, space.isFree(box, of: [.solid, avoided]),
        !crossesStreet(to: box.center)
      else { return nil }
      return candidate.leaderBox.map { space.any(under: $0, of: [.text, .site, .leader]) } == true ? nil : candidate
    }
    func each(_ offsets: [Point], _ ways: [(Point) -> Candidate?]) -> AnyIterator<Candidate> {
      var rest = 0..<ways.count * offsets.count
      return AnyIterator {
        while let position = rest.popFirst() {
          if let candidate = ways[position / offsets.count](offsets[position % offsets.count]) { return candidate }
        }
        return nil
      }
    }
    func onRoad(_ candidate: Candidate?, _ kind: LabelSpace.Kind) -> Candidate? {
      candidate.flatMap { space.any(under: $0.box, of: kind) ? $0 : nil }
    }
    return { rank in
      switch rank {
      // Clear of the roads if that can be, and at least of their middles.
      case .beside:
        each(
          Self.shifts,
          [{ shifted(by: $0, avoiding: .line) }, { onRoad(shifted(by: $0, avoiding: .centerline), .line) }])
      case .shortLeader: each(Self.shortLeaders, [{ led(by: $0, along: toStreet, avoiding: .centerline) }])
      case .longLeader: each(Self.longLeaders, [{ led(by: $0, along: toStreet, avoiding: .centerline) }])
      // Out into the street, with most of it on its own side; or else aslant, which points to no street.
      case .lastResort:
        each(
          Self.leaders,
          [{ onRoad(led(by: $0, along: toStreet, avoiding: []), .centerline) }]
            + [toStreet + toStreet.normal, toStreet - toStreet.normal].map { slant in
              { led(by: $0, along: slant.upright, avoiding: []) }
            })
      }
    }
  }

  private func isOnAnotherRoof(_ center: Point, than point: Point) -> Bool {
    func roof(at point: Point) -> Int? { roofGrid.items(near: point, within: 0).first { roofs[$0].enclose(point) } }
    guard let own = roof(at: point), !roofs[own].enclose(center) else { return false }
    return roof(at: center) != nil
  }

  func label(for group: Int, as block: TextBlock, at candidate: Candidate) -> MapLabel {
    var label = MapLabel(block, at: candidate, in: space)
    label.declared = zip(label.texts, groups[group].members).map { DeclaredMap.Text($1.house, at: $0) }
    return label
  }
}

extension DeclaredMap.Text {
  /// Without `placed`, it is only listed, and a dot marks the house.
  init(_ house: House, at placed: PlacedText?) {
    if let placed { self.init(placed, as: .house) } else { self.init() }
    (role, text, street, self.house) = (
      house.isDoubtful ? .doubtfulHouse : .house, house.number, house.street, house.point
    )
    if placed == nil { (rect, size) = (Rect(around: house.point, side: 6), HouseLabels.smallestSize) }
  }
}
