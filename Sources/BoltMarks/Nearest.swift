import BoltBase
import BoltPlaces
import BoltRouting

/// A mark as seen from somewhere.
package struct NearbyMark: Sendable {
  package let placed: PlacedMark
  /// In a straight line.
  package let distance: Distance
  /// Degrees clockwise from north; on a map without georeferencing, from its top.
  package let bearing: Double
  /// Nil unless it was measured by road, and a road leads there.
  package var lay: HoseLay?
  /// It stands by a road, though perhaps by none that leads here.
  var hasCurb = false

  /// In meters: beyond any hose, and told in miles or kilometers.
  private static let farOff = 3000.0

  /// `offset` is meters east and north.
  package init(_ placed: PlacedMark, offset: Point) {
    self.placed = placed
    distance = Distance(meters: offset.length)
    let counterclockwiseFromEast = Point(offset.x, -offset.y).degrees
    bearing = (360 + 90 - counterclockwiseFromEast).truncatingRemainder(dividingBy: 360)
  }

  /// By road, where that is known.
  package var metersToGo: Double { lay?.distance.meters ?? distance.meters }

  /// "85 m NE".
  package func directions(inFeet: Bool?) -> String {
    (distance.meters > Self.farOff ? distance.inWordsForDriving(inFeet: inFeet) : distance.inWords(inFeet: inFeet))
      + " " + Direction(bearing: bearing).rawValue.uppercased()
  }

  /// "120 m by road, 6 lengths of 20 m; 85 m NE", as far as that is known.
  package func directions(withHose hose: Distance?, inFeet: Bool?) -> String {
    let straight = directions(inFeet: inFeet)
    guard let lay else { return straight }
    let lengths = hose.map { ", " + lay.lengthsInWords(of: $0, inFeet: inFeet) } ?? ""
    return "\(lay.distance.inWords(inFeet: inFeet)) by road\(lengths); \(straight)"
  }
}

/// The marks to go to, and those that were nearer but cannot be used. Both are nearest first.
package struct NearestMarks: Sendable {
  package var usable: [NearbyMark] = []
  package var passedOver: [NearbyMark] = []
  /// Usable ones that a crew may see first, though the way to them is longer.
  package var nearerInLine: [NearbyMark] = []
  /// Of hydrants that are all too far: the draft sites and cisterns that are nearer.
  package var waterSources: [NearbyMark] = []
  /// Why the roads were not used, or may mislead.
  package var roadNote: String?

  package var areByRoad: Bool { usable.contains { $0.lay != nil } }

  package init() {}
}

extension MarkMap {
  struct Measured {
    let mark: Mark
    /// Meters east and north.
    let offset: Point
  }

  /// In meters. The search widens by steps, so that a town's hydrants are not all loaded to find three.
  static let radii = [150.0, 600, 2500, 10_000, 50_000, .infinity]

  /// False where there is neither georeferencing nor a place at a known scale.
  package func canMeasure(from hit: Hit) -> Bool {
    hit.place != nil || flatGround.metersPerPoint(onSheet: hit.sheet, page: hit.page) != nil
  }

  /// `usingUnavailable` is for someone who asks for marks of some status, whatever that is.
  package func nearest(_ kind: String, to hit: Hit, limit: Int, usingUnavailable: Bool = false) -> NearestMarks {
    func isUsable(_ found: Measured) -> Bool { usingUnavailable || found.mark.isAvailable(at: now) }
    var found: [Measured] = []
    for radius in Self.radii {
      found = measure(kind, within: radius, of: hit)
      if found.lazy.filter(isUsable).prefix(limit).count == limit { break }
    }
    let usable = Array(found.lazy.filter(isUsable).prefix(limit))
    let reach = usable.count == limit ? usable[limit - 1].offset.length : .infinity
    var nearest = NearestMarks()
    nearest.usable = usable.map(nearby)
    nearest.passedOver = found.filter { $0.offset.length <= reach && !isUsable($0) }.map(nearby)
    return nearest
  }

  /// Of every kind, nearest first, across sheet edges.
  package func marks(within meters: Double, of hit: Hit) -> [NearbyMark] {
    measure(nil, within: meters, of: hit).map(nearby)
  }

  func nearby(_ found: Measured) -> NearbyMark { NearbyMark(placed(found.mark), offset: found.offset) }

  /// Nearest first.
  func measure(_ kind: String?, within meters: Double, of hit: Hit) -> [Measured] {
    let area = meters.isFinite ? hit.place?.area(within: meters) : nil
    let measured = lookup(kind, area.map { .area($0) } ?? .everywhere).compactMap { mark in
      offset(from: hit, to: mark.place).map { Measured(mark: mark, offset: $0) }
    }
    return measured.filter { $0.offset.length <= meters }.sorted {
      ($0.offset.length, $0.mark.id) < ($1.offset.length, $1.mark.id)
    }
  }

  /// Nil where it cannot be measured.
  package func offset(from hit: Hit, to place: MarkPlace) -> Point? {
    if let origin = hit.place, let ground = place.ground { return origin.offset(to: ground) }
    guard let point = place.point, let page = pages(of: place).first else { return nil }
    guard let origin = hit.place else { return flatGround.offset(from: hit, to: point, on: page) }
    return page.place(of: point).map(origin.offset)
  }
}
