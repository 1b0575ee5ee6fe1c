import BoltBase
import BoltSystem

/// Where a binder lies.
package struct BinderGround {
  /// Boxes of longitudes and latitudes.
  let sheets: [Rect]
  /// No cell lies anywhere else.
  let isWhole: Bool

  package init(sheets: [Rect], isWhole: Bool = true) {
    self.sheets = sheets
    self.isWhole = isWhole && !sheets.isEmpty
  }
}

/// Where an alert holds.
struct AlertArea {
  private(set) var name = ""
  private(set) var codes: [AreaCode] = []
  /// In longitudes and latitudes.
  private var rings: [[Point]] = []
  private var circles: [(center: LonLat, meters: Double)] = []

  /// Part of what it draws cannot be read, so the rest is not all of it.
  private var isSpoiled = false

  init() {}

  /// As CAP writes them: "lat,lon lat,lon …", and "lat,lon kilometers".
  init(name: String, polygons: [String], circles: [String], codes: [AreaCode]) {
    func place(_ pair: String) -> LonLat? {
      let numbers = pair.parts(",").map { Double(decimal: $0) }
      return numbers.count >= 2 ? Self.place(lon: numbers[1], lat: numbers[0]) : nil
    }
    self.name = name
    self.codes = codes
    for polygon in polygons { add(ring: polygon.words.map(place)) }
    for words in circles.map(\.words) {
      if words.count == 2, let center = place(words[0]), let kilometers = Double(decimal: words[1]), kilometers >= 0 {
        self.circles.append((center, kilometers * 1000))
      } else {
        isSpoiled = true
      }
    }
  }

  /// A polygon's holes are taken as part of it, which errs toward showing an alert.
  init(name: String, geometry: JSON, codes: [AreaCode]) {
    func outlines(_ geometry: JSON) -> [JSON] {
      let coordinates = geometry["coordinates"]
      let polygons = geometry["type"].string == "Polygon" ? [coordinates] : coordinates.items
      return polygons.map { $0.items.first ?? .null } + geometry["geometries"].items.flatMap(outlines)
    }
    self.name = name
    self.codes = codes
    for ring in outlines(geometry) {
      add(ring: ring.items.map { Self.place(lon: $0.items.first?.double, lat: $0.items.dropFirst().first?.double) })
    }
  }

  private mutating func add(ring places: [LonLat?]) {
    if places.count >= 3, !places.contains(nil) {
      rings.append(places.compactMap { $0?.asPoint })
    } else {
      isSpoiled = true
    }
  }

  private static func place(lon: Double?, lat: Double?) -> LonLat? {
    guard let lon, let lat, case let place = LonLat(lon: lon, lat: lat), place.isPossible else { return nil }
    return place
  }

  /// What is drawn counts before the zones, which are whole counties. Nil if neither tells.
  func meets(_ ground: BinderGround, zones: [AreaCode], isFireWeather: Bool) -> Bool? {
    if rings.contains(where: { Self.ring($0, meetsAny: ground.sheets) }) || ground.sheets.contains(where: isInACircle) {
      return true
    }
    // A ring that would meet the binder with the other sign has lost its own.
    let isMirrored = rings.contains { ring in
      Self.ring(ring.map { Point(-$0.x, $0.y) }, meetsAny: ground.sheets) && abs(ring[0].x) > 20
    }
    if !(rings.isEmpty && circles.isEmpty), !isSpoiled, !isMirrored, ground.isWhole { return false }
    return zones.contains { $0.text == "all" } ? true : AreaCode.meet(codes, zones, hasOwnZones: isFireWeather)
  }

  private func isInACircle(_ box: Rect) -> Bool {
    circles.contains { center, meters in
      center.meters(to: LonLat(lon: min(box.x1, max(box.x0, center.lon)), lat: min(box.y1, max(box.y0, center.lat))))
        <= meters
    }
  }

  private static func ring(_ ring: [Point], meetsAny boxes: [Rect]) -> Bool {
    guard let first = ring.first else { return false }
    let (closed, reach) = (ring + [first], Rect(enclosing: ring))
    return boxes.contains { box in
      guard reach.touches(box) else { return false }
      let center = box.center
      let crossings = zip(closed, closed.dropFirst()).count { a, b in
        (a.y > center.y) != (b.y > center.y) && center.x < a.x + (center.y - a.y) / (b.y - a.y) * (b.x - a.x)
      }
      return !crossings.isMultiple(of: 2) || !closed.clipped(to: box).isEmpty
    }
  }
}
