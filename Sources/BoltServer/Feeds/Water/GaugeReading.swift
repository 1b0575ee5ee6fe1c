import BoltBase
import BoltSystem

/// One value of the USGS Water Data API's `continuous` or `latest-continuous` collection.
package struct GaugeReading {
  let gauge: String, series: String
  /// It is no day's mean or extreme.
  let isInstantaneous: Bool
  /// The field that it goes into.
  let field: String
  /// As it was written. Nil where there is none, or a qualifier says that it is not to be used.
  let value: String?
  /// Such as ICE, with commas between.
  let qualifiers: String
  /// What a height is measured from, where the reading names that. A stage is from the gauge's own zero.
  let datum: String
  let unit: String
  let time: Timestamp
  let place: LonLat?

  /// By the USGS's parameter codes.
  private static let fields = [
    "00065": stage, "00060": "discharge", "00010": "temperature", "00054": "storage", "00062": "elevation",
    "62614": "elevation_ngvd29", "62615": "elevation_navd88", "63158": "elevation_ngvd29", "63160": "elevation_navd88",
    "72019": "depth_to_water",
  ]
  /// These leave a value true. The service publishes no list, so any other may not.
  private static let harmlessQualifiers: Set = [
    "ESTIMATED", "REVISED", "URBAN", "REGULATED", "TIDE", "OTHERAGENCY", "OPPORTUNISTIC", "FORCEINTERPOLATION",
    "ZEROFLOW",
    "PROVISIONAL", "APPROVED", "A", "P", "E",
  ]
  static let stage = "stage"
  private static let missing = -999_999.0

  package static func all(in page: JSON) throws -> [Result<GaugeReading, any Error>] {
    guard page["type"].string == "FeatureCollection" else {
      throw BoltError(
        "", "it is not GeoJSON from the USGS Water Data API", "Use its collection continuous or latest-continuous.")
    }
    return page["features"].items.map { feature in Result { try GaugeReading(feature) } }
  }

  static func pageAfter(_ page: JSON) -> String? {
    page["links"].items.first { $0["rel"].string == "next" }?["href"].string
  }

  private init(_ feature: JSON) throws {
    let reading = feature["properties"]
    guard let gauge = reading["monitoring_location_id"].string?.nonEmpty, let code = reading["parameter_code"].string,
      let time = reading["time"].string.flatMap({ Timestamp($0) })
    else { throw BoltError("", "a reading lacks its monitoring_location_id, parameter_code or time") }
    self.gauge = gauge
    self.time = time
    series = reading["time_series_id"].plainText
    isInstantaneous = ["", "00011"].contains(reading["statistic_id"].plainText)
    field = Self.fields[code] ?? "parameter_" + code.squashed
    unit = reading["unit_of_measure"].plainText.nonEmpty ?? "(no unit)"
    let written = reading["value"].plainText
    let given = reading["qualifier"]
    let codes = (given.items.nonEmpty ?? [given]).flatMap { $0.plainText.plainWords }.map { $0.uppercased() }
    let isUsable = codes.allSatisfy(Self.harmlessQualifiers.contains)
    value = Double(decimal: written).flatMap { $0 == Self.missing || !isUsable ? nil : written }
    qualifiers = codes.filter { !["PROVISIONAL", "APPROVED", "A", "P"].contains($0) }.joined(separator: ", ")
    datum = reading["vertical_datum"].plainText
    let numbers = feature["geometry"]["coordinates"].items.compactMap(\.double)
    place = [numbers].filter { $0.count >= 2 }.map { LonLat(lon: $0[0], lat: $0[1]) }.first(where: \.isPossible)
  }
}
