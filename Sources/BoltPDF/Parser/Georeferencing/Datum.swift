import BoltBase
import Synchronization

/// The datum that a map's longitudes and latitudes are on. Older ones lie up to 450 m from WGS 84.
struct Datum {
  /// For PROJ. Nil for a current datum: those lie within a meter or two of WGS 84, and are not worth loading it for.
  let definition: String?

  static let current = Datum(definition: nil)

  private static let currentNames = [
    "wgs1984", "wgs84", "worldgeodeticsystem1984", "northamerican1983", "northamericandatum1983", "nad83", "nad1983",
    "etrs1989", "europeanterrestrialreferencesystem1989",
  ]
  private static let currentCodes = [4326, 3857, 4269, 4258]

  /// Making one takes PROJ a tenth of a second, and a book's sheets all share theirs.
  private static let shifts = Mutex<[String: CoordinateSystem.Conversion]>([:])

  init(definition: String?) { self.definition = definition }

  /// From an entry's well-known text, or failing that its EPSG code.
  init(wellKnownText: String, code: Int?) {
    // The name alone, since an older datum's text may mention WGS 84 further on.
    let parts = wellKnownText.parts("\"")
    let keyword = parts.firstIndex { $0.hasSuffix("DATUM[") || $0.hasSuffix("ENSEMBLE[") }
    if let name = keyword.flatMap({ parts.dropFirst($0 + 1).first })?.squashed {
      definition = Self.currentNames.contains(where: name.has) ? nil : wellKnownText
    } else {
      definition = code.flatMap { Self.currentCodes.contains($0) || $0 <= 0 ? nil : "EPSG:\($0)" }
    }
  }

  func onWGS84(_ places: [LonLat]) throws -> [LonLat] {
    guard let definition else { return places }
    return try Self.shifts.withLock { shifts in
      let shift = try shifts[definition] ?? CoordinateSystem(definition, name: "").geographic().conversionToWGS84()
      shifts[definition] = shift
      return places.compactMap { shift.place(of: $0.asPoint) }
    }
  }
}
