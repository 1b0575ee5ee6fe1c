import BoltBase
import BoltStore
import BoltSystem

/// What a publish would change on the remote.
struct PublishPlan {
  /// Our files that the remote lacks, or has in another version.
  let changed: [String]
  /// The remote's names that differ from ours only by case. They go before ours arrive, since Dropbox would keep them.
  let respelled: [String]
  /// What the remote has beyond our edition, and is to lose.
  let deletions: [String]
  /// The hashes of what the remote has beyond our edition, which devices are to do without.
  let withdrawn: [String: String]
  /// Files about to be replaced or deleted that someone put there by hand, and that may exist nowhere else.
  let rescues: [String]
  /// Why carrying this out might take the engines back to older maps.
  let rollback: String?

  /// `files` are our hashes by path.
  init(_ files: [String: String], exchange: Exchange, deleting: Bool) throws {
    let old = exchange.manifest
    let ours = Array(files.keys)
    let oursInAnyCase = Set(ours.map(\.caseless))
    let extra = exchange.editionPaths(publishedIn: old).filter { files[$0] == nil }
    let otherSpellings = extra.filter { oursInAnyCase.contains($0.caseless) }
    let strays = extra.filter { !oursInAnyCase.contains($0.caseless) }
    let doomed = otherSpellings + (deleting ? strays : [])
    let theirs = try exchange.remoteHashes(of: ours + extra, localHashes: files)

    changed = ours.filter { theirs[$0] != files[$0] || exchange.listing[$0]?.twins.isEmpty == false }.naturallySorted
    respelled = otherSpellings + exchange.firstPictures(of: otherSpellings, unlessSharedWith: ours)
    deletions = deleting ? strays + exchange.pictures(of: strays) : []
    withdrawn = theirs.filter { !oursInAnyCase.contains($0.key.caseless) }
    rescues = (changed + doomed).filter { theirs[$0] != nil && theirs[$0] != old?.files[$0] ?? old?.withdrawn[$0] }
    if let old {
      rollback = exchange.rollback(from: old, toEdition: Manifest.edition(of: files))
    } else {
      rollback = exchange.rollback(replacing: rescues, remoteHashes: theirs)
    }
  }
}

extension Exchange {
  /// The remote's sheets, and whatever else was published with them.
  fileprivate func editionPaths(publishedIn manifest: Manifest?) -> [String] {
    listing.keys.filter {
      $0.belongsToEdition && ($0.isPDF || $0.isSettingsFile || manifest?.files[$0] ?? manifest?.withdrawn[$0] != nil)
    }.sorted()
  }

  /// Downloads a file only where nothing else tells its hash.
  fileprivate func remoteHashes(of paths: [String], localHashes: [String: String]) throws -> [String: String] {
    var hashes: [String: String] = [:]
    var unknown: [String] = []
    for file in paths.compactMap({ listing[$0] }) {
      if let seen = state.hash(of: file) {
        hashes[file.path] = seen
      } else if !file.path.isSettingsFile, file.matches(root / file.path) == true, let own = localHashes[file.path] {
        hashes[file.path] = own
      } else {
        unknown.append(file.path)
      }
    }
    try withCopies(of: unknown) { folder in
      for path in unknown { hashes[path] = try? SHA256.hex(ofFile: folder / path) }
    }
    return hashes
  }

  /// The remote's pictures that are named as these sheets are.
  fileprivate func pictures(of sheets: [String]) -> [String] {
    let stems = Set(sheets.map(\.withoutExtension))
    let pictures = listing.keys.filter { path in
      guard path.fileExtension == "png", let name = path.within(Listing.rendersFolder) else { return false }
      let stem = name.withoutExtension
      // Two.page2.png is a later page of Two.pdf, unless a sheet has that very name.
      let isLaterPage = stem.fileExtension.hasPrefix("page") && listing[stem + ".pdf"] == nil
      return stems.contains(stem) || (isLaterPage && stems.contains(stem.withoutExtension))
    }
    return pictures.sorted()
  }

  /// A1.PDF and A1.pdf share one picture, which has to stay.
  fileprivate func firstPictures(of sheets: [String], unlessSharedWith kept: [String]) -> [String] {
    let stems = Set(sheets.map(\.withoutExtension)).subtracting(kept.map(\.withoutExtension))
    return stems.map { Listing.rendersFolder / ($0 + ".png") }.filter { listing[$0] != nil }.sorted()
  }

  fileprivate func rollback(from old: Manifest, toEdition new: String) -> String? {
    guard old.edition != new, !state.follows(old.lineage) else { return nil }
    return "someone published another edition on \(old.lineage.published.local), which this copy has not seen"
  }

  /// Without a manifest, the sheets themselves are the edition.
  fileprivate func rollback(replacing paths: [String], remoteHashes: [String: String]) -> String? {
    let isResuming = state.attempted != nil && isPublishUnderWay
    let unseen = paths.filter { remoteHashes[$0] != state.files[$0]?.hash }
    guard !unseen.isEmpty, !isResuming else { return nil }
    return "it holds other versions of \(unseen.listed()), which this copy has not seen"
  }
}
