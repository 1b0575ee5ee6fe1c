import BoltBase
import BoltKit
import BoltServer
import BoltStore
import BoltSystem

extension Command {
  static let feed = Command(
    name: "feed", arguments: "[BINDER]", summary: "Fetch alerts, or a gauge's readings and forecast, once",
    details:
      "Without --source it fetches each [feed NAME] of bolt.ini, and exits 1 if one fails. Only what is new is recorded, and a feed that fails changes nothing.",
    examples: ["bolt feed Maps", "bolt feed --format cap --source alert.xml Maps"],
    options: [
      Option("format", "FORMAT", "cap or nws for alerts, usgs for gauges, nwps for NOAA's river forecasts"),
      Option("source", "FILE_OR_URL", "Where it comes from"),
      Option("zones", "CODES", "The binder's own zones, such as ORZ006,041051, for alerts that draw no area; or all"),
      Option("language", "CODE", "Of an alert that comes in several (default: en)"),
      Option("gauge", "REF", "The water source that a forecast is for"), .json,
    ]
  ) { call in
    let binder = try call.binder()
    let given = try call.givenFeed()
    let feeds = try given.map { [$0] } ?? binder.requiredFeeds()
    let outputs = try feeds.map { feed in
      let result = Feeder(binder).fetch(feed)
      if given != nil { _ = try result.get() }
      warn(of: result, from: feed)
      return FeedOutput(feed, result, lastGood: FeedStates(in: binder.loader.spareFolder)[feed.name].lastGood)
    }
    if call.has("json") {
      try Console.print(json: ["feeds": outputs])
    } else {
      Console.print(table: outputs.map { [$0.name, $0.summary] })
    }
    return ExitStatus(succeeded: outputs.allSatisfy { $0.problem == nil })
  }
}

func warn(of result: Result<FeedPlan, BoltError>, from feed: FeedSettings) {
  switch result {
  case .success(let plan): for warning in plan.warnings { Console.warn("bolt: \(feed.name): \(warning)") }
  case .failure(let error): Console.warn("bolt: \(feed.name): \(error)")
  }
}

extension Binder {
  func requiredFeeds() throws -> [FeedSettings] {
    guard settings.feeds.isEmpty else { return settings.feedsInOrder }
    throw BoltError(
      folder.root / Settings.fileName, "it names no feed", "Add a [feed NAME] section with a format and a source.")
  }
}

extension Invocation {
  fileprivate func givenFeed() throws -> FeedSettings? {
    guard values.keys.contains(where: { $0 != "json" }) else { return nil }
    var feed = FeedSettings(name: try required("format").lowercased())
    feed.format = feed.name
    feed.source = try required("source")
    feed.zones = (self["zones"] ?? "").substituting(",", " ").words
    feed.language = self["language"]?.lowercased() ?? feed.language
    feed.gauge = self["gauge"]
    feed.isNamed = false
    return feed
  }
}

private struct FeedOutput: Encodable {
  let name: String
  var addedCount = 0, updatedCount = 0
  var warnings: [String] = []
  @Nullable var problem: String?
  @Nullable var lastGood: Timestamp?

  init(_ feed: FeedSettings, _ result: Result<FeedPlan, BoltError>, lastGood: Timestamp?) {
    name = feed.name
    self.lastGood = lastGood
    switch result {
    case .success(let plan):
      (addedCount, updatedCount, warnings) = (plan.added.count, plan.updated.count, plan.warnings)
    case .failure(let error): problem = error.description
    }
  }

  var summary: String {
    guard problem == nil else {
      return "FAILED; " + (lastGood.map { "its marks are from \($0.age)" } ?? "never fetched")
    }
    return addedCount + updatedCount == 0
      ? "nothing new" : "\(addedCount.counted("mark")) added, \(updatedCount) updated"
  }
}
