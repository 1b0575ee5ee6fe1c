/// What a search found, and what it has to say when that is not a sure answer.
public struct SearchResult: Sendable, Equatable {
  /// Best first.
  public package(set) var hits: [Hit] = []
  /// Sheets that could not be searched, in whole or in part.
  public package(set) var unread: [String] = []
  /// Why there is no sure answer.
  public package(set) var message: String?
  /// Streets that a misspelled one may have meant.
  public package(set) var suggestions: [String] = []
  /// The numbers on either side of one that is not on the map. They are never hits.
  public package(set) var nearby: [Hit] = []

  /// Hits farther apart than this are two places: in meters, or without georeferencing in points.
  private static let samePlaceMeters = 60.0, samePlacePoints = 80.0

  package init(hits: [Hit] = [], message: String? = nil) {
    self.hits = hits
    self.message = message
  }

  /// The message with what is on offer instead, in words.
  package var advice: String? {
    guard var advice = message else { return nil }
    if !suggestions.isEmpty { advice += " Did you mean \(suggestions.listed(or: true))?" }
    if !nearby.isEmpty { advice += " Nearest numbers: \(nearby.map { $0.titleAndPlace }.listed())." }
    return advice
  }

  /// The one place that the query means. It fails, saying why, if there is none or if there are several.
  package func onePlace(query: String) -> Result<Hit, BoltError> {
    guard let first = hits.first, message == nil || first.kind == .place else {
      let gaps = unread.isEmpty ? "" : " Not searched: \(unread.listed(most: 40))."
      return .failure(BoltError("", (advice ?? "") + gaps))
    }
    guard first.kind != .street else {
      return .failure(BoltError(query, "a street is no one place", "Add a house number or a cross street."))
    }
    let rivals = hits.filter { $0.certainty == first.certainty && !Self.isSamePlace($0, as: first) }
    guard rivals.isEmpty else {
      let places = ([first] + rivals).map { $0.titleAndPlace }.listed(or: true, most: 5)
      return .failure(BoltError(query, "it could be \(places)", "Add the street, or give a latitude and longitude."))
    }
    return .success(first)
  }

  /// The one place that the query means, if it is sure enough to go to without asking.
  package var surePlace: Hit? {
    guard case .success(let hit) = onePlace(query: ""), hit.certainty != .possible else { return nil }
    return hit
  }

  private static func isSamePlace(_ hit: Hit, as first: Hit) -> Bool {
    if let here = first.place, let there = hit.place { return here.meters(to: there) <= samePlaceMeters }
    let oneIsTheOthersPlate = hit.sheet == first.plate || hit.plate == first.sheet
    let isBeside = hit.sheet == first.sheet && hit.rect.center.distance(to: first.rect.center) <= samePlacePoints
    return oneIsTheOthersPlate || isBeside
  }
}
