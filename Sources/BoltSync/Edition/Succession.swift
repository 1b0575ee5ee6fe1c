import BoltBase

/// How a remote's edition stands to the one that a copy holds.
enum Succession {
  case same, newer, older
  /// Each has something that the other has not seen.
  case diverged
  /// The copy does not know which edition it holds.
  case unknown
}

extension SyncState {
  /// The ids of the editions that this copy has held or descends from.
  var history: [String] { (ancestors + (held?.history ?? [])).distinct }

  func succession(of theirs: Lineage) -> Succession {
    guard let held else { return .unknown }
    if theirs.id == held.id { return .same }
    guard let follows = theirs.follows else {
      if theirs.edition == held.edition { return .same }
      let wasHeldBefore = history.map(Lineage.edition).contains(theirs.edition)
      return wasHeldBefore || theirs.published < held.published ? .older : .newer
    }
    if follows.contains(held.id) { return .newer }
    if let position = history.firstIndex(of: theirs.id) {
      return history[position...].allSatisfy { Lineage.edition(of: $0) == theirs.edition } ? .same : .older
    }
    if theirs.edition == held.edition { return .newer }
    // Force counts only on the remote that this copy goes by, and not on any stick.
    guard held.follows == nil else {
      return !hasTurned && theirs.forced.map { $0 >= held.published } == true ? .newer : .diverged
    }
    // Earlier releases kept no history, so only their clocks can tell.
    return theirs.published < held.published ? .older : .newer
  }

  /// Whether this copy comes after the remote's edition, so that publishing it rolls nobody back.
  func follows(_ theirs: Lineage) -> Bool {
    if theirs.edition == parent { return true }
    switch succession(of: theirs) {
    case .same: return theirs.edition == edition
    case .older: return true
    case .unknown: return ancestors.contains(theirs.edition)
    case .newer, .diverged: return theirs.edition == edition && theirs.edition == held?.edition
    }
  }

  /// The lineage under which files of this hash go out, in place of the remote's `old`.
  func lineage(ofEdition hash: String, replacing old: Lineage?) -> Lineage {
    // An edition is the same on every remote. So a stale copy cannot make itself new by going to an empty one.
    if let held, held.edition == hash, old.map({ $0.edition != hash && succession(of: $0) == .older }) ?? true {
      return held
    }
    return Lineage(
      id: hash + "-" + String.randomID().prefix(8), published: .now, follows: ((old?.history ?? []) + history).distinct)
  }
}
