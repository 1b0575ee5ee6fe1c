import BoltBase
import BoltSystem

/// Dropbox, or anything else that rclone reaches. Rclone keeps the credentials; Bolt never sees them.
struct RcloneRemote: Remote {
  private let location: String
  private let onProgress: (Progress) -> Void

  /// Never ask a question, and give up soon: the next sync goes on where this one stopped.
  private static let manners = [
    "--use-json-log", "--ask-password=false", "--retries", "1", "--low-level-retries", "4", "--contimeout", "20s",
    "--timeout", "90s",
  ]
  private static let folderNotFound = ChildProcess.Ending.exited(3)

  init(_ location: String, onProgress: @escaping (Progress) -> Void) throws {
    try Rclone.requireInstalled()
    self.location = location
    self.onProgress = onProgress
  }

  /// Without the parameters of a connection string.
  static func printable(_ location: String) -> String {
    guard !isRcloneName(location), let backend = location.cut(at: ",")?.before else { return location }
    return backend + ",…"
  }

  var name: String { Self.printable(location) }
  var memorable: String? { isRcloneName(location) ? location : nil }

  func listAll(but settled: inout SettledMarks) throws -> [RemoteFile]? {
    let hashes = RemoteHash.allCases.flatMap { ["--hash-type", $0.rawValue] }
    let options = ["lsjson", "--recursive", "--files-only", "--no-mimetype"] + hashes
    let outcome = try run(options, on: [location], mayBeMissing: true)
    guard outcome.succeeded else { return nil }
    let now = Timestamp.now
    guard let entries = try? JSON.decode([ListedFile].self, from: outcome.output) else {
      throw BoltError(name, "rclone's listing of it cannot be read", "`rclone lsjson` on the remote shows it.")
    }
    return settled.others(among: entries.map { $0.remoteFile(at: now) })
  }

  func download(_ paths: [String], into folder: String) throws {
    try copy(paths, from: location, to: Files.resolved(folder), task: "Downloading")
  }

  func upload(_ paths: [String], from folder: String) throws {
    try copy(paths, from: Files.resolved(folder), to: location, task: "Uploading")
  }

  func delete(_ paths: [String]) throws {
    try run(["delete", "--no-traverse"], for: paths, on: [location])
  }

  /// Bolt has decided what differs; rclone's own test would pass over a same-size edit.
  private func copy(_ paths: [String], from source: String, to target: String, task: String) throws {
    var options = ["copy", "--ignore-times", "--no-traverse", "--stats", "500ms", "--stats-log-level", "NOTICE"]
    if source != location { options.append("--copy-links") }
    try run(options, for: paths, on: [source, target], task: task)
  }

  private func run(_ options: [String], for paths: [String], on places: [String], task: String = "") throws {
    guard !paths.isEmpty else { return }
    try Scratch.withFolder { folder in
      let list = folder / "list"
      try Files.write(Array(paths.joined(separator: "\n").utf8), to: list, durably: false)
      _ = try run(options + ["--files-from-raw", list], on: places, task: task)
    }
  }

  /// `task` names a transfer in the progress line.
  private func run(_ options: [String], on places: [String], mayBeMissing: Bool = false, task: String = "") throws
    -> ChildProcess.Outcome
  {
    let outcome = try ChildProcess.run("rclone", options + Self.manners + ["--"] + places) { chunk in
      let entries = String(utf8: chunk).lines.compactMap(LogEntry.init(line:))
      if let progress = entries.last?.progress(of: task) { onProgress(progress) }
      // Rclone would go on to wait and retry for each remaining file, which takes an hour for a large binder.
      let isHopeless = !task.isEmpty && entries.contains(where: RcloneLog.stopsEveryTransfer)
      return !isHopeless
    }
    guard outcome.succeeded || (mayBeMissing && outcome.ending == Self.folderNotFound) else {
      throw RcloneLog.explain(outcome.errors, remote: name, showsDetail: isRcloneName(location))
    }
    return outcome
  }
}

/// An entry of `rclone lsjson`.
struct ListedFile: Decodable {
  let path: String
  let size: Int
  let modified: String?
  let hashes: [String: String]?

  private enum CodingKeys: String, CodingKey {
    case path = "Path"
    case size = "Size"
    case modified = "ModTime"
    case hashes = "Hashes"
  }

  /// WebDAV's times are in whole seconds, so a file this young could change again and keep its time.
  private static let secondsToSettle = 2

  func remoteFile(at now: Timestamp) -> RemoteFile {
    for kind in RemoteHash.allCases {
      guard let hex = hashes?[kind.rawValue]?.nonEmpty else { continue }
      return RemoteFile(path: path, size: size, token: hex, hash: (kind, hex))
    }
    // With no hash, only the time tells a same-size edit.
    guard let modified, let time = Timestamp(modified), abs(now.seconds - time.seconds) > Self.secondsToSettle else {
      return RemoteFile(path: path, size: size, token: "")
    }
    return RemoteFile(path: path, size: size, token: "\(size) \(modified)")
  }
}
