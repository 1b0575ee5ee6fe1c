import BoltBase

/// The plane that a binder's sheets share, for where there is no georeferencing to go by.
package struct FlatGround {
  private struct Member {
    let page: MapPage
    /// To the plane's units, east and south.
    let placement: Transform
    let box: Rect
    /// Of a plate that only the box of its link places, which merely hints at its scale.
    let isRough: Bool
  }

  /// Nil without a scale.
  private let metersPerUnit: Double?
  private var members: [Member] = []
  private var positions: [String: Int] = [:]

  package init(_ allPages: [MapPage]) {
    let pages = allPages.filter { $0.number == 1 }
    metersPerUnit = pages.first?.metersPerUnit
    for page in pages { if let placement = page.placement { add(page, at: placement, isRough: false) } }
    for parent in pages {
      for plate in parent.plates where positions[plate.name] == nil {
        guard let own = pages.first(where: { $0.sheet == plate.name }), let onward = member(parent.sheet, 1) else {
          continue
        }
        add(own, at: Transform(from: own.frame, to: plate.rect).then(onward.placement), isRough: true)
      }
    }
  }

  private mutating func add(_ page: MapPage, at placement: Transform, isRough: Bool) {
    positions[page.sheet] = members.count
    members.append(Member(page: page, placement: placement, box: placement(page.frame), isRough: isRough))
  }

  private func member(_ sheet: String, _ page: Int) -> Member? {
    page == 1 ? positions[sheet].map { members[$0] } : nil
  }

  /// To meters east and south. Nil without a scale.
  package func placement(ofSheet sheet: String, page: Int) -> Transform? {
    metersPerUnit.flatMap { member(sheet, page)?.placement.then(Transform($0, 0, 0, $0, 0, 0)) }
  }

  package func metersPerPoint(onSheet sheet: String, page: Int) -> Double? {
    member(sheet, page)?.isRough == false ? placement(ofSheet: sheet, page: page)?.scale : nil
  }

  /// Where the cells and plates show a point given in meters, its owner first.
  package func spots(showing meters: Point) -> [OnPage<Point>] {
    metersPerUnit.map { spots(at: meters * (1 / $0)) } ?? []
  }

  /// The same for a point of a page, whether or not there is a scale.
  package func spots(showing point: Point, on page: MapPage) -> [OnPage<Point>] {
    page.placement.map { spots(at: $0(point)) } ?? []
  }

  private func spots(at point: Point) -> [OnPage<Point>] {
    var spots: [OnPage<Point>] = []
    for index in members.indices where members[index].box.contains(point) && !members[index].isRough {
      let page = members[index].page
      let spot = members[index].placement.inverse(point)
      if page.kind.isDetailedMap, page.shows(spot) { spots.append(OnPage(spot, on: page)) }
    }
    return spots.sorted { $0.page.ownership(of: $0.item) < $1.page.ownership(of: $1.item) }
  }

  /// Meters east and north.
  package func offset(from hit: Hit, to point: Point, on page: MapPage) -> Point? {
    guard let from = placement(ofSheet: hit.sheet, page: hit.page)?(hit.rect.center),
      let to = placement(ofSheet: page.sheet, page: page.number)?(point)
    else { return nil }
    return Point(to.x - from.x, from.y - to.y)
  }
}
