import BoltCore
import BoltMarks
import BoltSurvey
import BoltSystem

/// The remote that was named, or else the one this device remembers, or else Dropbox's customary folder.
func chooseRemote(named given: String?, state: SyncState, for survey: Survey) throws -> any Remote {
  let folder = survey.folder
  guard !folder.isLoneFile else {
    throw BoltError(folder.location, "one PDF cannot be synced", "Name the binder's folder.")
  }
  let hasDropbox = { (try? Rclone.type(of: Rclone.dropbox)) == "dropbox" }
  guard let location = given ?? state.remote ?? (hasDropbox() ? Rclone.customaryLocation : nil) else {
    throw BoltError(
      folder.root, "it has no remote yet", "Name a folder or an rclone remote, or run `bolt login` for Dropbox.")
  }
  return try openRemote(location, binder: folder.root, onProgress: survey.reporter.onProgress)
}

/// Keeps a device's copy of a binder in line with the remote.
package struct Syncer {
  private let survey: Survey
  private var root: String { survey.folder.root }

  package init(_ survey: Survey) { self.survey = survey }

  /// Brings down new and changed sheets, and exchanges marks and pictures both ways.
  package func sync(with location: String?, force: Bool = false, dryRun: Bool = false) throws -> Transfers {
    let remote = try chooseRemote(named: location, state: SyncState(root: root), for: survey)
    let lock = dryRun ? nil : try SyncState.lock(root: root)
    defer { withExtendedLifetime(lock) {} }
    var state = SyncState(root: root)
    state.turn(to: remote)
    let found = try remote.list()
    guard let found, found.keys.contains(where: { $0.fileExtension == "pdf" }) else {
      throw BoltError(
        remote.name,
        (found == nil ? "there is no such folder" : "it holds no sheets") + ", so nothing here was changed",
        "Check the name, or publish to it first.")
    }
    var exchange = Exchange(root: root, remote: remote, listing: found, state: state, isDryRun: dryRun)
    // What is done stays noted, even if the network goes in a later step.
    defer { if !dryRun { try? exchange.state.save(root: root) } }
    // Notes go up first, since nobody else has them. A remote that takes nothing must not keep sheets from coming down.
    func sending(_ step: (inout Exchange) throws -> Void) {
      do { try step(&exchange) } catch { exchange.transfers.problems.append("\(BoltError(wrapping: error))") }
    }
    sending { try $0.sendMarks(verifying: force) }
    let doubted = try MarkLog(survey).problems()
    try exchange.fetchMarks(doubted: Set(doubted.map(\.subject)))
    try exchange.fetchEdition(into: survey.reopened(), force: force)
    if !dryRun { try exchange.state.save(root: root) }
    let current = try survey.reopened()
    sending { try $0.exchangePictures(of: current, under: root, fetching: true) }
    exchange.transfers.problems = exchange.transfers.problems.distinct
    let own = try Syncer(current).localChanges(since: exchange.state).changed
    if !own.isEmpty, !dryRun, exchange.transfers.problems.isEmpty {
      exchange.transfers.notes.append(
        "Kept as changed on this device: \(own.listed()). `bolt publish` sends sheets up, and `bolt sync --force` takes the remote's."
      )
    }
    if exchange.transfers.problems.isEmpty { exchange.state.lastSync = .now }
    return exchange.transfers
  }

  /// Sheets that differ from the remote's as last seen, and the remote's that are missing here.
  func localChanges(since state: SyncState) throws -> (changed: [String], missing: [String]) {
    let changed = try zip(survey.folder.listing.sheets, survey.hashes(of: survey.folder.listing.sheets)).filter {
      (try? $1.get()) != state.files[$0.path]?.hash
    }.map(\.0.path)
    return (
      changed,
      (Array(state.files.keys) + (state.manifest?.files ?? [:]).keys).distinct.filter {
        Exchange.isEditionPath($0) && !Files.exists(root / $0)
      }.naturallySorted
    )
  }
}

/// Whether a copy is whole and current.
package struct SyncStatus {
  package let remote: String?, lastSync: Timestamp?
  package let damaged: [String], missing: [String], changedHere: [String]
  /// Marks and photos that the remote is not known to have.
  package let waiting: [String]
  /// What a sync would bring or remove. Nil if the remote was not asked or did not answer.
  package private(set) var incoming: [String]?
  package private(set) var problems: [String] = []

  package var isWhole: Bool { damaged.isEmpty && missing.isEmpty }
  package var isCurrent: Bool? { incoming.map { $0.isEmpty && problems.isEmpty } }

  package init(_ survey: Survey, askingRemote: Bool) throws {
    let state = SyncState(root: survey.folder.root)
    let changes = try Syncer(survey).localChanges(since: state)
    (remote, lastSync, missing, changedHere) = (
      state.remote, state.lastSync, changes.missing, state.files.isEmpty ? [] : changes.changed
    )
    damaged = try survey.read(survey.folder.listing.sheets).filter { !$0.facts.isWhole }.map(\.file)
    waiting = try Exchange.markFiles(in: survey.folder.root).filter { state.files[$0] == nil }
    guard askingRemote, state.remote != nil else { return }
    do {
      let plan = try Syncer(survey).sync(with: nil, dryRun: true)
      (incoming, problems) = (plan.downloaded + plan.removed, plan.problems)
    } catch { problems = ["\(BoltError(wrapping: error))"] }
  }
}

extension Transfers {
  /// "2 sheets and 1 picture".
  package static func describe(_ paths: [String]) -> String {
    let counts = paths.map {
      $0.hasPrefix(Listing.marksFolder + "/")
        ? "mark file"
        : $0.hasPrefix(Listing.rendersFolder + "/") ? "picture" : $0.fileExtension == "pdf" ? "sheet" : "other file"
    }.tally
    return paths.isEmpty
      ? "nothing" : ["sheet", "picture", "mark file", "other file"].compactMap { counts[$0]?.counted($0) }.listed()
  }
}
