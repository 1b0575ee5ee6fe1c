import BoltStore

/// Whether a copy may take its remote's sheets at all.
enum SyncPermission {
  case mayBeTaken
  /// This copy holds the next edition.
  case awaitsOurs
  case refused(String)

  var isRefused: Bool { if case .refused = self { true } else { false } }
}

extension Exchange {
  func permission(for local: EditionLoader) -> SyncPermission {
    func refusal(_ cause: String) -> SyncPermission {
      .refused(
        "\(cause), so the sheets here were left as they are. "
          + "Publish to it from the copy that is right, if need be with --force, or take the remote as it is with --force."
      )
    }
    guard !isPublishUnderWay else {
      return .refused(
        "A publish is under way or was cut short, so the sheets here were left as they are. "
          + (state.attempted == nil ? "Sync again when it has finished." : "It began here, so publish again."))
    }
    guard !local.folder.listing.sheets.isEmpty else { return .mayBeTaken }
    if holdsUnpublishedEdition(local) {
      guard let theirs = manifest?.lineage, !state.follows(theirs) else { return .awaitsOurs }
      return refusal("The edition here is not published, and someone published another on \(theirs.published.local)")
    }
    guard let ours = state.held else { return .mayBeTaken }
    guard let theirs = manifest?.lineage else {
      return refusal("The remote has no whole \(PublishingFile.manifest), which would show that its sheets are newer")
    }
    let (here, there) = (
      "the one here, of \(ours.published.local)", "The remote's edition, of \(theirs.published.local),"
    )
    switch state.succession(of: theirs) {
    case .older: return refusal("\(there) is older than \(here)")
    case .diverged: return refusal("\(there) was made without \(here)")
    case .same, .newer, .unknown: return .mayBeTaken
    }
  }

  /// It may have been published from a copy of this folder.
  private func holdsUnpublishedEdition(_ local: EditionLoader) -> Bool {
    guard let parent = state.parent, let own = local.editionAsPublished, own != manifest?.edition else { return false }
    if own == parent, own == state.held?.edition { return false }
    let known = Set(state.history)
    return !(manifest?.lineage.history ?? []).contains { !known.contains($0) && Lineage.edition(of: $0) == own }
  }
}
