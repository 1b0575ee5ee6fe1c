import BoltBase
import BoltJobs

/// How a page differs from its last edition, as far as a link on it is concerned.
struct PageShift {
  /// Where a link of the old page belongs on the new. Distances are in points.
  enum Placement: Equatable {
    case same(Rect)
    /// The map under it seems to have moved, and nothing tells exactly how.
    case doubtful(Rect, drift: Int)
    case movedWithMap(Rect, distance: Int)
    case offTheSheet
  }

  private let old: PageInfo
  private let new: PageInfo
  /// Where the old page's artwork lies on the new one, which may be turned, cropped or laid out anew.
  private let layout: Transform
  /// How far the labels that both editions have, once each, have typically moved.
  private var drift = 0.0

  /// A map that shifts by less than this many points has not moved.
  private static let stillness = 4.0
  private static let sameFrameLikeness = 0.97

  /// The labels are asked for only where georeferencing cannot tell.
  init(from old: PageInfo, to new: PageInfo, labels: () throws -> (old: [Label], new: [Label])) rethrows {
    self.old = old
    self.new = new
    let sameArtwork = old.toDisplay.inverse.then(new.toDisplay)
    let unchanged = Transform()
    let keepingFrame = [sameArtwork, unchanged].first { $0(old.frame).likeness(to: new.frame) > Self.sameFrameLikeness }
    layout = keepingFrame ?? Transform(from: old.frame, to: new.frame)
    guard old.georeference == nil || new.georeference == nil else { return }
    let labels = try labels()
    let after = Self.centers(of: labels.new)
    let shifts = Self.centers(of: labels.old).compactMap { text, center in after[text]?.distance(to: layout(center)) }
    drift = shifts.median ?? 0
  }

  func place(_ oldRect: Rect) -> Placement {
    let rect = layout(oldRect)
    guard let here = old.georeference, let there = new.georeference else {
      let hasDrifted = drift > Self.stillness && old.frame.contains(oldRect.center)
      return hasDrifted ? .doubtful(rect, drift: drift.whole) : .same(rect)
    }
    guard old.shows(oldRect.center) else { return .same(rect) }
    let onSameGround = here.rect(oldRect, on: there)
    let hasMoved = zip(onSameGround.corners, rect.corners).contains { $0.distance(to: $1) > Self.stillness }
    guard hasMoved else { return .same(rect) }
    guard new.frame.contains(onSameGround.center) else { return .offTheSheet }
    return .movedWithMap(onSameGround, distance: onSameGround.center.distance(to: rect.center).whole)
  }

  /// Of the map's labels whose text occurs once.
  private static func centers(of labels: [Label]) -> [String: Point] {
    let byText = Dictionary(grouping: labels.filter { $0.zone == .map }, by: \.text)
    return byText.compactMapValues { $0.count == 1 ? $0[0].rect.center : nil }
  }
}
