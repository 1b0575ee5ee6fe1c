import BoltBase
import BoltMarks
import BoltPlaces

/// The engines on one incident, and the hydrant that each has taken. Each writes a field of its own on the incident, so two
/// that are out of touch lose nothing.
package struct Engines {
  private let incident: Mark
  private let fleet: Fleet
  /// The name of the one that the device rides in, if it has any.
  private let own: String?

  private static let noHydrant = "none"
  /// In meters.
  private static let onScene = 100.0

  package init(on incident: Mark, own: String?, map: MarkMap, inFeet: Bool) {
    (self.incident, self.own, fleet) = (incident, own, Fleet(on: map, inFeet: inFeet))
  }

  private static func field(of engine: String) -> String { MarkField.hydrantPrefix + MarkWords.field(engine) }

  private var taken: [(engine: String, hydrant: String)] {
    incident.fields.filter { $0.name.hasPrefix(MarkField.hydrantPrefix) && $0.name != own.map(Self.field) }.map {
      (String($0.name.dropFirst(MarkField.hydrantPrefix.count)).substituting("_", " ").uppercased(), $0.value)
    }
  }

  /// Two hydrants may have one number, so the id goes with it.
  private static func name(of hydrant: Mark) -> String {
    [hydrant.ref, hydrant.shortID].compactMap { $0 }.joined(separator: " ")
  }

  /// The other engines that have taken it.
  package func takers(of hydrant: Mark) -> [String] {
    taken.filter { $0.hydrant == Self.name(of: hydrant) }.map { $0.engine }
  }

  package func isOwn(_ hydrant: Mark) -> Bool {
    own.flatMap { incident[field: Self.field(of: $0)] } == Self.name(of: hydrant)
  }

  /// Nil gives it up.
  package func take(_ hydrant: Mark?) -> [MarkEdit] {
    own.map {
      [MarkEdit(for: incident, fields: [(name: Self.field(of: $0), value: hydrant.map(Self.name) ?? Self.noHydrant)])]
    } ?? []
  }

  /// Tells the others that this one is coming.
  package func respond() -> [MarkEdit] { own.flatMap { incident[field: Self.field(of: $0)] } == nil ? take(nil) : [] }

  /// The others: "E2 on scene", "E3 0.4 mi away", or only the name of one that has not reported lately.
  package func others(around hit: Hit) -> [String] {
    let map = fleet.map
    let assigned = fleet.runs(on: incident).filter { $0.isOpen }.compactMap(fleet.vehicle).map { $0.shortName }
    let vehicles = map.lookup(MarkKind.vehicle, .everywhere)
    return (assigned + taken.map { $0.engine }).distinct(by: Self.field).filter {
      Self.field(of: $0) != own.map(Self.field)
    }.map { name in
      let vehicle = vehicles.first { Self.field(of: $0.shortName) == Self.field(of: name) }
      guard let position = vehicle.flatMap(map.position),
        map.now.seconds - position.time.seconds <= VehiclePosition.life,
        let meters = hit.place?.meters(to: position.place)
      else { return name }
      return name + (meters < Self.onScene ? " on scene" : " \(fleet.inWords(meters)) away")
    }
  }
}
