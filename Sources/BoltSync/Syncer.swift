import BoltBase
import BoltStore
import BoltSystem

/// Keeps a device's copy of a binder in line with the remote.
package struct Syncer {
  private let loader: EditionLoader
  private var root: String { loader.folder.root }

  package init(_ loader: EditionLoader) { self.loader = loader }

  /// Brings down new and changed sheets, and exchanges marks and pictures both ways.
  package func sync(with location: String?, force: Bool = false, dryRun: Bool = false) throws -> Transfers {
    let remote = try chooseRemote(named: location, state: SyncState(root: root), for: loader)
    let lock = dryRun ? nil : try SyncState.lock(root: root)
    defer { withExtendedLifetime(lock) {} }
    if !dryRun { try MarkRelay.catchUp(root) }
    var state = SyncState(root: root)
    let needsSignOfRemote =
      !state.hasSeen(remote)
      && (state.hasHistory || state.parent != nil || Files.exists(root / Listing.exportedSettingsFile))
    let remoteNote = state.turn(to: remote, isNamed: location != nil)
    if force {
      state.settled = SettledMarks()
      try MarkLog(loader).checkEveryFile()
    }
    let doubted = try MarkLog(loader).problems().map(\.subject)
    state.settled.remove(doubted)
    var exchange = try Exchange(loader.reopened().folder, remote: remote, state: state, isDryRun: dryRun)
    try exchange.requireSheets()
    if needsSignOfRemote, !force { try exchange.requireSignOfRemote() }
    try exchange.requireSameBinder(as: loader)
    let permission = force ? .mayBeTaken : exchange.permission(for: loader)
    // A stick that is out of date must not take the place of the remote that this copy remembers.
    let keepsState = !dryRun && !(state.hasTurned && permission.isRefused)
    if keepsState, let remoteNote { exchange.transfers.notes.append(remoteNote) }
    // What is done stays noted, even if the network goes in a later step.
    defer { if keepsState { try? exchange.state.save(root: root) } }

    // Notes go up first, since nobody else has them.
    exchange.goingOnAfterFailure { try $0.sendMarks(verifying: force) }
    try exchange.fetchMarks(doubted: Set(doubted))
    if exchange.transfers.problems.isEmpty { exchange.settleMarks() }
    switch permission {
    case .mayBeTaken: try exchange.fetchEdition(into: loader.reopened(), force: force)
    case .awaitsOurs:
      exchange.transfers.notes.append("The edition here is not published yet, so only marks were exchanged.")
      if exchange.transfers.problems.isEmpty { exchange.state.lastSync = .now }
      return exchange.transfers
    case .refused(let reason):
      exchange.transfers.problems.append(reason)
      return exchange.transfers
    }
    let hasFetched = !(exchange.transfers.downloaded + exchange.transfers.removed).isEmpty
    if !dryRun, hasFetched { try exchange.state.save(root: root) }
    let current = try loader.reopened()
    exchange.goingOnAfterFailure { try $0.exchangePictures(of: current, under: root, fetching: true) }
    exchange.conclude(keeping: try current.sheetsChanged(since: exchange.state))
    return exchange.transfers
  }
}

extension Exchange {
  /// A remote without sheets is a mistake, never an edition of none.
  fileprivate func requireSheets() throws {
    guard !listing.keys.contains(where: \.isPDF) else { return }
    let cause = isRemoteThere ? "it holds no sheets" : "there is no such folder"
    let remedy =
      "Check the name, or publish to it first."
      + (remote.name.hasPrefix(Rclone.dropbox + ":") ? " " + Rclone.dropboxRoots : "")
    throw BoltError(remote.name, "\(cause), so nothing here was changed", remedy)
  }

  /// An export or an archived edition has this binder's maps, but is no place for its codes.
  fileprivate func requireSignOfRemote() throws {
    guard listing[PublishingFile.manifest] == nil, !isPublishUnderWay, !listing.keys.contains(where: \.isMarkFile)
    else {
      return
    }
    throw BoltError(
      remote.name, "nothing was ever published or synced to it, so nothing was sent or taken",
      "If it is an export, use `bolt update`. If it is a remote, publish to it first.")
  }

  /// For steps that send: a remote that takes nothing must not keep sheets from coming down.
  fileprivate mutating func goingOnAfterFailure(_ step: (inout Exchange) throws -> Void) {
    do {
      try step(&self)
    } catch {
      transfers.problems.append(BoltError(wrapping: error).description)
    }
  }

  fileprivate mutating func conclude(keeping changedHere: [String]) {
    transfers.problems = transfers.problems.distinct
    guard transfers.problems.isEmpty else { return }
    state.lastSync = .now
    guard !changedHere.isEmpty, !isDryRun else { return }
    transfers.notes.append(
      "Kept as changed on this device: \(changedHere.listed()). "
        + "`bolt publish` sends sheets up, and `bolt sync --force` takes the remote's.")
  }
}

extension EditionLoader {
  /// The paths of sheets that differ from the remote's as last seen.
  func sheetsChanged(since state: SyncState) throws -> [String] {
    let sheets = folder.listing.sheets
    return zip(sheets, try hashes(of: sheets)).compactMap { sheet, hash in
      (try? hash.get()) == state.files[sheet.path]?.hash ? nil : sheet.path
    }
  }
}
