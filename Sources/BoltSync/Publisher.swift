import BoltBase
import BoltStore
import BoltSystem

/// Sends a binder up as the edition that devices are to have.
package struct Publisher {
  private let loader: EditionLoader
  private var root: String { loader.folder.root }
  private var spareFolder: String { loader.spareFolder }

  package init(_ loader: EditionLoader) { self.loader = loader }

  /// Renders, and uploads what changed: sheets, then the overview, then the manifest. The caller has validated.
  /// `render` fills a folder with the sheets' pictures, and returns its problems.
  package func publish(to location: String?, options: PublishOptions, render: (_ folder: String) throws -> [BoltError])
    throws
    -> Transfers
  {
    let remote = try chooseRemote(named: location, state: publishingState, for: loader)
    // A read-only binder keeps its pictures, its state and anything rescued from the remote beside its index.
    let workFolder = Files.isWritable(root) ? root : spareFolder
    let lock = options.isDryRun ? nil : try SyncState.lock(root: workFolder)
    defer { withExtendedLifetime(lock) {} }
    if !options.isDryRun, workFolder == root { try MarkRelay.catchUp(root) }
    var state = publishingState
    let remoteNote = state.turn(to: remote, isNamed: location != nil)
    func list() throws -> Exchange {
      try Exchange(loader.folder, remote: remote, state: state, isDryRun: options.isDryRun)
    }
    func carriedOut(_ planned: Publication, under claim: PublishClaim? = nil) throws -> Transfers {
      var publication = planned
      try publication.carryOut(under: claim)
      return publication.exchange.transfers
    }

    let planned = try publication(through: list(), workFolder: workFolder, options: options)
    guard !options.isDryRun else { return try carriedOut(planned) }
    let problems = try render(workFolder / Listing.rendersFolder).map(\.description)
    var transfers =
      try !planned.isNewEdition
      ? carriedOut(planned)
      : PublishClaim.holding(remote, breakingOthers: options.force, listAgain: list) { latest, claim in
        try carriedOut(
          latest.showsSameEdition(as: planned.exchange)
            ? planned : publication(through: latest, workFolder: workFolder, options: options), under: claim)
      }
    transfers.problems += problems
    if let remoteNote { transfers.notes.append(remoteNote) }
    return transfers
  }

  /// Refuses one that would harm the engines.
  private func publication(through exchange: Exchange, workFolder: String, options: PublishOptions) throws
    -> Publication
  {
    // Sheets that someone put there by hand may be an earlier design of this book, which only they can tell.
    let isFilledByHand = exchange.manifest == nil && !exchange.listing.keys.contains(where: \.isMarkFile)
    if !(options.force && isFilledByHand) { try exchange.requireSameBinder(as: loader) }
    let publication = try Publication(of: loader, through: exchange, workFolder: workFolder, options: options)
    if !options.force, let cause = publication.plan.rollback {
      throw BoltError(
        exchange.remote.name, cause,
        "Sync a copy and make the new edition in it with `bolt update`, or replace the remote's with --force.")
    }
    if !options.allowsLosses, case let losses = try publication.losses(), !losses.isEmpty {
      throw BoltError(
        root, "it has only \(losses.joined(separator: ", and ")), so nothing was sent",
        "Export all of it again. If that is intended, use --allow-losses.")
    }
    return publication
  }

  /// Refuses if there is none to publish to.
  package static func requireRemote(named location: String?, forBinder root: String) throws {
    _ = try openRemote(remoteLocation(location, state: SyncState(root: root), binder: root), binder: root) { _ in }
  }

  /// A read-only binder's own state counts until it has one beside its index.
  package var publishingState: SyncState {
    guard !Files.isWritable(root) else { return SyncState(root: root) }
    let spare = SyncState(root: spareFolder)
    return spare.hasHistory ? spare : SyncState(root: root)
  }

  /// The state with which a binder made from this one starts: the same remote, and the right to follow this edition.
  package var stateOfSuccessor: SyncState {
    var state = publishingState
    state.descend(from: loader.editionAsPublished)
    return state
  }

  /// Whether publishing into a folder would replace someone's originals.
  package static func holdsUnpublishedSheets(_ folder: String) throws -> Bool {
    let names = try Files.names(in: folder)
    let wasPublishedTo = names.contains(PublishingFile.manifest) || names.contains(Manifest.underWay)
    return names.contains(where: \.isPDF) && !wasPublishedTo
  }
}

extension Exchange {
  /// Whether nobody can have touched the remote's edition between two listings.
  fileprivate func showsSameEdition(as earlier: Exchange) -> Bool {
    func tokens(of exchange: Exchange) -> [String: String] {
      exchange.listing.filter { $0.key.belongsToEdition }.mapValues(\.token)
    }
    let now = tokens(of: self)
    return manifest == earlier.manifest && now == tokens(of: earlier) && !now.values.contains("")
  }
}
