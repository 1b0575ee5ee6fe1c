import BoltKit
import BoltMarks
import BoltStore

/// Records the calls and vehicles that a dispatch system posts.
package struct Dispatch {
  private let recorder: MarkRecorder
  private let log: MarkLog

  private static let author = "dispatch"

  init(_ recorder: MarkRecorder, log: MarkLog) {
    self.recorder = recorder
    self.log = log
  }

  /// Returns its mark's id. Only what differs from dispatch's last word is recorded, so a call that is sent again
  /// undoes nothing that a crew has done. `search` looks on the maps alone: an earlier call is no evidence of a place.
  package func take(call ref: String, text: String, status: String?, search: (String) throws -> SearchResult) throws
    -> String
  {
    let id =
      try log.marks(withRef: ref, ofKind: MarkKind.incident).first { $0.ref == ref }?.id
      ?? FeedPlan.markID(MarkKind.incident, ref)
    let history = try log.history(of: id)
    let own = history.filter { $0.author == Self.author }
    let said = Mark(history: own, legend: Legend())
    var change = MarkChange()
    if history.isEmpty {
      change.kind = MarkKind.incident
      change.ref = ref
      change.status = "open"
    }
    if let status, MarkWords.status(status) != own.last(where: \.setsStatus)?.status { change.status = status }
    if text != said.text {
      change.text = text
      if !history.isEmpty { reopen(Mark(history: history, legend: Legend()), as: status ?? "open", in: &change) }
      // A call is kept even if the search fails. Its old place must not pass for the new text's, unless a person
      // chose it.
      let wasPlacedByDispatch = history.last { $0.values.contains { $0.place != nil } }?.author == Self.author
      let place =
        try (try? search(text))?.surePlace.map { try MarkPlace(at: $0, query: text) }
        ?? (wasPlacedByDispatch ? MarkPlace() : nil)
      if place?.rounded.isSameSpot(as: said.place) == false { change.place = place }
    }
    if change.text != nil || change.status != nil {
      try recorder.record(fed: [(id, change, .now)], author: Self.author)
    }
    return id
  }

  /// New words may be a rekindle, or a number that is used again.
  private func reopen(_ incident: Mark, as status: String, in change: inout MarkChange) {
    guard incident.isOver(at: .now), Legend()[MarkKind.incident].condition(of: MarkWords.status(status)) == .working
    else { return }
    change.status = status
    if incident.isRemoved { change.isRemoved = false }
  }

  /// Makes the vehicle if there is none, or brings it back if it was removed.
  func requireVehicle(_ unit: String) throws {
    let known = try log.marks(withRef: unit, ofKind: MarkKind.vehicle).first
    let id = known?.id ?? FeedPlan.markID(MarkKind.vehicle, VehiclePosition.key(of: unit))
    guard try known?.isRemoved ?? !log.hasMark(id) else { return }
    var change = MarkChange()
    change.kind = MarkKind.vehicle
    change.ref = unit
    if known != nil { change.isRemoved = false }
    try recorder.record(fed: [(id, change, .now)], author: Self.author)
  }
}

extension Binder {
  func dispatch() throws -> Dispatch { Dispatch(try recorder(), log: markLog) }
}
