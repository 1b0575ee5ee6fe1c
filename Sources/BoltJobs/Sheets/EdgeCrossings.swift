import BoltBase
import BoltPlaces

/// Where a map's lines run off each side of its frame, as shares of that side from its left or its top. They tell
/// whether two sheets go on from each other.
package struct EdgeCrossings: Sendable, Equatable, Packable {
  package private(set) var north: [Double] = [], east: [Double] = [], south: [Double] = [], west: [Double] = []

  /// Hashes of some of the street names on the map.
  package private(set) var streets: [UInt32] = []

  private static let mostStreets = 24
  /// In points: a line that is cut at the frame may end this far short of it.
  private static let reach = 1.0
  /// Among more, some would meet any other sheet's.
  private static let mostOnSide = 40

  package init() {}

  package init(of content: PageContent, frame: Rect) {
    let names = content.labels.filter { $0.zone == .map && $0.text.contains(where: \.isLetter) }.prefix(
      4 * Self.mostStreets)
    streets = names.map { StreetName($0.text) }.filter(\.soundsLikeStreet).prefix(Self.mostStreets).map { name in
      var fingerprint = Fingerprint()
      fingerprint.mix(name.key)
      return UInt32(truncatingIfNeeded: fingerprint.value)
    }
    let inner = frame.grown(by: -Self.reach)
    let steps = content.strokes.flatMap { stroke in
      zip(stroke.points, stroke.points.dropFirst()).filter { !inner.contains($0) || !inner.contains($1) }.map {
        (from: $0, to: $1, width: stroke.width)
      }
    }
    func crossings(from start: Point, to end: Point) -> [Double] {
      let (along, length) = ((end - start).unit, start.distance(to: end))
      let found = steps.compactMap { step -> (share: Double, width: Double)? in
        let heading = (step.to - step.from).unit
        let (from, to) = (step.from - heading * Self.reach, step.to + heading * Self.reach)
        guard abs(heading.cross(along)) > 0.2, let point = crossing(from, to, start, end) else { return nil }
        let offset = start.distance(to: point)
        return min(offset, length - offset) > 2 * Self.reach ? ((offset / length).rounded(places: 4), step.width) : nil
      }
      let widest = found.sorted { ($0.width, $1.share) > ($1.width, $0.share) }.distinct { $0.share.rounded(places: 3) }
      let tooThin = widest.dropFirst(Self.mostOnSide).first?.width ?? -1
      return widest.filter { $0.width > tooThin }.map(\.share).sorted()
    }
    let corners = frame.corners
    north = crossings(from: corners[0], to: corners[1])
    east = crossings(from: corners[1], to: corners[2])
    south = crossings(from: corners[3], to: corners[2])
    west = crossings(from: corners[0], to: corners[3])
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&north, &east, &south, &west)
    wire.pass(&streets)
  }
}
