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
  package func take(
    call ref: String, text: String, status: String?, at posted: LonLat? = nil, search: (String) throws -> SearchResult
  ) throws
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
    }
    let hasMoved = posted != nil && posted?.asField != said.postedPlace?.asField
    if let posted, hasMoved { change.fields = [(MarkField.postedPlace, posted.asField)] }
    if change.text != nil || !change.fields.isEmpty {
      let wasPlacedByPerson =
        history.last { $0.values.contains { $0.place != nil } }.map { $0.author != Self.author } ?? false
      // A call is kept even if the search fails.
      var found = (try? search(text)) ?? SearchResult()
      // A street is only a remark to a call that has an address, but it moves one that had only another street.
      if found.hits.first?.kind == .street, let before = said.place.address,
        (try? search(before))?.surePlace?.kind == .street
      {
        found.namesNoPlace = false
      }
      // A number that dispatch has sent before, such as that of the run, is no new house.
      let sent = Set(([said.text] + said.earlierTexts.map(\.text)).flatMap(\.plainWords))
      if !found.possibleHouseNumbers.allSatisfy(sent.contains) { found.namesNoPlace = false }
      if !own.isEmpty {
        found = found.asUpdate(to: (try? search(said.earlierTexts.first?.text ?? said.text)) ?? SearchResult())
        if found.placeInPassing != nil { found.namesNoPlace = true }
      }
      let place = try Self.place(of: text, found: found, posted: posted, after: said, keepsUnsure: wasPlacedByPerson)
      if place?.rounded.isSameSpot(as: said.place) == false { change.place = place }
    }
    if change.text != nil || change.status != nil || !change.fields.isEmpty {
      try recorder.record(fed: [(id, change, .now)], author: Self.author)
    }
    return id
  }

  /// Nil leaves it where it is. Its old place must not pass for that of a text which names another, and neither must
  /// coordinates that have only been sent again.
  private static func place(of text: String, found: SearchResult, posted: LonLat?, after said: Mark, keepsUnsure: Bool)
    throws -> MarkPlace?
  {
    let hasMoved = posted != nil && posted?.asField != said.postedPlace?.asField
    if found.namesNoPlace, !said.place.isNowhere, said.place.address != nil || !hasMoved { return nil }
    if let sure = found.surePlace, sure.kind != .street || posted == nil { return try MarkPlace(at: sure, query: text) }
    guard !keepsUnsure else { return nil }
    let isCurrent = hasMoved || (said.place.address == nil && !said.place.isNowhere)
    return isCurrent ? posted.map(MarkPlace.init(ground:)) ?? MarkPlace() : MarkPlace()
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
