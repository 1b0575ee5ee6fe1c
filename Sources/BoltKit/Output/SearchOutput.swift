import BoltSystem

package struct HitOutput: Encodable {
  let sheet: String
  let page: Int
  let rect: [Double]
  let text: String
  @Nullable var street: String?
  let certainty: String
  @Nullable var lon: Double?
  @Nullable var lat: Double?
  let kind: String
  let region: String
  @Nullable var plate: String?
  /// Only where it is true.
  let estimated: Bool?
  /// Only where an address point names one, and for a mark.
  let town: String?, unit: String?, mark: String?

  package init(_ hit: Hit) {
    sheet = hit.sheet
    page = hit.page
    rect = hit.rect.roundedNumbers
    text = hit.text
    street = hit.street
    certainty = hit.certainty.rawValue
    lon = hit.place?.rounded.lon
    lat = hit.place?.rounded.lat
    kind = hit.kind.rawValue
    region = hit.region
    plate = hit.plate
    estimated = hit.isEstimated ? true : nil
    town = hit.towns.first
    unit = hit.unit
    mark = hit.mark
  }
}

package struct SearchOutput: Encodable {
  struct Part: Encodable { let role: String, text: String }

  /// The server does not repeat it.
  let query: String?
  /// Whether the first hit is the one place that the query means.
  let sure: Bool
  let hits: [HitOutput]
  let unread: [String]
  @Nullable var message: String?
  let suggestions: [String]
  let nearby: [HitOutput]
  let understood: [Part]

  package init(_ result: SearchResult, query: String? = nil) {
    self.query = query
    sure = result.surePlace != nil
    hits = result.hits.map(HitOutput.init)
    unread = result.unread
    message = result.message
    suggestions = result.suggestions
    nearby = result.nearby.map(HitOutput.init)
    understood = result.understood.map { Part(role: $0.role.rawValue, text: $0.text) }
  }
}
