import BoltBase
import BoltStore

/// When a device keeps its sheets although the remote's differ.
extension Exchange {
  /// A desktop client delivers files in any order. For this long after a new manifest is first seen, a sheet that
  /// is still as it was is taken to be on its way; after that, the rest go ahead without it.
  private static let deliverySeconds = Timestamp.day

  /// Nil if the delivery may be installed.
  func reasonToWait(for delivery: Delivery, installs: Set<String>, removals: [String], _ fetch: Fetch) throws -> String?
  {
    if fetch.isOrderUnknown {
      let replaced = try installs.filter {
        try !$0.isSettingsFile && fetch.localHashes[$0] != manifest?.previous[$0] && fetch.isWholeHere($0)
      }
      if !replaced.isEmpty {
        return "Nothing shows that the remote's \(Array(replaced).naturallySorted.listed()) came after this copy's"
      }
    }
    if fetch.isNewEdition, !isDryRun,
      abs(Timestamp.now.seconds - state.manifestSeen.seconds) < Self.deliverySeconds
    {
      let late = lateFiles(in: delivery)
      if !late.isEmpty { return "The new edition has not wholly arrived (\(late.listed()))" }
    }
    // A publisher of release 1.2 or later has been asked whether that is intended.
    let added = installs.count { $0.isPDF && fetch.localHashes[$0] == nil }
    let missing = manifest?.lineage.size != nil ? 0 : removals.count(where: \.isPDF) - added
    if EditionSize.areTooMany(missing: missing, of: fetch.sheetCount) {
      return "The remote lacks \(missing) of the \(fetch.sheetCount) sheets"
    }
    return try isDryRun || remoteIsUnchanged() ? nil : "A publish began during this sync"
  }

  /// Those of the remote's edition that it does not yet have as they were published.
  func lateFiles(in delivery: Delivery) -> [String] {
    guard let manifest else { return [] }
    return manifest.files.keys.filter { isLate($0, of: manifest, in: delivery) }.sorted()
  }

  private func isLate(_ path: String, of manifest: Manifest, in delivery: Delivery) -> Bool {
    let lastSeen = state.files[path]?.hash
    let theirs = delivery.arrived[path] ?? listing[path].flatMap(state.hash)
    guard lastSeen != manifest.files[path], theirs != manifest.files[path] else { return false }
    return theirs == nil || delivery.refused[path] != nil || theirs == manifest.previous[path] || theirs == lastSeen
  }

  /// A publish that began during the download may have mixed two editions into it.
  private func remoteIsUnchanged() throws -> Bool {
    let again = try listAgain()
    let latest = again[PublishingFile.manifest] == nil ? nil : try remote.manifest()
    return latest == manifest && again[Manifest.underWay] == nil
  }
}
