import BoltBase
import BoltStore
import BoltSystem

/// A feed as `GET /api/status` gives it.
struct FeedStatus: Encodable {
  let name: String
  @Nullable var kind: String?
  @Nullable var lastGood: Timestamp?
  @Nullable var problem: String?
  let warnings: [String]

  /// After this many fetches that should have been, nothing is polling it.
  private static let mostMissed = 3.0

  /// Only those that this machine has fetched. Another gets their marks by syncing.
  static func all(of feeds: [FeedSettings], in folder: String) -> [FeedStatus] {
    guard !feeds.isEmpty else { return [] }
    let states = FeedStates(in: folder).feeds
    return feeds.compactMap { feed in
      guard let state = states.first(where: { $0.name == feed.name }) else { return nil }
      let age = Double(Timestamp.now.seconds - (state.lastGood?.seconds ?? 0))
      let lapse = age > mostMissed * feed.secondsBetweenFetches ? "it is not being fetched" : nil
      return FeedStatus(
        name: feed.name, kind: feed.knownFormat?.kind, lastGood: state.lastGood, problem: state.problem ?? lapse,
        warnings: state.warnings)
    }
  }
}
