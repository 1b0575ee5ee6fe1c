import BoltBase
import BoltSystem

/// A line of rclone's log.
struct LogEntry: Decodable {
  struct Stats: Decodable {
    let bytes: Int?
    let totalBytes: Int?
  }

  let level: String?
  let msg: String?
  /// Only in a report of progress.
  let stats: Stats?

  /// Nil for a line of plain text.
  init?(line: String) {
    guard let entry = try? JSON.decode(LogEntry.self, from: Array(line.utf8)) else { return nil }
    self = entry
  }

  func progress(of task: String) -> Progress? {
    guard let done = stats?.bytes, let total = stats?.totalBytes else { return nil }
    return Progress(task, done: done, total: total, count: "\(done / .megabyte)/\(total / .megabyte) MB")
  }
}

/// A failure that Bolt can put in plain words.
private struct KnownFailure {
  let cause: String
  let remedy: String
  /// What rclone's log says then, in lower case.
  let signs: [String]

  /// The first that fits.
  static func shown(by log: String) -> KnownFailure? {
    let text = log.lowercased()
    return all.first { $0.signs.contains(where: text.has) }
  }

  private static let all = [
    KnownFailure(
      cause: "the Dropbox token lacks a permission",
      remedy: "Let its app read and write files and their metadata, and then run `bolt login` again.",
      signs: ["missing_scope"]),
    KnownFailure(
      cause: "not signed in", remedy: "Run `bolt login` for Dropbox, or `rclone config` for another remote.",
      signs: [
        "didn't find section", "empty token", "invalid_grant", "expired_access_token", "invalid_access_token",
        "401 unauthorized", "token expired",
      ]),
    KnownFailure(
      cause: "rclone's configuration is locked", remedy: "Set RCLONE_CONFIG_PASS.",
      signs: ["unable to decrypt configuration", "password not allowed", "not allowed to ask for password"]),
    KnownFailure(
      cause: "out of space", remedy: "Free some space and run this again.",
      signs: ["insufficient_space", "no space left", "insufficient storage", "quota exceeded"]),
    KnownFailure(
      cause: "rate limited", remedy: "Wait a few minutes and run this again; what is done is kept.",
      signs: ["too_many_requests", "too_many_write_operations", "too many requests", "rate limit"]),
    KnownFailure(
      cause: "no network, or the server does not answer", remedy: "Run this again when it can be reached.",
      signs: [
        "dial tcp", "no such host", "connection re", "network is unreachable", "timeout", "unexpected eof", ": eof",
        "broken pipe", "closed network",
      ]),
    KnownFailure(
      cause: "not allowed", remedy: "Check that this account may use the folder.",
      signs: ["permission denied", "403 forbidden", "no_write_permission", "read-only"]),
  ]
}

enum RcloneLog {
  private static let signsOfSecret = ["token", "pass", "secret", "key", "@"]
  private static let longestDetail = 200

  /// Whether an entry of rclone's log gives up on a file for a cause that the other files share.
  static func stopsEveryTransfer(_ entry: LogEntry) -> Bool {
    entry.level == "error" && entry.stats == nil && KnownFailure.shown(by: entry.msg ?? "") != nil
  }

  /// With `showsDetail`, an unknown failure is given in rclone's last words, unless they may hold a secret.
  static func explain(_ log: String, remote: String, showsDetail: Bool) -> BoltError {
    let messages = log.lines.compactMap(message(in:))
    if let known = KnownFailure.shown(by: messages.joined(separator: "\n")) {
      return BoltError(remote, known.cause, known.remedy)
    }
    var cause = "rclone failed"
    if showsDetail, let last = messages.last?.trimmed.nonEmpty, !signsOfSecret.contains(where: last.lowercased().has) {
      cause += " (\(last.prefix(longestDetail)))"
    }
    return BoltError(remote, cause, "`rclone lsf` on the remote shows more.")
  }

  /// Nil for a line that says nothing of why rclone failed.
  private static func message(in line: String) -> String? {
    guard let entry = LogEntry(line: line) else { return line.nonEmpty }
    guard entry.stats == nil, let message = entry.msg, !message.has("Failed to read hash") else { return nil }
    return message
  }
}
