import BoltBase
import BoltSync
import BoltSystem

extension Command {
  static let status = Command(
    name: "status", arguments: "[BINDER]",
    summary: "Say whether this copy is whole and current, and what is waiting to go up",
    details: "Exits 1 if it is damaged or behind, or if the remote does not answer.", examples: ["bolt status Maps"],
    options: [Option("offline", nil, "Do not ask the remote"), .json, .jobs]
  ) { call in
    let binder = try call.binder()
    let status = try SyncStatus(binder.loader, askingRemote: !call.has("offline"))
    if call.has("json") {
      try Console.print(json: StatusOutput(status))
    } else {
      Console.print(table: status.lines(sheetCount: binder.sheetNames.count))
      for problem in status.problems { Console.warn("bolt: " + problem) }
    }
    return ExitStatus(succeeded: status.isWhole && status.isCurrent != false && status.problems.isEmpty)
  }
}

extension SyncStatus {
  fileprivate func lines(sheetCount: Int) -> [[String]] {
    let faults = [(damaged, "damaged"), (missing, "missing")].filter { files, _ in !files.isEmpty }.map {
      "\($0.listed()) \($1)"
    }
    let whole = isWhole ? "yes, \(sheetCount.counted("sheet"))" : "no: " + faults.joined(separator: "; ")
    let current =
      switch isCurrent {
      case true?: "yes"
      case false?: "no: a sync would change \(Transfers.describe(incoming ?? []))"
      case nil: "unknown"
      }
    let published = edition.flatMap { isPublished ? "published \($0.published.local)" : nil } ?? "not published"
    let lines = [
      ["Whole", whole], ["Edition", published], ["Remote", remote ?? "none yet"],
      ["Last sync", lastSync.map { "\($0.local) (\($0.age))" } ?? "never"],
      ["Current", current], ["To go up", Transfers.describe(waiting)],
    ]
    return changedHere.isEmpty ? lines : lines + [["Changed here", changedHere.listed()]]
  }
}

private struct StatusOutput: Encodable {
  @Nullable var remote: String?
  @Nullable var lastSync: Timestamp?
  @Nullable var edition: String?
  @Nullable var published: Timestamp?
  let whole: Bool
  @Nullable var current: Bool?
  let damaged: [String], missing: [String], changedHere: [String], waiting: [String]
  @Nullable var incoming: [String]?
  let problems: [String]

  init(_ status: SyncStatus) {
    remote = status.remote
    lastSync = status.lastSync
    edition = status.isPublished ? status.edition?.id : nil
    published = status.isPublished ? status.edition?.published : nil
    whole = status.isWhole
    current = status.isCurrent
    damaged = status.damaged
    missing = status.missing
    changedHere = status.changedHere
    waiting = status.waiting
    incoming = status.incoming
    problems = status.problems
  }
}
