import BoltBase
import BoltMarks
import BoltPlaces

/// The marks of one kind, as a crew searches, filters and sorts them.
package struct MarkList {
  package enum Filter: String { case all, current, past }
  package enum Order: String { case distance, newest, name, priority }

  package struct Row {
    let mark: Mark
    /// Meters east and north of the origin.
    let offset: Point?
  }

  package let rows: [Row]
  private let map: MarkMap

  /// Each word of `text` must stand in the mark, or be a test of a field such as `flow>=1000`.
  package init(
    of kind: String, text: String, filter: Filter, order: Order, from origin: Hit?, on tablet: Tablet, at now: Timestamp
  ) {
    let map = tablet.map(at: now)
    let fleet = Fleet(on: map, inFeet: tablet.usesFeet)
    let tests = text.words.compactMap { try? FieldTest($0) }
    let wanted = text.words.filter { (try? FieldTest($0)) == nil }.map { $0.folded }
    func isCurrent(_ mark: Mark) -> Bool { kind == MarkKind.vehicle ? fleet.isFree(mark) : mark.isAvailable(at: now) }
    func hasWords(_ mark: Mark) -> Bool {
      var texts =
        [mark.text, mark.ref ?? "", mark.status ?? "", mark.place.address ?? ""] + mark.fields.map { $0.value }
      if mark.commentCount > 0 { texts += tablet.marks[mark.id]?.comments.map { $0.text } ?? [] }
      texts += mark.records.flatMap { $0.answers.map { $0.value } }
      if kind == MarkKind.incident { texts += fleet.words(for: mark) }
      return wanted.allSatisfy(texts.joined(separator: " ").folded.has)
    }
    let marks = map.lookup(kind, .everywhere).filter { mark in
      (filter == .all || isCurrent(mark) == (filter == .current)) && tests.allSatisfy { $0.holds(for: mark) }
        && (wanted.isEmpty || hasWords(mark))
    }
    self.map = map
    rows = Self.sorted(
      marks.map { mark in Row(mark: mark, offset: origin.flatMap { map.offset(from: $0, to: mark.place) }) }, by: order)
  }

  private static func sorted(_ rows: [Row], by order: Order) -> [Row] {
    guard order != .name else { return rows.naturallySorted { $0.mark.shortName } }
    let ranks = rows.map { row -> Double in
      if order == .distance { return row.offset?.length ?? .infinity }
      return order == .priority ? row.mark.rank(by: MarkField.priority) : 0
    }
    let times = rows.map { -$0.mark.time.seconds }
    return Array(rows.indices).sorted { (ranks[$0], times[$0]) < (ranks[$1], times[$1]) }.map { rows[$0] }
  }

  package func nearby(_ row: Row) -> NearbyMark? { row.offset.map { NearbyMark(map.placed(row.mark), offset: $0) } }
}

extension Tablet {
  /// Where distances are measured from: the device, or else the call, or else the middle of the map.
  package func origin(orElse middle: OnPage<Point>?) -> Hit? {
    if let fix { return Hit(at: fix.place, titled: "you") }
    if var hit = call?.hit {
      hit.text = hit.title
      hit.kind = .place
      return hit
    }
    return middle.map { spot in
      var hit = spot.page.hit("the middle of the map", at: Rect(around: spot.item, side: Hit.spotSide), .likely)
      hit.kind = .place
      return hit
    }
  }

  /// The nearest that can be used: by road, unless one walks to it. `isByRoad` says how it was measured.
  package func nearest(_ kind: String, to origin: Hit, onFloor floor: Floor? = nil, at now: Timestamp) -> (
    mark: NearbyMark, isByRoad: Bool
  )? {
    let map = map(at: now)
    let onFoot = {
      floor.map { map.nearest(kind, to: origin, onFloor: $0, limit: 1) } ?? map.nearest(kind, to: origin, limit: 1)
    }
    let found = MarkKind.indoors.contains(kind) ? onFoot() : map.nearestByRoad(kind, to: origin, limit: 1)
    return found.usable.first.map { ($0, $0.lay != nil) }
  }

  /// In a straight line from the device.
  func way(to placed: PlacedMark) -> NearbyMark? {
    fix.flatMap { fix in placed.ground.map { NearbyMark(placed, offset: fix.place.offset(to: $0)) } }
  }
}
