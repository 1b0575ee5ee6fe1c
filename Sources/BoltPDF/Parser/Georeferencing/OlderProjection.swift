import BoltBase
import BoltSystem

/// The /Projection of an /LGIDict, after the OGC's GeoPDF best practice, put into PROJ's terms.
struct OlderProjection {
  private let entry: PDFObject
  private let kind: String

  /// The dictionary's own datum codes, by their first letters, with the EPSG code of each. Zero is a current one.
  private static let datumCodes = [
    "WG": 0, "WE": 0, "NAR": 0, "NAS": 4267, "EUR": 4230, "OGB": 4277, "OHA": 4135, "PUR": 4139, "GUA": 4675,
    "AUA": 4202, "AUG": 4203, "GEO": 4272, "TOY": 4301, "IRL": 4299, "WD": 4322,
  ]
  /// PROJ's names of the projections that take plain parameters.
  private static let methods = ["TC": "tmerc", "LE": "lcc", "AC": "aea", "MC": "merc", "PH": "poly", "CS": "cass"]
  private static let metersPerUnit = ["M": 1, "FT": Distance.metersPerFoot, "USSF": 1200.0 / 3937]
  private static let impossible = FileError("its georeferencing holds impossible coordinates", "")

  init(_ entry: PDFObject) {
    self.entry = entry
    kind = (entry["ProjectionType"].text ?? entry["ProjectionType"].name ?? "none").uppercased()
  }

  var isGeographic: Bool { kind == "GEOGRAPHIC" }

  /// On WGS 84.
  func places(of points: [Point]) throws -> [LonLat] {
    let text = entry["WKT"].text?.nonEmpty
    let datum = try text.map { Datum(wellKnownText: $0, code: nil) } ?? datum()
    if isGeographic { return try datum.onWGS84(points.map { LonLat(lon: $0.x, lat: $0.y) }) }
    let system = try CoordinateSystem(text ?? definition(on: datum), name: "")
    let inverse = try system.conversion(to: system.geographic())
    return try datum.onWGS84(points.compactMap(inverse.place))
  }

  private func datum() throws -> Datum {
    let given = entry["Datum"]
    if given.isDictionary { return try describedDatum(given) }
    guard let code = (given.text ?? given.name)?.uppercased().nonEmpty else { return .current }
    guard let known = Self.datumCodes.first(where: { code.hasPrefix($0.key) }) else {
      throw FileError("its /LGIDict datum \(code) is unsupported", "")
    }
    return Datum(wellKnownText: "", code: known.value)
  }

  /// An ellipsoid, and perhaps the way from it to WGS 84.
  private func describedDatum(_ given: PDFObject) throws -> Datum {
    let radius = given["Ellipsoid"]["SemiMajorAxis"].looseNumber ?? LonLat.equatorRadius
    let shift = ["dx", "dy", "dz", "rx", "ry", "rz", "sf"].map { given["ToWGS84"][$0].looseNumber ?? 0 }
    let hasShift = shift.contains { $0 != 0 }
    guard hasShift || radius != LonLat.equatorRadius else { return .current }
    let shape =
      given["Ellipsoid"]["InvFlattening"].looseNumber.map { "+rf=\($0)" }
      ?? "+b=\(given["Ellipsoid"]["SemiMinorAxis"].looseNumber ?? radius)"
    let way = hasShift ? "+towgs84=" + shift.map(\.plain).joined(separator: ",") : ""
    return Datum(definition: "+proj=longlat +a=\(radius) \(shape) \(way) +type=crs")
  }

  private func definition(on datum: Datum) throws -> String {
    let units = entry["Units"].text?.uppercased()
    guard let unit = Self.metersPerUnit[units ?? "M"] else {
      throw FileError("its /LGIDict unit \(units ?? "") is unsupported", "")
    }
    let zone = entry["Zone"].looseNumber?.whole ?? 0
    if kind == "SPCS" {
      // Only the zones of 1927 are in feet, unless a unit is named. What comes first overrules the table.
      let isOld = datum.definition != nil
      return (isOld && units == nil ? "" : "+to_meter=1 ") + "+init=\(isOld ? "nad27" : "nad83"):\(zone) +type=crs"
    }
    let radii = try datum.definition.map { try CoordinateSystem($0, name: "").radii() }
    let ellipsoid = radii.map { "+a=\($0.equator) +b=\($0.pole)" } ?? "+ellps=WGS84"
    return "\(try method(zone: zone, unit: unit)) \(ellipsoid) +type=crs"
  }

  /// As GDAL reads it, `unit` is of the false origin alone, and the page's own coordinates are meters whatever it says.
  private func method(zone: Int, unit: Double) throws -> String {
    if kind == "UT" {
      guard (1...60).contains(abs(zone)) else { throw Self.impossible }
      let isSouth = zone < 0 || entry["Hemisphere"].text?.uppercased().hasPrefix("S") == true
      return "+proj=utm +zone=\(abs(zone))" + (isSouth ? " +south" : "")
    }
    guard let method = Self.methods[kind] else { throw FileError("its /LGIDict projection \(kind) is unsupported", "") }
    guard entry["CentralMeridian"].looseNumber != nil else { throw Self.impossible }
    let parameters = [
      ("CentralMeridian", "lon_0"), ("OriginLatitude", "lat_0"), ("StandardParallelOne", "lat_1"),
      ("StandardParallelTwo", "lat_2"), ("ScaleFactor", "k_0"), ("FalseEasting", "x_0"), ("FalseNorthing", "y_0"),
    ]
    let given = parameters.compactMap { key, name in
      entry[key].looseNumber.map { "+\(name)=\(key.hasPrefix("False") ? $0 * unit : $0)" }
    }
    return "+proj=\(method) " + given.joined(separator: " ")
  }
}
