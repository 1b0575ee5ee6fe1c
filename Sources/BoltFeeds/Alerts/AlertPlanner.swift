import BoltCore
import BoltModel

/// Turns messages into marks: one for each alert that is actual, current and here, until a later message ends it.
/// Such a mark has no place, so that it shows on every call.
package struct AlertPlanner {
  let feed: FeedSettings
  let ground: BinderGround
  /// The binder's alerts.
  let known: [Mark]
  let now: Timestamp
  /// The marks of messages that were replaced, which may yet arrive late. Oldest first.
  var ended: [String]

  private static let mostEnded = 5000
  /// The status of one that has left the list of active alerts, and comes back if it is listed again.
  private static let unlisted = "lifted"
  private static let priorities = ["extreme": "critical", "severe": "high", "moderate": "medium", "minor": "low"]

  package init(feed: FeedSettings, ground: BinderGround, known: [Mark], now: Timestamp, ended: [String]) {
    self.feed = feed
    self.ground = ground
    self.known = known
    self.now = now
    self.ended = ended
  }

  package mutating func plan(_ results: [Result<AlertMessage, any Error>]) throws -> FeedPlan {
    var plan = FeedPlan()
    let messages = try plan.readable(among: results).filter(\.isActual).distinct(by: \.key)
    let endings = endings(by: messages)
    ended = Array((ended + endings.keys.sorted()).distinct.suffix(Self.mostEnded))
    let unlisted = Set(
      known.filter { $0.claims.standing.map { [$0.status, $0.author] } == [[Self.unlisted, feed.author]] }.map(\.id))
    let skipped = Set(known.map(\.id)).subtracting(unlisted).union(ended + endings.keys)
    var unsure: [AlertMessage.Info] = []
    for message in messages where ["alert", "update"].contains(message.type) && !skipped.contains(Self.id(message.key))
    {
      let infos = liveInfos(of: message).filter(isInEffect)
      let here = infos.filter { isHere($0) == true }
      if here.isEmpty {
        unsure += infos.filter { isHere($0) == nil }.prefix(1)
      } else {
        plan.add(change(for: here, isBack: unlisted.contains(Self.id(message.key))), to: Self.id(message.key), at: now)
      }
    }
    if let warning = Self.warning(of: unsure) { plan.warnings.append(warning) }
    let listed = Set(messages.map { Self.id($0.key) })
    let isWholeList = listsAllThatAreActive && results.allSatisfy { (try? $0.get()) != nil }
    for mark in known where mark.isAvailable(at: now) {
      let hasLeft = isWholeList && mark.author == feed.author && !listed.contains(mark.id)
      if let status = endings[mark.id] ?? (hasLeft ? Self.unlisted : nil) {
        plan.add(ending(status), to: mark.id, at: now)
      }
    }
    return plan
  }

  private static func id(_ key: String) -> String { FeedPlan.markID(MarkKind.alert, key) }

  private var listsAllThatAreActive: Bool { feed.isNamed && feed.isOnTheWeb && feed.source.has("/alerts/active") }

  /// The weather service has already chosen by place where the address names a point or a zone.
  private var zones: [String] {
    let isChosen =
      feed.isOnTheWeb && ["?point=", "&point=", "?zone=", "&zone=", "/active/zone/"].contains(where: feed.source.has)
    return feed.zones.isEmpty && isChosen ? ["all"] : feed.zones.map { $0.lowercased() }
  }

  /// The status for each mark that a message ends. An update ends none until it is known what takes its place.
  private func endings(by messages: [AlertMessage]) -> [String: String] {
    var endings: [String: String] = [:]
    for message in messages {
      let infos = liveInfos(of: message)
      let isShown = infos.contains { isInEffect($0) && isHere($0) == true }
      let isOver = !message.infos.isEmpty && infos.allSatisfy { isHere($0) == false }
      guard message.type == "cancel" || (message.type == "update" && (isShown || isOver)) else { continue }
      for key in message.references where key != message.key {
        endings[Self.id(key)] = message.type == "cancel" ? "canceled" : "ended"
      }
    }
    return endings
  }

  /// Those that are not over: in the feed's language, or else in the message's first.
  private func liveInfos(of message: AlertMessage) -> [AlertMessage.Info] {
    let hasOwn = message.infos.contains { $0.language.hasPrefix(feed.language) }
    let language = hasOwn ? feed.language : message.infos.first?.language.parts("-").first ?? ""
    return message.infos.filter { $0.language.hasPrefix(language) && !$0.isAllClear && $0.end ?? now >= now }
  }

  private func isInEffect(_ info: AlertMessage.Info) -> Bool { info.effective ?? now <= now }

  /// Nil if nothing tells.
  private func isHere(_ info: AlertMessage.Info) -> Bool? {
    let verdicts = info.areas.map { $0.meets(ground, zones: zones) }
    if verdicts.contains(true) { return true }
    return verdicts.contains(nil) ? nil : false
  }

  private func change(for infos: [AlertMessage.Info], isBack: Bool) -> MarkChange {
    func joined(_ part: (AlertMessage.Info) -> String) -> String {
      infos.map(part).filter { !$0.isEmpty }.distinct.joined(separator: "; ")
    }
    // A severity that is not known may be any.
    let priority = infos.map { Self.priorities[$0.severity.lowercased()] ?? "high" }.least {
      MarkWords.rank(of: $0) ?? 0
    }
    let ends = infos.compactMap(\.end)
    var change = MarkChange()
    change.kind = MarkKind.alert
    change.text = joined { $0.headline.nonEmpty ?? $0.event.nonEmpty ?? "Alert" }
    let fields = [
      (Mark.priorityField, priority ?? ""), (Mark.expiryField, ends.count == infos.count ? ends.max()?.text ?? "" : ""),
      ("event", joined(\.event)), ("area", joined { $0.areas.map(\.name).joined(separator: "; ") }),
      ("issuer", joined(\.issuer)),
      ("description", joined(\.description)), ("instruction", joined(\.instruction)),
    ]
    change.fields = fields.filter { isBack || !$1.isEmpty }
    if isBack { change.status = "" }
    return change
  }

  /// Release 1.0 does not know these statuses, and goes by `until`.
  private func ending(_ status: String) -> MarkChange {
    var change = MarkChange()
    change.status = status
    change.fields = [(Mark.expiryField, now.text)]
    return change
  }

  private static func warning(of unsure: [AlertMessage.Info]) -> String? {
    guard let first = unsure.first, let area = first.areas.first else { return nil }
    let example = area.codes.isEmpty ? "" : " (\(area.codes.listed(most: 4)))"
    return "\(unsure.count.counted("alert")) NOT shown, since nothing tells whether the area is this binder's: "
      + "\(first.event.prefix(60)) for \(area.name.prefix(60))\(example). Set zones to the binder's own codes, or to all."
  }
}
