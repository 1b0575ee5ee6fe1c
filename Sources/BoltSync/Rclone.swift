import BoltCore
import BoltModel
import BoltSystem

/// Dropbox, or anything else that rclone reaches. Rclone keeps the credentials; Bolt never sees them.
struct RcloneRemote: Remote {
  private let location: String, onProgress: (Progress) -> Void

  init(_ location: String, onProgress: @escaping (Progress) -> Void) throws {
    try Rclone.requireInstalled()
    (self.location, self.onProgress) = (location, onProgress)
  }

  /// A connection string (`:webdav,pass=…:`) may hold a password.
  static func isNamed(_ location: String) -> Bool {
    location.cut(at: ":").map { !$0.before.isEmpty && !$0.before.has(",") } ?? true
  }

  var name: String {
    Self.isNamed(location) ? location : (location.cut(at: ",")?.before ?? location) + (location.has(",") ? ",…" : "")
  }
  var memorable: String? { Self.isNamed(location) ? location : nil }

  func listAll() throws -> [RemoteFile]? {
    let outcome = try run(
      ["lsjson", "--recursive", "--files-only", "--no-mimetype"]
        + RemoteHash.allCases.flatMap { ["--hash-type", $0.rawValue] }, [location], mayBeMissing: true)
    guard outcome.succeeded else { return nil }
    let now = Timestamp.now.seconds
    guard let entries = try? JSON.decode([ListedFile].self, from: outcome.output) else {
      throw BoltError(name, "rclone's listing of it cannot be read", "`rclone lsjson` on the remote shows it.")
    }
    return entries.map { entry in
      let hash = RemoteHash.allCases.lazy.compactMap { kind in
        entry.hashes?[kind.rawValue]?.nonEmpty.map { (kind: kind, hex: $0) }
      }.first
      // With no hash, only the time tells a same-size edit, and WebDAV's time is in whole seconds.
      let isFresh = entry.modified.flatMap { Timestamp($0) }.map { abs(now - $0.seconds) <= 2 } ?? true
      let token = hash?.hex ?? (isFresh ? "" : "\(entry.size) \(entry.modified ?? "")")
      return RemoteFile(path: entry.path, size: entry.size, token: token, hash: hash)
    }
  }

  func download(_ paths: [String], into folder: String) throws {
    try copy(paths, from: location, to: Files.resolved(folder), task: "Downloading")
  }
  func upload(_ paths: [String], from folder: String) throws {
    try copy(paths, from: Files.resolved(folder), to: location, task: "Uploading")
  }
  func delete(_ paths: [String]) throws {
    try withList(paths) { _ = try run(["delete", "--no-traverse"] + $0, [location]) }
  }

  /// Bolt has decided what differs; rclone's own test would pass over a same-size edit.
  private func copy(_ paths: [String], from source: String, to target: String, task: String) throws {
    let follows = source == location ? [] : ["--copy-links"]
    try withList(paths) {
      _ = try run(
        ["copy", "--ignore-times", "--no-traverse", "--stats", "500ms", "--stats-log-level", "NOTICE"] + follows + $0,
        [source, target], task: task)
    }
  }

  private func withList(_ paths: [String], _ body: ([String]) throws -> Void) throws {
    guard !paths.isEmpty else { return }
    try Scratch.withFolder { folder in
      try Files.write(Array(paths.joined(separator: "\n").utf8), to: folder / "list", durably: false)
      try body(["--files-from-raw", folder / "list"])
    }
  }

  private func run(_ options: [String], _ places: [String], mayBeMissing: Bool = false, task: String = "") throws
    -> ChildProcess.Outcome
  {
    let manners = [
      "--use-json-log", "--ask-password=false", "--retries", "1", "--low-level-retries", "4", "--contimeout", "20s",
      "--timeout", "90s",
    ]
    let outcome = try ChildProcess.run("rclone", options + manners + ["--"] + places) { chunk in
      let entries = String(utf8: chunk).lines.compactMap(LogEntry.init(line:))
      if let stats = entries.last?.stats, let done = stats.bytes, let total = stats.totalBytes {
        onProgress(Progress(task, done: done, total: total, count: "\(done >> 20)/\(total >> 20) MB"))
      }
      // Rclone would go on to wait and retry for each remaining file, which takes an hour for a large binder.
      return task.isEmpty || !entries.contains(where: Rclone.stopsEveryTransfer)
    }
    guard outcome.succeeded || (mayBeMissing && outcome.ending == .exited(3)) else {
      throw Rclone.explain(outcome.errors, remote: name, showsDetail: Self.isNamed(location))
    }
    return outcome
  }
}

/// An entry of `rclone lsjson`.
private struct ListedFile: Decodable {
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
}

/// A line of rclone's log.
struct LogEntry: Decodable {
  struct Stats: Decodable { let bytes: Int?, totalBytes: Int? }

  let level: String?
  let msg: String?
  /// Only in a report of progress.
  let stats: Stats?

  /// Nil for a line of plain text.
  init?(line: String) {
    guard let entry = try? JSON.decode(LogEntry.self, from: Array(line.utf8)) else { return nil }
    self = entry
  }
}

package enum Rclone {
  /// The remote that `bolt login` makes, and where binders go on it by custom.
  package static let dropbox = "dropbox", customaryLocation = "dropbox:Apps/Bolt/Maps"

  private static let causes: [(signs: [String], cause: String, remedy: String)] = [
    (
      [
        "didn't find section", "empty token", "invalid_grant", "expired_access_token", "invalid_access_token",
        "401 unauthorized", "token expired",
      ], "not signed in", "Run `bolt login` for Dropbox, or `rclone config` for another remote."
    ),
    (
      ["unable to decrypt configuration", "password not allowed", "not allowed to ask for password"],
      "rclone's configuration is locked", "Set RCLONE_CONFIG_PASS."
    ),
    (
      ["insufficient_space", "no space left", "insufficient storage", "quota exceeded"], "out of space",
      "Free some space and run this again."
    ),
    (
      ["too_many_requests", "too_many_write_operations", "too many requests", "rate limit"], "rate limited",
      "Wait a few minutes and run this again; what is done is kept."
    ),
    (
      [
        "dial tcp", "no such host", "connection re", "network is unreachable", "timeout", "unexpected eof", ": eof",
        "broken pipe", "closed network",
      ], "no network, or the server does not answer", "Run this again when it can be reached."
    ),
    (
      ["permission denied", "403 forbidden", "no_write_permission", "read-only"], "not allowed",
      "Check that this account may use the folder."
    ),
  ]

  static func requireInstalled() throws {
    guard Environment.hasProgram("rclone") else {
      throw BoltError(
        "rclone", "it is not installed, and cloud remotes need it",
        "Install Debian's rclone (1.60 or later), or use a plain folder.")
    }
  }

  /// Whether an entry of rclone's log gives up on a file for a cause that the other files share.
  static func stopsEveryTransfer(_ entry: LogEntry) -> Bool {
    let message = entry.msg?.lowercased() ?? ""
    return entry.level == "error" && entry.stats == nil
      && causes.contains { $0.signs.contains(where: message.has) }
  }

  static func explain(_ log: String, remote: String, showsDetail: Bool) -> BoltError {
    let messages = log.lines.compactMap { line -> String? in
      guard let entry = LogEntry(line: line) else { return line.nonEmpty }
      return entry.stats == nil && entry.msg?.has("Failed to read hash") != true ? entry.msg : nil
    }
    let all = messages.joined(separator: "\n").lowercased()
    if let known = causes.first(where: { $0.signs.contains(where: all.has) }) {
      return BoltError(remote, known.cause, known.remedy)
    }
    let last = messages.last?.trimmed ?? ""
    let isSafe = showsDetail && !["token", "pass", "secret", "key", "@"].contains(where: last.lowercased().has)
    return BoltError(
      remote, "rclone failed" + (isSafe && !last.isEmpty ? " (\(last.prefix(200)))" : ""),
      "`rclone lsf` on the remote shows more.")
  }

  /// The type of a configured remote; nil if there is none of that name.
  package static func type(of name: String) throws -> String? {
    try requireInstalled()
    let outcome = try ChildProcess.run("rclone", ["listremotes", "--long", "--ask-password=false"], seconds: 30)
    guard outcome.succeeded else { throw explain(outcome.errors, remote: name, showsDetail: true) }
    return String(utf8: outcome.output).lines.compactMap { $0.cut(at: ":") }.first { $0.before == name }?.after.trimmed
  }

  /// Hands the terminal to rclone's own sign-in, so that the token goes straight into its configuration.
  package static func login(usingBrowser: Bool) throws {
    let existing = try requireDropboxOrNothing()
    if existing == nil { try configure(["create", dropbox, "dropbox", "--non-interactive"]) }
    let child = try ChildProcess(
      "rclone", ["config", "reconnect", dropbox + ":"] + (usingBrowser ? ["--auto-confirm"] : []), input: .input,
      output: .errors, errors: .errors)
    guard child.wait() != .exited(0) else { return }
    if existing == nil { try configure(["delete", dropbox]) }
    throw BoltError(
      "login", "it was not completed",
      usingBrowser ? "On a machine with no browser, use --no-browser." : "Run it again.")
  }

  /// False if there was nothing to forget.
  package static func logout() throws -> Bool {
    guard try requireDropboxOrNothing() != nil else { return false }
    try configure(["delete", dropbox])
    return true
  }

  private static func requireDropboxOrNothing() throws -> String? {
    let type = try type(of: dropbox)
    guard type ?? "dropbox" == "dropbox" else {
      throw BoltError(
        dropbox + ":", "rclone has a remote of that name that is not Dropbox", "Rename it with `rclone config`.")
    }
    return type
  }

  private static func configure(_ words: [String]) throws {
    let outcome = try ChildProcess.run("rclone", ["config"] + words + ["--ask-password=false"], seconds: 30)
    guard outcome.succeeded else { throw explain(outcome.errors, remote: dropbox + ":", showsDetail: true) }
  }
}
