import BoltCore
import BoltSurvey
import BoltSystem

/// What a publish would change on the remote.
struct PublishPlan {
  let changed: [String]
  /// The remote's names that differ from ours only by case. They go before ours arrive, since Dropbox would keep them.
  let respelled: [String]
  let deletions: [String], leftOver: [String]
  /// Files about to be replaced or deleted that someone put there by hand, and that may exist nowhere else.
  let rescues: [String]
  /// Why carrying this out might take the engines back to older maps.
  private(set) var rollback: String?

  init(_ manifest: Manifest, replacing old: Manifest?, exchange: Exchange, deleting: Bool) throws {
    let listing = exchange.listing
    let root = exchange.root
    let ours = Set(manifest.files.keys.map(\.caseless))
    let extra = listing.keys.filter {
      manifest.files[$0] == nil && Exchange.isEditionPath($0) && ($0.fileExtension == "pdf" || old?.files[$0] != nil)
    }.sorted()
    let (respelled, strays) = (
      extra.filter { ours.contains($0.caseless) }, extra.filter { !ours.contains($0.caseless) }
    )
    // The remote's hash of each file that we would replace or delete, fetched where nothing else tells.
    var theirs: [String: String] = [:]
    var unknown: [String] = []
    for file in (Array(manifest.files.keys) + respelled + (deleting ? strays : [])).compactMap({ listing[$0] }) {
      theirs[file.path] =
        exchange.state.hash(of: file) ?? (file.matches(root / file.path) == true ? manifest.files[file.path] : nil)
      if theirs[file.path] == nil { unknown.append(file.path) }
    }
    try Scratch.withFolder { folder in
      try exchange.remote.download(unknown, into: folder)
      for path in unknown { theirs[path] = try? SHA256.hex(ofFile: folder / path) }
    }
    let changed = manifest.files.keys.filter { theirs[$0] != manifest.files[$0] }.naturallySorted(by: \.self)
    let stems = Set(strays.map(\.withoutExtension))
    let prefix = Listing.rendersFolder + "/"
    let pictures = listing.keys.filter {
      $0.hasPrefix(prefix) && $0.fileExtension == "png"
        && stems.contains(String($0.dropFirst(prefix.count)).withoutExtension)
    }.sorted()
    let oldStems = Set(respelled.map(\.withoutExtension)).subtracting(manifest.files.keys.map(\.withoutExtension))
    let oldPictures = oldStems.map { prefix + $0 + ".png" }.filter { listing[$0] != nil }.sorted()
    (self.changed, self.respelled, deletions, leftOver) = (
      changed, respelled + oldPictures, deleting ? strays + pictures : [], deleting ? [] : strays
    )
    rescues = (changed + respelled + (deleting ? strays : [])).filter {
      theirs[$0] != nil && theirs[$0] != old?.files[$0]
    }
    let state = exchange.state
    if let old {
      guard old.edition != manifest.edition, !state.follows(old.edition) else { return }
      rollback = "someone published another edition on \(old.published.local), which this copy has not seen"
    } else {
      // Without a manifest, the sheets themselves are the edition.
      let isResuming = state.attempted != nil && listing[Manifest.underWay] != nil
      let unseen = rescues.filter { theirs[$0] != state.files[$0]?.hash }
      guard !unseen.isEmpty, !isResuming else { return }
      rollback = "it holds other versions of \(unseen.listed()), which this copy has not seen"
    }
  }
}
