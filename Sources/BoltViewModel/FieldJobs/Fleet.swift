import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// One vehicle's time on one incident. It is a mark of its own, so two devices can assign at once and lose nothing.
package struct Run {
  let mark: Mark

  static let vehicleField = "vehicle", incidentField = "incident", odometerField = "odometer"
  static let endField = "ended"

  var vehicle: String { mark[field: Self.vehicleField] ?? "" }
  var incident: String { mark[field: Self.incidentField] ?? "" }
  var isOpen: Bool { mark.condition == .working && mark[field: Self.endField] == nil }

  func seconds(at now: Timestamp) -> Double {
    let end = isOpen ? now : mark[field: Self.endField].flatMap { Timestamp($0) } ?? mark.updated
    return Double(max(0, end.seconds - mark.time.seconds))
  }
}

/// The vehicles, and what they are doing.
package final class Fleet {
  struct Suggestion {
    let vehicle: PlacedMark
    /// "1.2 km by road", or why that is not known.
    let way: String
    /// Why it may not be where it is thought to be.
    let doubt: String?
  }

  /// Oldest first.
  let runs: [Run]
  let map: MarkMap
  let inFeet: Bool
  private let vehicles: [Mark]
  private let runsByIncident: [String: [Run]]
  private lazy var equipmentByVehicle = Dictionary(
    grouping: map.lookup(MarkKind.equipment, .everywhere).naturallySorted { $0.shortName }
  ) {
    VehiclePosition.key(of: $0.carrier ?? "")
  }

  static let recipientField = "to"
  private static let free = "available", acknowledged = "acknowledged"
  private static let suggestionCount = 3

  package init(on map: MarkMap, inFeet: Bool) {
    self.map = map
    self.inFeet = inFeet
    vehicles = map.lookup(MarkKind.vehicle, .everywhere).naturallySorted { $0.shortName }
    runs = map.lookup(MarkKind.run, .everywhere).sorted { ($0.time, $0.id) < ($1.time, $1.id) }.map { Run(mark: $0) }
    runsByIncident = Dictionary(grouping: runs) { $0.incident }
  }

  func vehicle(of run: Run) -> Mark? { vehicles.first { $0.id == run.vehicle } }
  func runs(on incident: Mark) -> [Run] { runsByIncident[incident.id] ?? [] }
  func openRuns(of vehicle: Mark) -> [Run] { runs.filter { $0.isOpen && $0.vehicle == vehicle.id } }

  /// Only a status that is known to mean ready counts as that: "on scene" does not.
  func isFree(_ vehicle: Mark) -> Bool {
    let words = map.placed(vehicle).kind.statusWords
    return vehicle.isAvailable(at: map.now) && words.meaning(of: vehicle.status ?? "") == .working
      && openRuns(of: vehicle).isEmpty
  }

  func readiness(of vehicle: Mark) -> String {
    if let run = openRuns(of: vehicle).last { return "Assigned: \(run.mark.text)" }
    return isFree(vehicle) ? "Free" : "Not free: \(vehicle.status ?? "expired")"
  }

  /// "Reported 2 min ago".
  func location(of vehicle: Mark) -> String {
    let mark = map.placed(vehicle).mark
    guard !mark.place.isNowhere else { return "No position" }
    return (map.position(of: mark)?.time == mark.placed ? "Reported " : "Placed by hand ")
      + mark.placed.ageInWords(at: map.now)
  }

  // MARK: Tools

  private static func list(_ text: String?) -> [String] {
    (text ?? "").substituting(";", ",").parts(",").map { $0.trimmed }.filter { !$0.isEmpty }
  }

  /// All that any vehicle carries.
  var tools: [String] {
    vehicles.flatMap(tools).distinct { $0.squashed }.naturallySorted
  }

  func equipment(on vehicle: Mark) -> [Mark] { equipmentByVehicle[VehiclePosition.key(of: vehicle.shortName)] ?? [] }

  /// With the equipment on it that is in service.
  private func tools(of vehicle: Mark) -> [String] {
    Self.list(vehicle[field: MarkField.tools])
      + equipment(on: vehicle).filter { $0.isAvailable(at: map.now) }.map { $0[field: MarkField.name] ?? $0.shortName }
  }

  private func carries(_ needs: [String], _ vehicle: Mark) -> Bool {
    let own = tools(of: vehicle).map { $0.plainWords }
    return needs.allSatisfy { need in own.contains { need.plainWords.allSatisfy($0.contains) } }
  }

  /// What an incident is found by besides its own words: its vehicles, and what they carry.
  func words(for incident: Mark) -> [String] {
    runs(on: incident).compactMap(vehicle).flatMap { [$0.shortName, $0[field: MarkField.tools] ?? ""] }
  }

  // MARK: Suggesting

  /// The free vehicles with all that the incident needs: the nearest by road, and then those that cannot be routed.
  func suggestions(for incident: Mark, at hit: Hit?) -> [Suggestion] {
    let able = vehicles.filter { isFree($0) && carries(Self.list(incident[field: MarkField.needs]), $0) }
    let byLine = able.map { vehicle in
      (vehicle: vehicle, meters: hit.flatMap { map.offset(from: $0, to: vehicle.place)?.length })
    }
    .sorted { $0.meters ?? .infinity < $1.meters ?? .infinity }
    var routed: [(meters: Double, suggestion: Suggestion)] = []
    var others: [Suggestion] = []
    let router = try? map.router(inFeet: inFeet).get()
    for (vehicle, straight) in byLine {
      if routed.count >= Self.suggestionCount, routed[Self.suggestionCount - 1].meters < straight ?? .infinity { break }
      let placed = map.placed(vehicle)
      let isOld = !vehicle.place.isNowhere && map.now.seconds - vehicle.placed.seconds > VehiclePosition.life
      func suggestion(_ way: String) -> Suggestion {
        Suggestion(vehicle: placed, way: way, doubt: isOld ? location(of: vehicle) : nil)
      }
      if let hit, let start = start(of: placed), let route = try? router?.route(from: start, to: hit).get() {
        routed.append((route.meters, suggestion(inWords(route.meters) + " by road")))
        routed = routed.sorted { $0.meters < $1.meters }
      } else {
        others.append(suggestion(straight.map { inWords($0) + " direct, no route" } ?? "Distance not known"))
      }
    }
    return routed.prefix(Self.suggestionCount).map { $0.suggestion } + others.prefix(Self.suggestionCount)
  }

  private func start(of vehicle: PlacedMark) -> Hit? {
    vehicle.ground.map { Hit(at: $0, titled: vehicle.title) }
      ?? map.showings(of: vehicle, isSure: true).first { $0.doubt == nil }
  }

  func inWords(_ meters: Double) -> String { Distance(meters: meters).inWordsForDriving(inFeet: inFeet) }

  // MARK: Orders

  func assign(_ vehicle: Mark, to incident: Mark) -> [MarkEdit] {
    guard !openRuns(of: vehicle).contains(where: { $0.incident == incident.id }) else { return [] }
    let start = map.position(of: vehicle).map { [(name: Run.odometerField, value: String($0.odometer.whole))] } ?? []
    let fields = [(name: Run.vehicleField, value: vehicle.id), (name: Run.incidentField, value: incident.id)] + start
    let run = MarkEdit(making: MarkKind.run, text: "\(vehicle.shortName) to \(incident.shortName)", fields: fields)
    let call = message("Respond to \(incident.shortName). \(incident.text)", to: vehicle, about: incident)
    return [run, call] + (isFree(vehicle) ? [MarkEdit(for: vehicle, status: MarkKind.busyStatus)] : [])
  }

  /// A vehicle that broke down meanwhile keeps that status.
  func release(_ run: Run) -> [MarkEdit] {
    guard run.isOpen else { return [] }
    let distance = meters(of: run).map { [(name: MarkField.meters, value: String($0.whole))] } ?? []
    let end = MarkEdit(for: run.mark, status: "closed", fields: [(name: Run.endField, value: map.now.text)] + distance)
    guard let vehicle = vehicle(of: run) else { return [end] }
    let unanswered = messages(to: vehicle).filter {
      !Self.isAnswered($0) && $0[field: Run.incidentField] == run.incident
    }
    let isFreed =
      vehicle.status == MarkKind.busyStatus && openRuns(of: vehicle).allSatisfy { $0.incident == run.incident }
    return [end] + unanswered.map { MarkEdit(for: $0, status: "canceled") }
      + (isFreed ? [MarkEdit(for: vehicle, status: Self.free)] : [])
  }

  func close(_ incident: Mark) -> [MarkEdit] {
    runs(on: incident).flatMap(release).distinct { $0.mark } + [MarkEdit(for: incident, status: "closed")]
  }

  /// The changes that put a record on a mark. The commander's report ends its incident.
  package func file(_ record: FormRecord, for mark: Mark) -> [MarkEdit] {
    var edit = MarkEdit(for: mark)
    edit.change.record = record
    if !record.failed.isEmpty { edit.change.seen = mark.claims.ids }
    let ends = record.form == Form.commandersReport && !mark.isOver(at: map.now)
    return [edit] + (ends ? close(mark) : [])
  }

  /// Nil unless the vehicle has reported all along.
  func meters(of run: Run) -> Double? {
    guard run.isOpen else { return run.mark[field: MarkField.meters].flatMap(MarkWords.number) }
    guard let start = run.mark[field: Run.odometerField].flatMap(MarkWords.number),
      let position = vehicle(of: run).flatMap(map.position), position.odometer.rounded() >= start,
      map.now.seconds - position.time.seconds <= VehiclePosition.life
    else { return nil }
    return position.odometer.rounded() - start
  }

  // MARK: Messages

  package func message(_ text: String, to vehicle: Mark, about incident: Mark? = nil) -> MarkEdit {
    let subject = incident.map { [(name: Run.incidentField, value: $0.id)] } ?? []
    return MarkEdit(
      making: MarkKind.message, text: text, fields: [(name: Self.recipientField, value: vehicle.id)] + subject)
  }

  /// The newest first.
  package func messages(to vehicle: Mark) -> [Mark] {
    map.lookup(MarkKind.message, .everywhere).filter { $0[field: Self.recipientField] == vehicle.id }.sorted {
      $0.time > $1.time
    }
  }

  func acknowledge(_ message: Mark) -> [MarkEdit] { [MarkEdit(for: message, status: Self.acknowledged)] }

  static func isAnswered(_ message: Mark) -> Bool { message.status != nil }

  /// "Acknowledged 2 min ago".
  func state(of message: Mark) -> String {
    guard let status = message.status else { return "Sent \(message.time.ageInWords(at: map.now)), NOT acknowledged" }
    return status.capitalizingFirst + " " + message.updated.ageInWords(at: map.now)
  }
}
