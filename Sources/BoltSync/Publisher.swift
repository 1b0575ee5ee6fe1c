import BoltCore
import BoltModel
import BoltSurvey
import BoltSystem

/// Sends a binder up as the edition that devices are to have.
package struct Publisher {
  private let survey: Survey
  private var root: String { survey.folder.root }
  private var spareFolder: String { survey.spareFolder }

  package init(_ survey: Survey) { self.survey = survey }

  /// Renders, and uploads what changed: sheets, then the overview, then the manifest. The caller has validated.
  /// With `deleting`, sheets and pictures that this binder no longer has are deleted there.
  /// `render` fills a folder with the sheets' pictures, and returns its problems.
  package func publish(
    to location: String?, deleting: Bool, force: Bool, dryRun: Bool, render: (_ folder: String) throws -> [BoltError]
  ) throws -> Transfers {
    let remote = try chooseRemote(named: location, state: publishingState, for: survey)
    // A read-only binder keeps its pictures, its state and anything rescued from the remote beside its index.
    let workFolder = Files.isWritable(root) ? root : spareFolder
    let lock = dryRun ? nil : try SyncState.lock(root: workFolder)
    defer { withExtendedLifetime(lock) {} }
    var state = publishingState
    state.turn(to: remote)
    var exchange = Exchange(
      root: root, remote: remote, listing: try remote.list() ?? [:], state: state, isDryRun: dryRun)
    let old = try exchange.state.currentManifest(on: remote, listing: exchange.listing)
    var manifest = Manifest(files: try publishedFiles())
    let plan = try PublishPlan(manifest, replacing: old, exchange: exchange, deleting: deleting)
    if !force, let cause = plan.rollback {
      throw BoltError(
        remote.name, cause,
        "Sync a copy and make the new edition from it with `bolt link --from`, or replace the remote's with --force.")
    }
    if !dryRun {
      exchange.transfers.problems = try render(workFolder / Listing.rendersFolder).map(\.description)
    }
    if let old, old.edition == state.attempted { exchange.state.edition = old.edition }
    exchange.state.attempted = manifest.edition
    if !dryRun { try exchange.state.save(root: workFolder) }
    manifest.previous = Dictionary(uniqueKeysWithValues: manifest.files.keys.map { ($0, old?.files[$0] ?? "") }).filter
    { manifest.files[$0.key] != $0.value }
    for (path, hash) in manifest.files { exchange.state.files[path] = .init(token: "", hash: hash) }

    let isNewEdition =
      !(plan.changed + plan.deletions).isEmpty || old?.files != manifest.files
      || exchange.listing[Manifest.underWay] != nil
    if isNewEdition, !dryRun {
      if !plan.rescues.isEmpty {
        let trash = workFolder / Installer.newTrashFolder()
        try Files.makeFolder(trash)
        try remote.download(plan.rescues, into: trash)
        exchange.transfers.notes.append(
          "The remote's own \(plan.rescues.listed()) did not come from a publish; a copy is in \(trash).")
      }
      try remote.upload(JSON.encode(PublishNotice(edition: manifest.edition)), as: Manifest.underWay)
      try remote.delete(plan.respelled)
    }
    let overview = try survey.atlas().overview.map { try survey.atlas().sheets[$0].file }
    try exchange.upload(plan.changed.filter { $0 != overview })
    try exchange.upload(plan.changed.filter { $0 == overview })
    try exchange.exchangePictures(of: survey, under: workFolder, fetching: false)
    try exchange.sendMarks()
    exchange.transfers.removed = plan.deletions
    if !plan.leftOver.isEmpty {
      exchange.transfers.notes.append(
        "The remote also has \(plan.leftOver.listed()), which devices will keep. --delete removes such sheets.")
    }
    guard !dryRun else { return exchange.transfers }

    if isNewEdition {
      guard try Publisher(survey.reopened()).publishedFiles() == manifest.files else {
        throw BoltError(root, "it changed during the upload, so devices will not take this edition", "Publish again.")
      }
      try remote.delete(plan.deletions)
      try remote.upload(JSON.encode(manifest), as: Manifest.fileName)
      try remote.delete([Manifest.underWay])
    }
    let after = isNewEdition ? try remote.list() ?? [:] : exchange.listing
    for (path, hash) in manifest.files {
      exchange.state.files[path] = .init(token: after[path]?.token ?? "", hash: hash)
    }
    exchange.state.files = exchange.state.files.filter {
      manifest.files[$0.key] != nil || !Exchange.isEditionPath($0.key)
    }
    (exchange.state.edition, exchange.state.lastSync) = (manifest.edition, .now)
    if isNewEdition { exchange.state.manifest = manifest }
    exchange.state.parent = nil
    try exchange.state.save(root: workFolder)
    return exchange.transfers
  }

  package var publishingState: SyncState {
    let spare = Files.isWritable(root) ? nil : SyncState(root: spareFolder)
    return spare.flatMap { $0.hasHistory ? $0 : nil } ?? SyncState(root: root)
  }

  /// The state with which a binder made from this one starts: the same remote, and the right to follow this edition.
  package var stateOfSuccessor: SyncState {
    var state = publishingState
    state.descend(from: (try? publishedFiles()).map { Manifest(files: $0).edition })
    return state
  }

  /// Whether publishing into a folder would replace someone's originals.
  package static func holdsUnpublishedSheets(_ folder: String) throws -> Bool {
    let names = try Files.names(in: folder)
    return names.contains { $0.fileExtension == "pdf" }
      && !names.contains { [Manifest.fileName, Manifest.underWay].contains($0) }
  }

  /// Hashes by path: the sheets, bolt.ini, the address file if it lies in the binder, and whatever links open.
  private func publishedFiles() throws -> [String: String] {
    let atlas = try survey.atlas()
    let addressFiles = Set(survey.folder.addressFiles)
    let opened = Set(
      atlas.links.flatMap { link -> [String] in
        guard let written = link.link.written,
          case .inside(let paths) = LinkPath(
            written, isURI: link.link.action == .uri, folder: atlas.sheets[link.sheet].file.folder)
        else { return [] }
        return paths.map(\.caseless)
      })
    let others = survey.folder.listing.otherFiles.filter { path in
      let isAddresses = addressFiles.contains(path)
      // What a link opens must be in the binder, not a symbolic link's way out of it.
      return
        (path.lowercased() == Settings.fileName || isAddresses
        || (opened.contains(path.caseless) && FileStatus(root / path, followingLinks: false)?.isFile == true))
    }
    let paths = survey.folder.listing.sheets.map(\.path) + others
    if let odd = paths.first(where: { !isSafe(remotePath: $0) }) {
      throw BoltError(
        root / odd, "its name cannot travel to other systems", "Rename it without backslashes or control characters.")
    }
    return try survey.hashes(ofPaths: paths)
  }
}
