import BoltBase
import BoltSystem

/// How each feed's last fetch went on this machine. It lies beside the index, and losing it loses no mark.
package struct FeedStates: Codable {
  package struct State: Codable, Sendable {
    package let name: String
    package var lastGood: Timestamp?
    /// Why the last fetch failed.
    package var problem: String?
    var warnings: [String] = []
  }

  private var version = 1
  private(set) var feeds: [State] = []
  /// The alerts that later messages have replaced.
  var endedAlerts: [String] = []

  static func path(in folder: String) -> String { folder / "feeds.json" }

  package init(in folder: String) {
    let kept = try? JSON.decode(FeedStates.self, from: Files.read(Self.path(in: folder)))
    if let kept, kept.version == version { self = kept }
  }

  package subscript(name: String) -> State {
    get { feeds.first { $0.name == name } ?? State(name: name) }
    set { feeds = feeds.filter { $0.name != name } + [newValue] }
  }

  func save(in folder: String) throws { try Files.write(JSON.encode(self), to: Self.path(in: folder), durably: false) }
}
