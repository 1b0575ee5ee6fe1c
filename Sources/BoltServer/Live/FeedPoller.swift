import BoltBase
import BoltKit
import BoltStore
import BoltSystem

/// Fetches each feed of the served binder when it is due. It has a binder of its own, so a slow feed holds up no request.
package struct FeedPoller {
  private var schedule: [String: (due: Double, failures: Int)] = [:]

  /// A service that fails or throttles is asked half as often each time, down to this share of its pace.
  private static let mostDoublings = 3

  package init() {}

  package mutating func fetchDue(for viewer: Viewer) -> [(FeedSettings, Result<FeedPlan, BoltError>)] {
    let due = viewer.binder.currentEdition().feeds.filter { schedule[$0.name]?.due ?? 0 <= Clock.uptime }
    guard !due.isEmpty else { return [] }
    let binder = Result { try viewer.binder.open() }.mapError(BoltError.init(wrapping:))
    return due.map { feed in
      let result = binder.flatMap { Feeder($0).fetch(feed) }
      let failures = (try? result.get()) == nil ? (schedule[feed.name]?.failures ?? 0) + 1 : 0
      let slowing = 1 << min(Self.mostDoublings, max(0, failures - 1))
      schedule[feed.name] = (Clock.uptime + feed.secondsBetweenFetches * Double(slowing), failures)
      return (feed, result)
    }
  }
}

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
