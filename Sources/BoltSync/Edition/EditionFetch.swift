import BoltCore
import BoltModel
import BoltSurvey
import BoltSystem

/// The binder here as a fetch found it, and the edition that it is to become.
private struct Fetch {
  let local: Survey
  let manifest: Manifest?
  let force: Bool
  /// Of the files here that the remote has too.
  let localHashes: [String: String]
  /// Files that the remote had when last seen, and has no longer.
  let gone: [String]

  var sheetCount: Int { local.folder.listing.sheets.count }
  var isFirstCopy: Bool { sheetCount == 0 }
}

extension Exchange {
  /// Brings the sheets in line with the remote's, all at once or not at all.
  mutating func fetchEdition(into local: Survey, force: Bool) throws {
    let manifest = try state.currentManifest(on: remote, listing: listing)
    let edition = RemoteEdition(listing: listing, manifest: manifest)
    transfers.problems += edition.problems
    guard force || !isPublishUnderWay else {
      return transfers.problems.append(
        "A publish is under way or was cut short, so the sheets here were left as they are. "
          + "Sync again when it has finished.")
    }
    let fetch = Fetch(
      local: local, manifest: manifest, force: force,
      localHashes: try local.hashes(ofPaths: edition.files.map(\.path)),
      gone: state.files.keys.filter { listing[$0] == nil && $0.belongsToEdition }.sorted())
    let wanted = try filesToDownload(among: edition.files, fetch)
    let removals = fetch.gone.filter { Files.exists(root / $0) }
    guard !isDryRun else {
      transfers.downloaded += wanted.map(\.path)
      transfers.removed = removals
      return
    }
    try withDownloads(wanted.map(\.path)) { staging in
      let delivery = try DeliveryCheck(staging: staging, local: local, manifest: manifest, force: force).sort(wanted)
      try take(delivery, from: staging, removing: removals, fetch)
    }
  }

  // MARK: Choosing

  /// A doubtful file that the listing shows to be the same as the one here is only noted.
  private mutating func filesToDownload(among files: [RemoteFile], _ fetch: Fetch) throws -> [RemoteFile] {
    let isNewEdition = fetch.manifest?.edition != state.edition
    let promised = isNewEdition ? fetch.manifest?.files : nil
    var wanted: [RemoteFile] = []
    for file in try files.filter({ try isDoubtful($0, promisedHash: promised?[$0.path], fetch) }) {
      if file.matches(root / file.path) == true {
        state.files[file.path] = fetch.localHashes[file.path].map { SyncState.Seen(token: file.token, hash: $0) }
      } else {
        wanted.append(file)
      }
    }
    return wanted
  }

  /// Whether a file has to be looked at: it is new, changed there, or missing or damaged here.
  private func isDoubtful(_ file: RemoteFile, promisedHash: String?, _ fetch: Fetch) throws -> Bool {
    guard !fetch.force, let seen = state.hash(of: file), let own = fetch.localHashes[file.path] else { return true }
    if let promisedHash, promisedHash != seen { return true }
    return try own != seen && !isWholeHere(file.path, in: fetch.local)
  }

  /// A file that was changed here and not there is kept while it is whole: someone may be preparing an edition.
  private func isWholeHere(_ path: String, in local: Survey) throws -> Bool {
    if let sheet = local.folder.listing.sheets.first(where: { $0.path == path }) {
      return try local.read([sheet])[0].facts.isWhole
    }
    guard let status = FileStatus(root / path), status.size > 0 else { return false }
    return !path.isSettingsFile || (try? Settings(file: root / path)) != nil
  }

  // MARK: Installing

  private mutating func take(_ delivery: Delivery, from staging: String, removing: [String], _ fetch: Fetch) throws {
    for (path, cause) in delivery.refused.sorted(by: { $0.key < $1.key }) {
      let comfort = fetch.localHashes[path] == nil ? "" : " The copy here is kept."
      transfers.problems.append("\(path) was not taken: \(cause).\(comfort)")
    }
    // A rename of case alone must not lose the old sheet to a bad new one.
    let removals = removing.filter { !delivery.refused.keys.containsInAnyCase($0) }
    let installs = try delivery.accepted.filter { try needsInstalling($0, hash: $1, removals: removals, fetch) }
      .keys.sorted()
    let mayWait = !fetch.force && !fetch.isFirstCopy && !(installs + removals).isEmpty
    if mayWait,
      let reason = try reasonToWait(for: delivery, of: fetch.manifest, removals: removals, sheetCount: fetch.sheetCount)
    {
      return transfers.problems.append(
        "\(reason), so the sheets here were left as they are. "
          + "Sync again later, or take the remote as it is with --force.")
    }
    try Installer(root: root).install(installs, from: staging, removing: removals)
    transfers.downloaded += installs
    transfers.removed = removals
    for path in fetch.gone where !Files.exists(root / path) || installs.containsInAnyCase(path) {
      state.files[path] = nil
    }
    for (path, hash) in delivery.accepted { noteListed(path, hash: hash) }
    if delivery.refused.isEmpty { state.edition = fetch.manifest?.edition }
    reportWhatTheRemoteLacks(fetch)
  }

  private func needsInstalling(_ path: String, hash: String, removals: [String], _ fetch: Fetch) throws -> Bool {
    // Where case is ignored, removing the old spelling takes this file along.
    if hash == fetch.localHashes[path] { return removals.containsInAnyCase(path) }
    let isChangedThere = hash != state.files[path]?.hash
    return try fetch.force || isChangedThere || !isWholeHere(path, in: fetch.local)
  }

  private mutating func reportWhatTheRemoteLacks(_ fetch: Fetch) {
    guard let manifest = fetch.manifest else { return }
    let lacking = manifest.files.keys.filter { listing[$0] == nil }.naturallySorted
    guard !lacking.isEmpty else { return }
    let message = "The remote lacks \(lacking.listed()), which the last publish had."
    if fetch.isFirstCopy {
      transfers.problems.append(message)
    } else {
      transfers.notes.append(message)
    }
  }
}

extension Sequence<String> {
  fileprivate func containsInAnyCase(_ path: String) -> Bool { contains { $0.caseless == path.caseless } }
}
