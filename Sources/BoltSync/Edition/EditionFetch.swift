import BoltBase
import BoltStore

extension Exchange {
  /// Brings the sheets in line with the remote's, all at once or not at all.
  mutating func fetchEdition(into local: EditionLoader, force: Bool) throws {
    let edition = RemoteEdition(listing: listing, manifest: manifest)
    transfers.problems += edition.problems
    let fetch = Fetch(
      local: local, manifest: manifest, force: force,
      isNewEdition: manifest.map { force || state.succession(of: $0.lineage) != .same || $0.edition != state.edition }
        ?? false,
      isOrderUnknown: !force && isOrderUnknown(local), localHashes: try local.hashes(ofPaths: edition.files.map(\.path))
    )
    var wanted = try filesToDownload(among: edition.files, fetch)
    if isDryRun {
      // What the manifest tells needs no download.
      let promised = wanted.map(\.path).filter { isPromised($0, fetch) }
      transfers.downloaded += promised
      wanted.removeAll { isPromised($0.path, fetch) }
    }
    try withDownloads(wanted.map(\.path)) { staging in
      try take(DeliveryCheck(staging: staging, fetch: fetch).sort(wanted), from: staging, fetch)
    }
  }

  // MARK: Choosing

  /// For a copy that has lost its state, or was made by hand.
  private func isOrderUnknown(_ local: EditionLoader) -> Bool {
    guard state.held == nil, !local.folder.listing.sheets.isEmpty, !state.files.keys.contains(where: \.isPDF) else {
      return false
    }
    guard let own = local.editionAsPublished, let manifest else { return true }
    return !manifest.lineage.history.map(Lineage.edition).contains(own)
  }

  private func isPromised(_ path: String, _ fetch: Fetch) -> Bool {
    guard fetch.isNewEdition || fetch.localHashes[path] == nil, !path.isSettingsFile, let hash = manifest?.files[path]
    else {
      return fetch.isFirstCopy && manifest?.withdrawn[path] == nil
    }
    return hash != fetch.localHashes[path] && (hash != state.files[path]?.hash || fetch.localHashes[path] == nil)
  }

  /// A doubtful file that the listing shows to be the same as the one here is only noted.
  private mutating func filesToDownload(among files: [RemoteFile], _ fetch: Fetch) throws -> [RemoteFile] {
    var wanted: [RemoteFile] = []
    for file in try files.filter({ try isDoubtful($0, fetch) }) {
      if !file.path.isSettingsFile, file.matches(root / file.path) == true, let own = fetch.localHashes[file.path] {
        noteListed(file.path, hash: own)
      } else {
        wanted.append(file)
      }
    }
    return wanted
  }

  /// Whether a file has to be looked at: it is new, changed there, or missing or damaged here.
  private func isDoubtful(_ file: RemoteFile, _ fetch: Fetch) throws -> Bool {
    guard !fetch.force, let seen = state.hash(of: file) else { return true }
    if seen == manifest?.withdrawn[file.path] { return false }
    guard let own = fetch.localHashes[file.path] else { return true }
    if file.path.isSettingsFile, state.publishedSettings == nil { return true }
    if fetch.isNewEdition, let promised = manifest?.files[file.path], promised != seen { return true }
    return try own != seen && !fetch.isWholeHere(file.path)
  }

  /// The files here that the edition does without. One that it names stays, even if someone deleted it there.
  private func filesToRemove(beside delivery: Delivery, installs: Set<String>, _ fetch: Fetch) -> [String] {
    let folder = fetch.local.folder
    func remoteHash(_ path: String) -> String? { delivery.arrived[path] ?? listing[path].flatMap(state.hash) }
    func isDue(_ path: String) -> Bool {
      guard manifest?.files[path] == nil else { return false }
      if let withdrawn = manifest?.withdrawn[path], listing[path] == nil || remoteHash(path) == withdrawn {
        return fetch.isNewEdition
      }
      return listing[path] == nil
    }
    var candidates = state.files.keys.filter(\.belongsToEdition) + (manifest?.withdrawn ?? [:]).keys
    // Someone who has changed a sheet here may have added one too.
    let isBeingEdited = folder.listing.sheets.contains { sheet in
      !installs.contains(sheet.path) && remoteHash(sheet.path).map { $0 != fetch.localHashes[sheet.path] } == true
        && manifest?.files[sheet.path] != nil
    }
    if fetch.isNewEdition, !fetch.isOrderUnknown, !isBeingEdited { candidates += folder.listing.sheets.map(\.path) }
    let due = Set(candidates.filter(isDue))
    let here = folder.listing.sheets.map(\.path) + folder.listing.otherFiles
    return here.filter { path in
      let isTwin = listing[path].map { !$0.path.isSpelled(as: path) } ?? false
      // A rename of case alone must not lose the old sheet to a bad new one.
      return (due.contains(path) || isTwin) && !delivery.refused.keys.containsInAnyCase(path)
    }
  }

  private func needsInstalling(_ path: String, hash: String, _ fetch: Fetch) throws -> Bool {
    guard hash != fetch.localHashes[path] else { return false }
    guard !fetch.force, try fetch.isWholeHere(path) else { return true }
    if fetch.localHashes[path] == state.files[path]?.hash { return true }
    // What was changed since this edition was taken, here or on another remote, came after it.
    let isAsAlreadyTaken = !fetch.isNewEdition && hash == manifest?.files[path]
    return hash != state.files[path]?.hash && !isAsAlreadyTaken
  }

  // MARK: Installing

  private mutating func take(_ delivery: Delivery, from staging: String, _ fetch: Fetch) throws {
    for (path, cause) in delivery.refused.sorted(by: { $0.key < $1.key }) {
      let comfort = fetch.localHashes[path] == nil ? "" : " The copy here is kept."
      transfers.problems.append("\(path) was not taken: \(cause).\(comfort)")
    }
    var installs = Set(try delivery.accepted.filter { try needsInstalling($0, hash: $1, fetch) }.keys)
    var removals = filesToRemove(beside: delivery, installs: installs, fetch)
    // Where case is ignored, removing the old spelling takes the file along.
    let removedSpellings = Dictionary(grouping: removals, by: \.caseless)
    installs.formUnion(
      delivery.accepted.keys.filter { path in removedSpellings[path.caseless]?.contains { $0 != path } == true })
    let settings = try SettingsArrival(
      delivery, in: staging, installs: installs, removals: removals, fetch, state: state)
    try settings.amend(installs: &installs, removals: &removals, in: staging)
    if !fetch.force, !fetch.isFirstCopy, !(installs.isEmpty && removals.isEmpty),
      let reason = try reasonToWait(for: delivery, installs: installs, removals: removals, fetch)
    {
      return transfers.problems.append(
        "\(reason), so the sheets here were left as they are. "
          + "Sync again later, or take the remote as it is with --force.")
    }
    transfers.downloaded += installs.sorted()
    transfers.removed = removals
    transfers.notes += settings.notes
    reportWhatTheRemoteLacks(delivery)
    guard !isDryRun else { return }
    if !(installs.isEmpty && removals.isEmpty), fetch.isNewEdition {
      // Before the swap, so that no kill leaves new sheets that an older remote could replace.
      state.hold(manifest?.lineage, isWhole: false)
      try state.save(root: root)
    }
    let lacksFiles = fetch.isNewEdition && !lateFiles(in: delivery).isEmpty
    try Installer(root: root).install(installs.sorted(), from: staging, removing: removals)
    for path in state.files.keys where path.belongsToEdition && listing[path] == nil && manifest?.files[path] == nil {
      state.files[path] = nil
    }
    for (path, hash) in delivery.arrived where delivery.refused[path] == nil { noteListed(path, hash: hash) }
    if let text = settings.published { state.publishedSettings = text }
    guard fetch.force || manifest != nil else { return }
    state.hold(manifest?.lineage, isWhole: !lacksFiles)
  }

  private mutating func reportWhatTheRemoteLacks(_ delivery: Delivery) {
    guard let manifest else { return }
    let lacking = manifest.files.filter { path, published in
      listing[path] == nil || delivery.accepted[path].map { $0 != published && manifest.hasSuperseded($0) } == true
    }.map(\.key).naturallySorted
    guard !lacking.isEmpty else { return }
    transfers.problems.append(
      "The remote lacks \(lacking.listed()), which its edition has. Publish again to mend that.")
  }
}

extension Sequence<String> {
  fileprivate func containsInAnyCase(_ path: String) -> Bool { contains { $0.caseless == path.caseless } }
}
