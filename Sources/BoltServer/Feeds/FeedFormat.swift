import BoltMarks
import BoltStore

package enum FeedFormat: String, CaseIterable, Sendable {
  case cap, nws, usgs, nwps

  /// The kind of mark that it brings.
  package var kind: String { self == .cap || self == .nws ? MarkKind.alert : MarkKind.waterSource }
}

extension FeedSettings {
  var author: String { MarkEntry.feedPrefix + name }
  var knownFormat: FeedFormat? { FeedFormat(rawValue: format) }

  /// Gauges read four times an hour, and forecasts come a few times a day.
  var secondsBetweenFetches: Double {
    60 * (minutes ?? (knownFormat == .usgs ? 15 : knownFormat == .nwps ? 60 : 2))
  }
}

extension Settings {
  /// A forecast needs its gauge's mark, so those come last.
  package var feedsInOrder: [FeedSettings] { feeds.sorted { $0.knownFormat != .nwps && $1.knownFormat == .nwps } }
}
