import BoltBase
import BoltKit
import BoltMarks
import BoltStore
import BoltSystem

/// Fetches a feed and records what is new in it. One that fails changes no mark.
package struct Feeder {
  private let binder: Binder
  private var loader: EditionLoader { binder.loader }

  package init(_ binder: Binder) { self.binder = binder }

  package func fetch(_ feed: FeedSettings) -> Result<FeedPlan, BoltError> {
    let folder = loader.spareFolder
    try? Files.makeFolder(folder)
    // Or a server and a scheduled command would both record the same reading.
    return withExtendedLifetime(try? Descriptor.locking(FeedStates.path(in: folder) + ".lock")) {
      var states = FeedStates(in: folder)
      defer { try? states.save(in: folder) }
      do {
        let plan = try plan(feed, ended: &states.endedAlerts)
        try binder.recorder().record(fed: plan.changes, author: feed.author)
        states[feed.name] = FeedStates.State(name: feed.name, lastGood: .now, warnings: plan.warnings)
        return .success(plan)
      } catch {
        let failure = BoltError(wrapping: error)
        let source = feed.isOnTheWeb ? Download.withoutSecrets(feed.source) : feed.source
        states[feed.name].problem = failure.cause
        return .failure(BoltError(failure.subject.nonEmpty ?? source, failure.cause, failure.remedy))
      }
    }
  }

  private func plan(_ feed: FeedSettings, ended: inout [String]) throws -> FeedPlan {
    guard let format = feed.knownFormat else {
      throw BoltError(
        feed.author, "\"\(feed.format)\" is no format", "Use \(FeedFormat.allCases.map(\.rawValue).listed(or: true)).")
    }
    guard !feed.source.isEmpty else {
      throw BoltError(
        feed.author, "it has no source",
        "Give a file or a web address. One that may hold a key is not published, so set it here.")
    }
    var download = Download(feed, limits: loader.folder.settings.limits)
    var known: [Mark] { get throws { try binder.markLog.allMarks(ofKind: format.kind) } }
    switch format {
    case .cap, .nws:
      let messages =
        format == .cap
        ? try AlertMessage.all(in: download.xml()) { try download.xml(linked: $0) }
        : try download.jsonPages { $0["pagination"]["next"].string }.flatMap { try AlertMessage.all(in: $0) }
      let pages = try binder.load(.sheets).series.mapPages
      let isWhole = !pages.contains { $0.kind == .cell && $0.number == 1 && $0.footprint == nil }
      let ground = BinderGround(sheets: pages.compactMap(\.footprint), isWhole: isWhole)
      var planner = AlertPlanner(feed: feed, ground: ground, known: try known, now: .now, ended: ended)
      defer { ended = planner.ended }
      return planner.plan(messages)
    case .usgs:
      let readings = try download.jsonPages(next: GaugeReading.pageAfter).flatMap(GaugeReading.all)
      return try GaugePlanner(known: known, now: .now).plan(
        readings, isSensorChosen: feed.source.has("time_series_id="))
    case .nwps:
      let answer = try download.jsonPages()[0]
      let inAddress = feed.source.parts("/").drop { $0 != "gauges" }.dropFirst().first
      return try GaugePlanner(known: known, now: .now).plan(forecast: answer, for: feed.gauge ?? inAddress)
    }
  }
}
