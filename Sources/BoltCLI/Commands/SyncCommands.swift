import BoltCore
import BoltKit
import BoltModel
import BoltSystem

extension Command {
  static let publish = Command(
    name: "publish", arguments: "[REMOTE] [BINDER]", summary: "Validate, render, and upload what changed",
    details:
      "REMOTE is a folder or an rclone remote, and is remembered: from then on the binder alone will do. A binder with errors is refused (exit 1). Nothing is deleted unless asked.",
    examples: ["bolt publish dropbox:Apps/Bolt/Maps Maps", "bolt publish --dry-run Maps"],
    options: [
      Option("force", nil, "Publish in spite of errors, or over an edition that this copy has not seen"),
      Option("delete", nil, "Delete the remote's sheets that this binder no longer has"), .dryRun, .json, .jobs,
    ]
  ) { call in
    let (remote, path) = try call.remoteAndBinder()
    let binder = try call.open(path)
    let errors = try binder.validate().filter { $0.severity == .error }
    guard errors.isEmpty || call.has("force") else {
      if call.has("json") {
        Console.print(json: JSON(["published": false, "findings": errors]))
      } else {
        printFindings(errors)
      }
      Console.warn("bolt: not published: the binder has \(errors.count.counted("error")). Fix that, or use --force.")
      return .negative
    }
    let done = try binder.publish(
      to: remote, deleting: call.has("delete"), force: call.has("force"), dryRun: call.has("dry-run"))
    let summary =
      "\(Transfers.describe(done.uploaded)) up"
      + (done.removed.isEmpty ? "" : ", \(Transfers.describe(done.removed)) deleted")
    return call.report(
      done, json: done.json.adding(["published": !call.has("dry-run"), "findings": errors]), verb: "Published to",
      summary: summary)
  }

  static let sync = Command(
    name: "sync", arguments: "[REMOTE] [BINDER]", summary: "Bring down new sheets, and exchange marks and pictures",
    details:
      "REMOTE is a folder or an rclone remote, and is remembered: from then on the binder alone will do. BINDER is created if need be. Sheets that are replaced or removed go to .bolt/Trash. Exits 1 if anything could not be taken.",
    examples: ["bolt sync dropbox:Apps/Bolt/Maps Maps", "bolt sync"],
    options: [
      Option(
        "force", nil,
        "Compare every sheet afresh, and take the remote's even where it seems incomplete or a sheet was changed here"),
      .dryRun, .json, .jobs,
    ]
  ) { call in
    let (remote, path) = try call.remoteAndBinder()
    let isNew = !Files.exists(path)
    try Files.makeFolder(path)
    // A first sync that fails or only plans leaves no empty binder behind.
    defer { if isNew, (try? Files.walk(path))?.isEmpty == true { Files.remove(path) } }
    let done = try call.open(path, mayBeEmpty: true).sync(
      with: remote, force: call.has("force"), dryRun: call.has("dry-run"))
    let summary =
      "\(Transfers.describe(done.downloaded)) down, \(Transfers.describe(done.uploaded)) up"
      + (done.removed.isEmpty ? "" : ", \(Transfers.describe(done.removed)) to the trash")
    return call.report(done, json: done.json, verb: "Synced with", summary: summary)
  }

  static let status = Command(
    name: "status", arguments: "[BINDER]",
    summary: "Say whether this copy is whole and current, and what is waiting to go up",
    details: "Exits 1 if it is damaged or behind, or if the remote does not answer.", examples: ["bolt status Maps"],
    options: [Option("offline", nil, "Do not ask the remote"), .json, .jobs]
  ) { call in
    let binder = try call.binder()
    let status = try SyncStatus(binder, askingRemote: !call.has("offline"))
    if call.has("json") {
      Console.print(json: status.json)
    } else {
      let faults = [(status.damaged, "damaged"), (status.missing, "missing")].filter { !$0.0.isEmpty }.map {
        "\($0.listed()) \($1)"
      }
      let current =
        status.incoming.map {
          $0.isEmpty && status.problems.isEmpty ? "yes" : "no: a sync would change \(Transfers.describe($0))"
        } ?? "unknown"
      Console.print(
        table: [
          [
            "Whole",
            faults.isEmpty
              ? "yes, \(binder.sheetNames.count.counted("sheet"))" : "no: " + faults.joined(separator: "; "),
          ], ["Remote", status.remote ?? "none yet"],
          ["Last sync", status.lastSync.map { "\($0.local) (\($0.age()))" } ?? "never"], ["Current", current],
          ["To go up", Transfers.describe(status.waiting)],
        ] + (status.changedHere.isEmpty ? [] : [["Changed here", status.changedHere.listed()]]))
      for problem in status.problems { Console.warn("bolt: " + problem) }
    }
    return ExitStatus(succeeded: status.isWhole && status.isCurrent != false && status.problems.isEmpty)
  }

  static let login = Command(
    name: "login", arguments: "", summary: "Connect this device to Dropbox",
    details: "Rclone does the signing in and keeps the token, as its remote named dropbox. Bolt stores no secret.",
    examples: ["bolt login", "bolt login --no-browser"],
    options: [Option("no-browser", nil, "Sign in on another computer, and paste the result here")]
  ) { call in
    guard call.words.isEmpty else { throw call.misuse("it takes no arguments") }
    if call.has("no-browser") {
      Console.warn(
        "When rclone offers auto config or a web browser, answer n. It then says what to run on a computer that has one."
      )
    }
    try Rclone.login(usingBrowser: !call.has("no-browser"))
    Console.print("Connected. `bolt publish` and `bolt sync` use \(Rclone.customaryLocation) unless told otherwise.")
    return .success
  }

  static let logout = Command(
    name: "logout", arguments: "", summary: "Disconnect this device from Dropbox",
    details: "The binder on this device stays as it is.", examples: ["bolt logout"]
  ) { call in
    guard call.words.isEmpty else { throw call.misuse("it takes no arguments") }
    Console.print(
      try Rclone.logout()
        ? "Disconnected. To revoke the token too, remove rclone under Connected apps in Dropbox's settings."
        : "This device was not connected.")
    return .success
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
    guard try command.name != "publish" || !Binder.holdsUnpublishedSheets(first) else {
      throw BoltError(
        first, "it holds sheets that were never published, so it could be the binder or the remote",
        "Name both: bolt publish REMOTE BINDER.")
    }
    return (first, defaultBinder)
  }

  fileprivate func report(_ done: Transfers, json: JSON, verb: String, summary: String) -> ExitStatus {
    if has("json") {
      Console.print(json: json)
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
