import BoltBase
import BoltKit
import BoltSync
import BoltSystem

extension Command {
  static let publish = Command(
    name: "publish", arguments: "[REMOTE] [BINDER]", summary: "Validate, render, and upload what changed",
    details:
      "REMOTE is a folder or an rclone remote, and is remembered: from then on the binder alone will do. A binder with errors is refused (exit 1). So are another binder's remote, an edition that this copy has not seen, and one that has lost much of the last (exit 2). The engines then hold this edition and nothing else.",
    examples: ["bolt publish dropbox:Apps/Bolt/Maps Maps", "bolt publish --dry-run Maps"],
    options: [
      Option("force", nil, "Publish in spite of errors or losses, or over an edition that this copy has not seen"),
      Option("allow-losses", nil, "Publish although much of the last edition is gone, with every other check"),
      Option("delete", nil, "Also delete from the remote the files that this edition lacks"), .dryRun, .json, .jobs,
    ]
  ) { call in
    let (remote, path) = try call.remoteAndBinder()
    let binder = try call.open(path)
    let errors = try binder.validation(checksEveryMarkFile: false).findings.filter { $0.severity == .error }
    guard errors.isEmpty || call.has("force") else {
      if call.has("json") {
        try Console.print(json: Verdict(published: false, errors: errors))
      } else {
        printFindings(errors)
      }
      Console.warn("bolt: not published: the binder has \(errors.count.counted("error")). Fix that, or use --force.")
      return .negative
    }
    let isDryRun = call.has("dry-run")
    var options = PublishOptions()
    options.deletes = call.has("delete")
    options.isDryRun = isDryRun
    options.force = call.has("force")
    options.allowsLosses = call.has("force") || call.has("allow-losses")
    let done = try binder.publish(to: remote, options: options)
    let output = Merged(done, Verdict(published: !isDryRun, errors: errors))
    return try call.report(done, json: output, verb: "Published to", summary: done.summaryOfPublishing)
  }

  static let sync = Command(
    name: "sync", arguments: "[REMOTE] [BINDER]", summary: "Bring down new sheets, and exchange marks and pictures",
    details:
      "REMOTE is a folder or an rclone remote, and is remembered: from then on the binder alone will do. BINDER is created if need be. Sheets that are replaced or removed go to .bolt/Trash. Another binder's remote is refused, and an older one changes no sheet. Exits 1 if anything could not be taken.",
    examples: ["bolt sync dropbox:Apps/Bolt/Maps Maps", "bolt sync"],
    options: [
      Option(
        "force", nil,
        "Compare every sheet afresh, and take the remote's even where it is older, seems incomplete, or a sheet was changed here"
      ),
      .dryRun, .json, .jobs,
    ]
  ) { call in
    let (remote, path) = try call.remoteAndBinder()
    let isNew = !Files.exists(path)
    try Files.makeFolder(path)
    // A first sync that fails or only plans leaves no empty binder behind.
    defer { if isNew, (try? Files.walk(path))?.isEmpty == true { Files.remove(path) } }
    let binder = try call.open(path, mayBeEmpty: true, settings: .ownIfReadable)
    let done = try Syncer(binder.loader).sync(with: remote, force: call.has("force"), dryRun: call.has("dry-run"))
    var summary = "\(Transfers.describe(done.downloaded)) down, \(Transfers.describe(done.uploaded)) up"
    if !done.removed.isEmpty { summary += ", \(Transfers.describe(done.removed)) to the trash" }
    return try call.report(done, json: done, verb: "Synced with", summary: summary)
  }
}

extension Transfers {
  var summaryOfPublishing: String {
    "\(Self.describe(uploaded)) up" + (removed.isEmpty ? "" : ", \(Self.describe(removed)) deleted")
  }
}

/// What `publish` says beside its transfers.
private struct Verdict: Encodable {
  let published: Bool
  let findings: [FindingOutput]

  init(published: Bool, errors: [Finding]) {
    self.published = published
    findings = errors.map(FindingOutput.init)
  }
}

extension Invocation {
  /// One word is the remote, unless it is a binder that remembers its own, or lies where no remote could.
  fileprivate func remoteAndBinder() throws -> (remote: String?, binder: String) {
    guard let first = words.first else { return (nil, defaultBinder) }
    guard words.count == 1, Files.isFolder(first) else { return (first, try arguments(1).binder) }
    if SyncState(root: first).remote != nil || Files.resolved(first).hasPrefix(Files.resolved(defaultBinder) + "/") {
      return (nil, first)
    }
    guard try name != "publish" || !Publisher.holdsUnpublishedSheets(first) else {
      throw BoltError(
        first, "it holds sheets that were never published, so it could be the binder or the remote",
        "Name both: bolt publish REMOTE BINDER.")
    }
    return (first, defaultBinder)
  }

  fileprivate func report(_ done: Transfers, json: some Encodable, verb: String, summary: String) throws -> ExitStatus {
    if has("json") {
      try Console.print(json: json)
    } else {
      if has("dry-run") {
        Console.print(
          table: done.downloaded.map { ["download", $0] } + done.uploaded.map { ["upload", $0] }
            + done.removed.map { ["remove", $0] })
      }
      Console.print("\(has("dry-run") ? "The plan for" : verb) \(done.remote): \(summary).")
    }
    for line in done.notes + done.problems { Console.warn("bolt: " + line) }
    return ExitStatus(succeeded: done.problems.isEmpty)
  }
}
