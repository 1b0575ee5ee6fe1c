import BoltBase
import BoltStore
import BoltSystem

package struct PublishOptions {
  /// Sheets and pictures that this binder no longer has are deleted from the remote.
  package var deletes = false
  package var isDryRun = false
  /// Over an edition that this copy has not seen.
  package var force = false
  /// Although much of the last edition is gone.
  package var allowsLosses = false

  package init() {}
}

/// The steps of one publish, in the order that keeps devices from taking half an edition.
struct Publication {
  private(set) var exchange: Exchange
  let plan: PublishPlan
  private let loader: EditionLoader
  /// Holds the pictures, the state, and anything rescued from the remote.
  private let workFolder: String
  private var manifest: Manifest
  /// If not, only pictures and marks go up.
  let isNewEdition: Bool

  private var remote: any Remote { exchange.remote }
  private var old: Manifest? { exchange.manifest }

  init(of loader: EditionLoader, through exchange: Exchange, workFolder: String, options: PublishOptions) throws {
    self.loader = loader
    self.exchange = exchange
    self.workFolder = workFolder
    let (files, old) = (try loader.publishedFiles(), exchange.manifest)
    let plan = try PublishPlan(files, exchange: exchange, deleting: options.deletes)
    self.plan = plan
    if let old, !options.force, old.files == files, (plan.changed + plan.respelled).isEmpty,
      !exchange.isPublishUnderWay,
      plan.withdrawn.allSatisfy({ old.withdrawn[$0] == $1 }), exchange.state.succession(of: old.lineage) != .older
    {
      (manifest, isNewEdition) = (old, false)
      return
    }
    isNewEdition = true
    manifest = Manifest(
      files: files, lineage: exchange.state.lineage(ofEdition: Manifest.edition(of: files), replacing: old?.lineage))
    manifest.withdrawn = plan.withdrawn
    manifest.noteChanges(since: old)
    manifest.lineage.forced = options.force ? .now : old?.lineage.forced ?? exchange.state.held?.forced
    manifest.lineage.size =
      try (hasOldTables ? old?.lineage.size : nil) ?? EditionSize(of: loader)
    manifest.lineage.size?.sheets = loader.folder.listing.sheets.count
    manifest.lineage.drawings =
      try ((old?.lineage.drawings ?? []) + exchange.state.knownDrawings + [loader.load(.sheets).series.drawingHash])
      .distinct
  }

  private var hasOldTables: Bool { old?.files.filter { !$0.key.isPDF } == manifest.files.filter { !$0.key.isPDF } }

  /// What the engines would lose much of, in words.
  func losses() throws -> [String] {
    guard isNewEdition, let size = manifest.lineage.size else { return [] }
    return try [sizeOfOldEdition(), exchange.state.held?.size].compactMap { $0 }.flatMap(size.losses).distinct
  }

  /// Before release 1.2, manifests did not state it.
  private func sizeOfOldEdition() throws -> EditionSize? {
    guard let old else { return nil }
    if let size = old.lineage.size { return size }
    var size = try exchange.withCopies(of: hasOldTables ? [] : old.files.keys.filter { !$0.isPDF }) {
      try EditionSize(of: BinderFolder(path: $0, settings: .ownIfReadable), on: loader)
    }
    size.sheets = old.files.keys.count(where: \.isPDF)
    return size
  }

  mutating func carryOut(under claim: PublishClaim?) throws {
    guard !exchange.isDryRun else { return try upload() }
    if isNewEdition { try beginEdition() }
    try upload()
    if isNewEdition { try requireUnchanged() }
    try claim?.requireUnbroken()
    try exchange.delete(plan.deletions)
    if isNewEdition {
      try remote.upload(JSON.encode(manifest), as: PublishingFile.manifest)
      try remote.delete([Manifest.underWay])
    }
    exchange.settleMarks()
    try recordSuccess()
  }

  private mutating func beginEdition() throws {
    // So that a publish that is cut short does not take its own work for someone else's.
    exchange.state.attempted = manifest.edition
    try exchange.state.save(root: workFolder)
    try rescue()
    try remote.upload(JSON.encode(PublishNotice(edition: manifest.edition)), as: Manifest.underWay)
    try exchange.delete(plan.respelled)
  }

  private mutating func rescue() throws {
    let twins = plan.changed.flatMap { exchange.listing[$0]?.twins ?? [] }
    guard !(plan.rescues + twins).isEmpty else { return }
    let trash = workFolder / Installer.newTrashFolder()
    try Files.makeFolder(trash)
    try exchange.download(plan.rescues, into: trash)
    try remote.download(twins, into: trash)
    exchange.transfers.notes.append(
      "The remote's own \((plan.rescues + twins).distinct.listed()) did not come from a publish; a copy is in \(trash)."
    )
  }

  /// The overview follows the sheets, so that its links never lead to one that is not there yet.
  private mutating func upload() throws {
    for (path, hash) in manifest.files { exchange.noteSent(path, hash: hash) }
    let series = try loader.load(.sheets).series
    let overview = series.overview.map { series.sheets[$0].file }
    let withoutKeys = try loader.folder.settingsWithoutKeys()
    try exchange.upload(plan.changed.filter { $0 != overview && $0 != withoutKeys?.path })
    if let (path, text) = withoutKeys, plan.changed.contains(path) {
      try Scratch.withFolder { folder in
        try Files.write(text, to: folder / path)
        try exchange.upload([path], from: folder)
      }
      exchange.transfers.notes.append(
        "\(path) went up without the lines that may hold a feed's key. A machine that polls needs them in its own.")
    }
    try exchange.upload(plan.changed.filter { $0 == overview })
    try exchange.exchangePictures(of: loader, under: workFolder, fetching: false)
    try exchange.sendMarks()
    exchange.transfers.removed = plan.deletions
    let newlyWithdrawn = plan.withdrawn.filter { old?.withdrawn[$0] != $1 }.map(\.key).naturallySorted
    guard !newlyWithdrawn.isEmpty, plan.deletions.isEmpty else { return }
    exchange.transfers.notes.append(
      "This edition lacks \(newlyWithdrawn.listed()), so devices will too. --delete also deletes such files from the remote."
    )
  }

  private func requireUnchanged() throws {
    guard try loader.reopened().publishedFiles() == manifest.files else {
      throw BoltError(
        exchange.root, "it changed during the upload, so devices will not take this edition", "Publish again.")
    }
  }

  private func recordSuccess() throws {
    let listing = isNewEdition ? try exchange.listAgain() : exchange.listing
    var state = exchange.state
    state.files = state.files.filter { !$0.key.belongsToEdition }
    for (path, hash) in manifest.files.merging(
      plan.deletions.isEmpty ? plan.withdrawn : [:], uniquingKeysWith: { own, _ in own })
    {
      state.files[path] = SyncState.Seen(token: listing[path]?.token ?? "", hash: hash)
    }
    state.hold(manifest.lineage)
    state.attempted = nil
    state.lastSync = .now
    state.manifest = manifest
    state.publishedSettings = try loader.folder.settingsPath.map { Settings.asPublished(try Settings.text(ofFile: $0)) }
    try state.save(root: workFolder)
  }
}
