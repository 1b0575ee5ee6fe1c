import BoltBase
import BoltSystem

/// The installed rclone, and its configuration.
package enum Rclone {
  /// The remote that `bolt login` makes.
  static let dropbox = "dropbox"
  /// Where binders go on it by custom.
  package static let customaryLocation = "dropbox:Apps/Bolt/Maps"
  /// Three accounts may see one folder under three paths.
  static let dropboxRoots =
    "A team folder starts with a slash, as in dropbox:/Team/Maps, and a token for an app's own folder leaves out Apps/NAME."
  /// Rclone's name for that kind of remote.
  private static let dropboxType = "dropbox"

  static var customaryLocationIfSignedIn: String? { (try? type(of: dropbox)) == dropboxType ? customaryLocation : nil }

  static func requireInstalled() throws {
    guard Environment.hasProgram("rclone") else {
      throw BoltError(
        "rclone", "it is not installed, and cloud remotes need it",
        "Install Debian's rclone (1.60 or later), or use a plain folder.")
    }
  }

  /// The type of a configured remote; nil if there is none of that name.
  package static func type(of name: String) throws -> String? {
    try requireInstalled()
    let outcome = try ChildProcess.run("rclone", ["listremotes", "--long", "--ask-password=false"], seconds: 30)
    guard outcome.succeeded else { throw RcloneLog.explain(outcome.errors, remote: name, showsDetail: true) }
    let remotes = String(utf8: outcome.output).lines.compactMap { $0.cut(at: ":") }
    return remotes.first { $0.before == name }?.after.trimmed
  }

  /// Hands the terminal to rclone's own sign-in, so that the token goes straight into its configuration.
  package static func login(usingBrowser: Bool) throws {
    let isNew = try !hasDropboxRemote()
    if isNew { try configure(["create", dropbox, dropboxType, "--non-interactive"]) }
    let words = ["config", "reconnect", dropbox + ":"] + (usingBrowser ? ["--auto-confirm"] : [])
    let child = try ChildProcess("rclone", words, input: .input, output: .errors, errors: .errors)
    guard child.wait() != .exited(0) else { return }
    if isNew { try configure(["delete", dropbox]) }
    throw BoltError(
      "login", "it was not completed",
      usingBrowser ? "On a machine with no browser, use --no-browser." : "Run it again.")
  }

  /// False if there was nothing to forget.
  package static func logout() throws -> Bool {
    guard try hasDropboxRemote() else { return false }
    try configure(["delete", dropbox])
    return true
  }

  /// Throws if its name is taken by a remote of another kind, which is not Bolt's to change.
  private static func hasDropboxRemote() throws -> Bool {
    guard let type = try type(of: dropbox) else { return false }
    guard type == dropboxType else {
      throw BoltError(
        dropbox + ":", "rclone has a remote of that name that is not Dropbox", "Rename it with `rclone config`.")
    }
    return true
  }

  private static func configure(_ words: [String]) throws {
    let outcome = try ChildProcess.run("rclone", ["config"] + words + ["--ask-password=false"], seconds: 30)
    guard outcome.succeeded else { throw RcloneLog.explain(outcome.errors, remote: dropbox + ":", showsDetail: true) }
  }
}
