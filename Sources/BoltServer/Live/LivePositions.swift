import BoltMarks
import BoltStore
import BoltSystem
import Synchronization

/// The vehicles' positions, as the server's threads share them.
final class LivePositions: Sendable {
  /// The answer to `GET /api/positions`.
  struct Changes: Encodable {
    let stamp: String
    let positions: [JSON]
  }

  private struct State {
    /// By key, each with the count at which it came.
    var latest: [String: (position: VehiclePosition, count: Int)] = [:]
    var count = 0
    /// The keys of the vehicles that were seen to be in the log at one stamp of it.
    var checked: Set<String> = [], marksStamp = ""
    var rate = RateLimit()
  }

  private let folder: PositionFolder
  /// Tells this server's counts from those of the one before it.
  private let run = String.randomID()
  private let state: Mutex<State>

  init(_ folder: PositionFolder) {
    self.folder = folder
    var start = State()
    for position in folder.all() { start.latest[VehiclePosition.key(of: position.unit)] = (position, 0) }
    state = Mutex(start)
  }

  /// Nil while no vehicle has reported.
  var stamp: String? { state.withLock { $0.latest.isEmpty ? nil : "\(run)-\($0.count)" } }

  func changes(since stamp: String?) -> Changes {
    let parts = (stamp ?? "").parts("-")
    let known = parts.count == 2 && parts[0] == run ? Int(parts[1]) ?? -1 : -1
    let (count, positions) = state.withLock { ($0.count, $0.latest.values.filter { $0.count > known }.map(\.position)) }
    return Changes(stamp: "\(run)-\(count)", positions: positions.sorted { $0.unit < $1.unit }.map(\.json))
  }

  /// Returns the vehicle's latest position, which is not this one if it came late.
  func take(_ report: VehiclePosition, limits: Limits, marksStamp: String, requireVehicle: () throws -> Void) throws
    -> VehiclePosition
  {
    let key = VehiclePosition.key(of: report.unit)
    let isChecked = try state.withLock { state in
      try state.rate.admit(perMinute: limits.positionsPerMinute, setting: "positions_per_minute")
      guard state.latest[key] != nil || state.latest.count < limits.vehicles else {
        throw HTTPResponse(
          .tooMany, "The limit of \(limits.vehicles) vehicles is reached. \(Limits.remedy("vehicles"))")
      }
      if state.marksStamp != marksStamp { (state.checked, state.marksStamp) = ([], marksStamp) }
      return state.checked.contains(key)
    }
    if !isChecked { try requireVehicle() }
    return try state.withLock { state in
      state.checked.insert(key)
      let last = state.latest[key]?.position
      guard let next = report.following(last) else { return last ?? report }
      state.count += 1
      state.latest[key] = (next, state.count)
      try folder.write(next)
      return next
    }
  }
}
