import BoltBase

/// What tells where a sheet lies.
package enum PlacedBy: String, Sendable, Codable {
  case georeferencing, grid
  /// The lines that it shares with other sheets.
  case drawing
  /// Other sheets' names, where it prints them.
  case names
  case addresses, centerlines, points

  package var inWords: String {
    switch self {
    case .georeferencing, .centerlines: rawValue
    case .grid: "the grid"
    case .drawing: "shared lines"
    case .names: "printed names"
    case .addresses: "address points"
    case .points: "control points"
    }
  }
}

/// What `bolt place` found for one drawing.
package struct Placement: Sendable, Equatable, Codable {
  /// A point of the page, and its place on the ground.
  package struct Anchor: Sendable, Equatable, Codable {
    let x: Double, y: Double, lon: Double, lat: Double

    package init(_ point: Point, at place: LonLat) {
      x = point.x.rounded(places: 4)
      y = point.y.rounded(places: 4)
      lon = place.lon.rounded(places: 9)
      lat = place.lat.rounded(places: 9)
    }
  }

  /// Its name when it was placed.
  package var sheet: String
  /// The hash of what its frame shows.
  package var drawing: String
  /// Another sheet draws just the same, so only its name tells the two apart.
  var hasTwin = false
  var placedBy: PlacedBy?
  /// From the page to the plane that the fitted sheets share, in PDF's order.
  package var transform: [Double]?
  var anchors: [Anchor]?
  var metersPerPoint: Double?
  /// The N of a scale of 1:N that was given for it.
  package var givenScale: Double?

  var toPlane: Transform? {
    transform.flatMap { Transform($0) }.flatMap { $0.scale > 0 && $0.scale.isFinite ? $0 : nil }
  }

  var georeference: Georeference? {
    anchors.flatMap { anchors in
      Georeference(
        points: anchors.map { Point($0.x, $0.y) }, places: anchors.map { LonLat(lon: $0.lon, lat: $0.lat) },
        isGeographic: false)
    }
  }
}

/// A binder's placements, as its file holds them.
package struct Placements: Sendable, Equatable, Codable {
  package static let fileName = "placements.json"
  package static let currentFormat = 1

  package var format = Self.currentFormat
  package var sheets: [Placement]

  package init(_ sheets: [Placement] = []) { self.sheets = sheets }

}
