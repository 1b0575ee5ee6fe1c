import BoltBase

/// What becomes of changes whose authors had not seen each other's. A warning stays and water goes, since those are the
/// safe mistakes. Otherwise the later change shows.
extension Mark {
  private static let expiryKey = MarkValue.fieldPrefix + MarkField.until

  /// Replays entries in their one order, so the result is the same however they arrived.
  package init(history entries: [MarkEntry], legend: Legend) {
    let history = MarkHistory(entries)
    for entry in history.entries { apply(entry, legend: legend) }
    heads = history.heads.map { history.entries[$0].id }
    if history.hasChangesMadeApart { reconcile(history, legend: legend) }
  }

  private mutating func reconcile(_ history: MarkHistory, legend: Legend) {
    let standing = history.standingChanges
    for key in standing.keys.sorted(by: <) { reconcile(key, among: standing[key] ?? [], in: history, legend: legend) }
    reconcileRemoval(among: standing[FieldConflict.removalKey] ?? [], in: history, legend: legend)
    takeLatestFlow()
    let ownKind = legend[kind]
    claims.read(as: ownKind)
    takeVerdict(as: ownKind)
    let expiries = standing[Self.expiryKey] ?? []
    if isRemoved {
      conflicts.removeAll { $0.key != FieldConflict.removalKey }
    } else if ownKind.isWarning {
      keepWarning(endedBy: expiries, in: history)
      keepWarningThatWasResolved(in: history, of: ownKind)
    } else if MarkKind.waterSupplies.contains(kind), condition == .working {
      for position in expiries { reconcileService(withExpiryAt: position, in: history, legend: legend) }
    }
  }

  private mutating func reconcile(_ key: String, among standing: [Int], in history: MarkHistory, legend: Legend) {
    var rivals = history.rivals(for: key, among: standing)
    guard rivals.contains(where: { $0.value.mayConflict && $0.value.words != rivals[0].value.words }) else { return }
    // Two machines that poll one feed do not disagree: the one that has heard more of it comes later in the log.
    guard !rivals.allSatisfy({ $0.entry.isFromFeed }) else { return }
    if key == Self.expiryKey {
      func end(_ value: MarkValue) -> Int64 { value.words.flatMap { Timestamp(endOf: $0) }?.seconds ?? .max }
      if legend[kind].isWarning { rivals.sort { end($0.value) > end($1.value) } }
      if MarkKind.waterSupplies.contains(kind) { rivals.sort { end($0.value) < end($1.value) } }
    }
    let shown = rivals[0]
    if key == Self.expiryKey || shown.entry.id != standing.last.map({ history.entries[$0].id }) {
      apply(shown.value, at: shown.entry.time)
    }
    conflicts.append(FieldConflict(key, rivals.map { FieldConflict.Version($0.value.words, in: $0.entry) }))
  }

  private mutating func reconcileRemoval(among standing: [Int], in history: MarkHistory, legend: Legend) {
    let removals = standing.filter { history.entries[$0].values.contains(.removed(true)) }
    guard let edit = history.edit(unseenBy: removals) else { return }
    let removal = history.entries[removals[0]]
    if let asEdited = history.position(of: edit.id).map({ history.mark(seenAt: $0, legend: legend).kind }),
      asEdited != kind, legend[asEdited].isWarning
    {
      apply(.kind(asEdited), at: edit.time)
      conflicts.append(FieldConflict(MarkValue.kind(kind).key, [.init(asEdited, in: edit), .init(nil, in: removal)]))
    }
    isRemoved = !legend[kind].isWarning && (MarkKind.waterSupplies.contains(kind) || edit.time < removal.time)
    let versions = [FieldConflict.Version("true", in: removal), FieldConflict.Version(nil, in: edit)]
    conflicts.append(FieldConflict(FieldConflict.removalKey, isRemoved ? versions : versions.reversed()))
  }

  // MARK: Warnings

  /// An `until` that has passed ends a warning as a removal does. An alert's own feed knows best when it is over.
  private mutating func keepWarning(endedBy expiries: [Int], in history: MarkHistory) {
    guard let until = self[field: MarkField.until], let end = Timestamp(endOf: until),
      let edit = history.edit(unseenBy: expiries), case let ending = history.entries[expiries[0]],
      end < max(edit.time, ending.time), !ending.isFromFeed
    else { return }
    setField(MarkField.until, to: nil, at: edit.time)
    conflicts.removeAll { $0.key == Self.expiryKey }
    conflicts.append(FieldConflict(Self.expiryKey, [.init(nil, in: edit), .init(until, in: ending)]))
  }

  /// Whoever edits a warning takes it to be current.
  private mutating func keepWarningThatWasResolved(in history: MarkHistory, of ownKind: MarkKind) {
    guard isOver(at: updated), let edit = history.edit(unseenBy: claims.ids.compactMap(history.position)),
      !edit.setsStatus
    else { return }
    claims.add(implied: MarkKind.currentStatus, by: edit, of: ownKind)
    takeVerdict(as: ownKind)
  }

  // MARK: Water

  /// Whoever moves the end of an outage says that it goes on, and only someone who has seen that can end it.
  private mutating func reconcileService(withExpiryAt position: Int, in history: MarkHistory, legend: Legend) {
    let entry = history.entries[position]
    let until = entry.values.first { $0.key == Self.expiryKey }?.words
    let asSeen = history.mark(seenAt: position, legend: legend)
    let isOutage = asSeen.condition != .working
    let returns = claims.ids.compactMap(history.position)
    if returns.contains(where: { history.hasSeen($0, position) }) {
      if isOutage, self[field: MarkField.until] == until { setField(MarkField.until, to: nil, at: updated) }
      return
    }
    guard let apart = returns.last(where: { history.areMadeApart($0, position) }) else { return }
    if isOutage {
      claims.add(implied: asSeen.status, by: entry, of: legend[kind])
      takeVerdict(as: legend[kind])
    }
    guard let until, self[field: MarkField.until] == nil else { return }
    setField(MarkField.until, to: until, at: entry.time)
    guard !isOutage else { return }
    conflicts.append(FieldConflict(Self.expiryKey, [.init(until, in: entry), .init(nil, in: history.entries[apart])]))
  }
}

extension MarkHistory {
  /// The mark as an entry's author had it, with that entry applied and no conflict reconciled.
  func mark(seenAt viewer: Int, legend: Legend) -> Mark {
    var mark = Mark()
    for position in 0...viewer where hasSeen(viewer, position) { mark.apply(entries[position], legend: legend) }
    return mark
  }
}

extension MarkHistory {
  /// The changes to one key that stand side by side, the latest by the clock first.
  func rivals(for key: String, among standing: [Int]) -> [(entry: MarkEntry, value: MarkValue)] {
    let latestFirst = standing.sorted { (entries[$0].time.seconds, $0) > (entries[$1].time.seconds, $1) }
    return latestFirst.compactMap { position in
      entries[position].values.first { $0.key == key }.map { (entries[position], $0) }
    }
  }

  /// The latest edit or comment that was made apart from all of these entries.
  func edit(unseenBy closings: [Int]) -> MarkEntry? {
    guard !closings.isEmpty else { return nil }
    let unseen = entries.indices.filter { position in
      entries[position].isEdit && closings.allSatisfy { areMadeApart(position, $0) }
    }
    return unseen.least { -entries[$0].time.seconds }.map { entries[$0] }
  }
}

extension MarkEntry {
  /// Whether it says something of a mark that is still there.
  fileprivate var isEdit: Bool {
    guard !values.contains(.removed(true)) else { return false }
    return comment != nil
      || values.contains { $0.mayConflict || $0.record != nil || $0.isStatus || $0 == .removed(false) }
  }
}
