import BoltCore

/// How sure a hit is. The order runs from most to least sure.
public enum Certainty: String, Sendable, CaseIterable {
  /// An address point agrees.
  case confirmed
  /// The street was inferred from the map and is the one asked for.
  case likely
  /// Only the number is known to match.
  case possible

  package var rank: Int { self == .confirmed ? 0 : self == .likely ? 1 : 2 }
}

/// A place that answers a query.
public struct Hit: Sendable, Equatable {
  package enum Kind: String, Sendable { case address, street, crossing, place }

  public package(set) var sheet = ""
  /// Counts from 1.
  public package(set) var page = 1
  public package(set) var rect = Rect()
  /// The house number as printed; or the street, crossing or coordinates.
  public package(set) var text = ""
  /// The street that the house is on, if that is known. For a `possible` hit it may not be the one asked for.
  public package(set) var street: String?
  public package(set) var certainty = Certainty.possible
  /// Nil on a sheet without georeferencing.
  public package(set) var place: LonLat?
  /// A detail plate that shows the same spot.
  public package(set) var plate: String?
  package var kind = Kind.address
  /// Where on the sheet, in words.
  package var region = ""

  package init() {}

  package var title: String { kind == .address ? [text, street].compactMap { $0 }.joined(separator: " ") : text }
}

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

  package init() {}

  /// The message with what is on offer instead, in words.
  package var advice: String? {
    let others = nearby.map { "\($0.title) (\($0.sheet), \($0.region))" }
    return message.map {
      $0 + (suggestions.isEmpty ? "" : " Did you mean \(suggestions.listed(or: true))?")
        + (others.isEmpty ? "" : " Nearest numbers: \(others.listed()).")
    }
  }
}

extension Hit: JSONValue {
  package var json: JSON {
    JSON([
      "sheet": sheet, "page": page, "rect": rect, "text": text, "street": street, "certainty": certainty.rawValue,
      "lon": place?.lon.rounded(places: 7), "lat": place?.lat.rounded(places: 7), "kind": kind.rawValue,
      "region": region, "plate": plate,
    ])
  }
}

extension SearchResult: JSONValue {
  package var json: JSON {
    JSON(["hits": hits, "unread": unread, "message": message, "suggestions": suggestions, "nearby": nearby])
  }
}
