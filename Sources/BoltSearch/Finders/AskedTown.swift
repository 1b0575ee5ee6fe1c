import BoltBase
import BoltPlaces

/// The town that a query names, to be held against those that the address points name.
final class AskedTown {
  let name: String
  private let key: String
  private let gazetteer: Gazetteer

  /// In meters: at a town's limit, a place may be of any town whose points are this near.
  private static let borderland = 150.0
  /// In letters: a dispatch system's code for a town has at most this many.
  private static let longestCode = 4

  /// Nil where the address points name no towns.
  init?(_ name: String, in gazetteer: Gazetteer) {
    guard gazetteer.namesTowns else { return nil }
    self.name = name
    self.gazetteer = gazetteer
    key = StreetName.words(of: name).joined()
  }

  func isAmong(_ towns: [String]) -> Bool { towns.isEmpty || towns.contains(where: answers) }

  /// The town that a hit lies in, if that is known to be another.
  func other(at hit: Hit) -> String? {
    let towns = hit.towns.nonEmpty ?? towns(around: hit)
    return isAmong(towns) ? nil : towns.first
  }

  /// Those in this town, if it has any.
  func narrowing(_ hits: [Hit]) -> [Hit] { hits.filter { other(at: $0) == nil }.nonEmpty ?? hits }

  /// By its name, or by a code made of its letters in their order.
  private func answers(_ town: String) -> Bool {
    let known = StreetName.words(of: town).joined()
    guard known != key else { return true }
    let mayBeCode = key.utf8.count <= Self.longestCode && gazetteer.town([key]) == nil
    return mayBeCode && key.isAbbreviation(of: known)
  }

  /// Those of the nearest address points on its street, the nearest first.
  private func towns(around hit: Hit) -> [String] {
    guard let place = hit.place, let street = hit.ownStreet ?? hit.street else { return [] }
    let points = StreetChoice(StreetName(street), in: gazetteer).bestInPoints.flatMap { gazetteer.points(on: $0) }
    guard let nearest = points.least(by: { $0.place.meters(to: place) }) else { return [] }
    return nearest.towns + points.filter { $0.place.meters(to: place) < Self.borderland }.flatMap { $0.towns }
  }
}
