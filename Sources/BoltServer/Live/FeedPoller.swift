import BoltBase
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
