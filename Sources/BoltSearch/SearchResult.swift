import BoltBase
import BoltPlaces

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
  /// For a number that is not on the map, those on either side of it, and its street. They are never hits.
  public package(set) var nearby: [Hit] = []
  /// The parts that were made out of a query that holds more than its place.
  package var understood: [UnderstoodPart] = []
  /// The query names no place that the maps know surely, so it may name a mark.
  package var mayBeMark = false
  /// Nothing in the query is likely to be a place, known or not. An update to a call is often such.
  package var namesNoPlace = false
  /// Of a message without a plain place: the 950 of "now at 950 Walnut".
  package var possibleHouseNumbers: [String] = []
  /// The message only says how the query was read, and leaves nothing to choose.
  package var isMessageARemark = false

  /// Of an update: a place that it names, and does not give as the call's.
  package internal(set) var placeInPassing: String?

  var context: PlaceContext?
  /// The number or the street is not known, so any hits are other houses.
  var isAbsent = false
  var crossStreetFit = CrossStreetFit.unknown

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
    let numbers = nearby.filter { $0.kind == .address }
    if !numbers.isEmpty { advice += " Nearest numbers: \(numbers.map { $0.titleAndPlace }.listed())." }
    for other in nearby.filter({ $0.kind != .address }).distinct(by: { $0.text }) {
      if other.kind == .street, !numbers.isEmpty { continue }
      advice += " \(other.text) is on \(nearby.filter { $0.text == other.text }.map { $0.sheet }.distinct.listed())."
    }
    return advice
  }

  /// How the query was read; nil if it held nothing but its place.
  package var reading: String? {
    let parts = understood.filter { $0.role != .evidenceFor && $0.role != .evidenceAgainst }
    return parts.isEmpty ? nil : "Read as \(parts.map { $0.inWords }.joined(separator: "; "))."
  }

  /// "3" for APT 3.
  package var unit: String? { understood.first { $0.role == .unit }?.text }

  /// What spoke for and against that reading.
  package var evidence: String? {
    let sides = [("For", UnderstoodPart.Role.evidenceFor), ("Against", .evidenceAgainst)].compactMap { side, role in
      understood.filter { $0.role == role }.map { $0.text }.nonEmpty.map { "\(side): \($0.joined(separator: "; "))." }
    }
    return sides.joined(separator: " ").nonEmpty
  }

  /// Adds to the message, and leaves no hit sure.
  mutating func doubt(_ reason: String) {
    remark(reason)
    isMessageARemark = false
    for index in hits.indices { hits[index].certainty = .possible }
  }

  /// Adds to the message, and leaves a sure answer sure.
  mutating func remark(_ sentence: String) {
    isMessageARemark = isMessageARemark || message == nil
    message = [message, sentence].compactMap { $0 }.joined(separator: " ")
  }

  /// The one place that the query means. It fails, saying why, if there is none or if there are several.
  package func onePlace(query: String) -> Result<Hit, BoltError> {
    guard let first = hits.first, message == nil || isMessageARemark else {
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
    var place = first
    place.remark = message
    return .success(place)
  }

  /// The one place that the query means, if it is sure enough to go to without asking.
  package var surePlace: Hit? {
    guard case .success(let hit) = onePlace(query: ""), hit.certainty != .possible else { return nil }
    return hit
  }

  package static func isSamePlace(_ hit: Hit, as first: Hit) -> Bool {
    if let here = first.place, let there = hit.place { return here.meters(to: there) <= samePlaceMeters }
    if let here = first.spot, let there = hit.spot {
      return here.distance(to: there) <= first.metersPerUnit.map { samePlaceMeters / $0 } ?? samePlacePoints
    }
    let oneIsTheOthersPlate = hit.sheet == first.plate || hit.plate == first.sheet
    let isBeside = hit.sheet == first.sheet && hit.rect.center.distance(to: first.rect.center) <= samePlacePoints
    return oneIsTheOthersPlate || isBeside
  }
}

/// Something that a query was found to say.
package struct UnderstoodPart: Sendable, Equatable {
  package enum Role: String, Sendable {
    case place, unit, town
    /// No address point names any town.
    case uncheckedTown = "unchecked_town"
    case crossStreet = "cross_street"
    case otherPlace = "other_place"
    case evidenceFor = "evidence_for"
    case evidenceAgainst = "evidence_against"
  }

  package let role: Role
  package let text: String

  package init(_ role: Role, _ text: String) {
    self.role = role
    self.text = text
  }

  var inWords: String {
    switch role {
    case .place, .evidenceFor, .evidenceAgainst: text
    case .unit: "unit \(text)"
    case .town: "in \(text)"
    case .uncheckedTown: "\(text) not checked"
    case .crossStreet: "near \(text)"
    case .otherPlace: "also \(text)"
    }
  }
}
