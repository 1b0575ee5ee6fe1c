import BoltBase

/// One change to a mark's status.
package struct StatusClaim: Sendable, Equatable, Packable {
  package enum Source: Sendable, PackableCase { case person, table, tableOfReleaseOne }

  /// Its entry's.
  package var id = ""
  package var status: String?
  package var condition = Condition.working
  package var author = ""
  package var time = Timestamp()
  package var source = Source.person
  var sequence = 0
  /// An import came after it and knew of it, so that the two are in no conflict.
  var wasSeenByImport = false

  package init() {}

  init(_ status: String?, in entry: MarkEntry, of kind: MarkKind) {
    id = entry.id
    self.status = status
    condition = kind.condition(of: status)
    author = entry.author
    time = entry.time
    sequence = entry.sequence
    if entry.isImport { source = entry.list == nil ? .tableOfReleaseOne : .table }
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &status, &condition, &author, &time, &source)
    wire.pass(&sequence, &wasSeenByImport)
  }
}

/// The changes to a mark's status that no later one has replaced. There are several after edits that were made apart,
/// and where a table disagrees with a crew.
package struct StatusClaims: Sendable, Equatable, Packable {
  /// In the order of the log.
  package private(set) var standing: [StatusClaim] = []

  package init() {}

  package var ids: [String] { standing.map { $0.id } }

  mutating func add(_ status: String?, from entry: MarkEntry, to kind: MarkKind) {
    // A table knows less of a hydrant than the crew that stood before it, but a fleet's own list knows its vehicles.
    let yieldsToPeople = entry.isImport && kind.id != MarkKind.vehicle
    standing = standing.compactMap { claim in
      guard entry.hasSeen(claim) else { return claim.id == entry.id ? nil : claim }
      guard yieldsToPeople, claim.source == .person else { return nil }
      var kept = claim
      kept.wasSeenByImport = true
      return kept
    }
    standing.append(StatusClaim(status, in: entry, of: kind))
  }

  /// For an edit that sets no status, but takes one for granted.
  mutating func add(implied status: String?, by edit: MarkEntry, of kind: MarkKind) {
    guard !ids.contains(edit.id) else { return }
    standing.append(StatusClaim(status, in: edit, of: kind))
  }

  /// For a mark that has become another kind.
  mutating func read(as kind: MarkKind) {
    for index in standing.indices { standing[index].condition = kind.condition(of: standing[index].status) }
  }

  /// The safe one, and of equals the last: a hydrant is out of service, and a hazard current, if any says so.
  func verdict(on kind: MarkKind) -> StatusClaim? {
    let conditions = standing.map { $0.condition }
    let safe = kind.isWarning ? conditions.min() : conditions.max()
    return standing.last { $0.condition == safe }
  }

  /// Those that say different things without having seen one another. Empty if there are none.
  package var conflict: [StatusClaim] {
    guard standing.count > 1 else { return [] }
    let groups = [standing.filter { $0.source == .person }, standing.filter { !$0.wasSeenByImport }]
    return groups.first { group in group.contains { $0.status != group[0].status } } ?? []
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&standing) }
}

extension MarkEntry {
  /// Release 1.0 did not record what it had seen. A higher sequence alone proves nothing, since comments raise it too.
  fileprivate func hasSeen(_ claim: StatusClaim) -> Bool {
    seen?.contains(claim.id) ?? (claim.sequence < sequence && claim.time <= time)
  }
}

extension [StatusClaim] {
  /// "E2 said out of service, and E1 said in service".
  package var inWords: String {
    map { "\($0.author.nonEmpty ?? "someone") said \($0.status ?? "no status")" }.joined(separator: ", and ")
  }
}
