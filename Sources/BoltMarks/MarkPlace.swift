import BoltBase
import BoltPlaces

/// Where a mark was put. With a place on the ground, that is what counts.
package struct MarkPlace: Sendable, Equatable, Packable {
  package var sheet: String?
  package var page = 1
  /// Nil for a mark on a whole sheet.
  package var point: Point?
  package var ground: LonLat?
  package var address: String?
  /// Ties a mark with no place on the ground to the map that it was put on.
  package var signature = MapSignature()

  package init() {}
  package init(ground: LonLat) { self.ground = ground }

  package init(of hit: Hit) {
    (sheet, page, point, ground, address) = (hit.sheet, hit.page, hit.site, hit.place, hit.title)
  }

  /// As the log and the viewer's requests write it.
  package init(_ value: some LooseValue) {
    sheet = value["sheet"].string
    page = value["page"].int ?? 1
    point = Point(value)
    ground = LonLat(value)
    address = value["address"].string
    signature = MapSignature(words: value["edition"].items.compactMap { $0.string })
  }

  package var isNowhere: Bool { sheet == nil && ground == nil }

  package var inWords: String {
    let numbers = [point?.x, point?.y, ground?.lon, ground?.lat].map { $0?.plain }
    return ([sheet, page > 1 ? String(page) : nil] + numbers + [address]).compactMap { $0 }.joined(separator: " ")
  }

  /// As exact as the log keeps it.
  package var rounded: MarkPlace {
    var place = self
    place.point = point.map { Point($0.x.rounded(places: 2), $0.y.rounded(places: 2)) }
    place.ground = ground?.rounded
    return place
  }

  /// Whether both give the same spot of the same sheet, whichever edition of it that was; or without one, of the ground.
  package func isSameSpot(as other: MarkPlace) -> Bool {
    guard sheet == other.sheet, page == other.page, point == other.point, address == other.address else { return false }
    let isPointOnSheet = sheet != nil && point != nil
    return isPointOnSheet || ground == other.ground
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&sheet, &page, &point, &ground, &address, &signature)
  }
}

/// What a mark remembers of the map that it was put on. The log calls it `edition`.
///
/// It is a list of words, which later releases may add to: the hashes of the file and of the map, then the map's
/// sketch, then how like it the most similar other plate was. Release 1.0 wrote only the hashes.
package struct MapSignature: Sendable, Hashable, Packable {
  package private(set) var words: [String] = []

  private static let twinPrefix = "twin:"

  package init() {}
  package init(words: [String]) { self.words = words }

  /// `twinLikeness` runs from 0 to 1.
  init(of drawing: DrawingIdentity, twinLikeness: Double?) {
    words = [drawing.fileHash] + drawing.mapHashes.prefix(1)
    add(sketch: drawing.sketch, twinLikeness: twinLikeness)
  }

  package var isEmpty: Bool { words.isEmpty }
  package var fileHash: String? { words.first }
  var sketch: DrawingSample? { words.lazy.compactMap { DrawingSample($0) }.first }

  var twinLikeness: Double {
    let percent = words.first { $0.hasPrefix(Self.twinPrefix) }.flatMap { Int($0.dropFirst(Self.twinPrefix.count)) }
    return Double(percent ?? 0) / 100
  }

  func has(hash: String) -> Bool { words.contains(hash) }

  /// Whether this says more of the same map.
  func extends(_ other: MapSignature) -> Bool { !other.isEmpty && words.starts(with: other.words) }

  mutating func add(sketch: DrawingSample, twinLikeness: Double?) {
    words.append(sketch.text)
    if let twinLikeness { words.append(Self.twinPrefix + String((twinLikeness * 100).rounded(.up).whole)) }
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&words) }
}
