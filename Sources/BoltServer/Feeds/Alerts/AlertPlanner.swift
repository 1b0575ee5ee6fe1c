import BoltBase
import BoltMarks
import BoltStore

/// Turns messages into marks: one for each alert that is actual, current and not known to be elsewhere, until a later message ends it.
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

  package mutating func plan(_ all: [AlertMessage]) -> FeedPlan {
    var plan = FeedPlan()
    let messages = all.filter(\.isActual).distinct(by: \.key)
    let endings = endings(by: messages)
    ended = Array((ended + endings.keys.sorted()).distinct.suffix(Self.mostEnded))
    let unlisted = Set(
      known.filter { $0.claims.standing.map { [$0.status, $0.author] } == [[Self.unlisted, feed.author]] }.map(\.id))
    let skipped = Set(known.map(\.id)).subtracting(unlisted).union(ended + endings.keys)
    var unsure: [AlertMessage.Info] = []
    for message in messages where ["alert", "update"].contains(message.type) && !skipped.contains(Self.id(message.key))
    {
      guard let infos = shownInfos(of: message).nonEmpty else { continue }
      if !infos.contains(where: { isHere($0) == true }) { unsure.append(infos[0]) }
      plan.add(change(for: infos, isBack: unlisted.contains(Self.id(message.key))), to: Self.id(message.key), at: now)
    }
    if let warning = Self.warning(of: unsure) { plan.warnings.append(warning) }
    let listed = Set(messages.map { Self.id($0.key) })
    for mark in known where mark.isAvailable(at: now) {
      let hasLeft = listsAllThatAreActive && mark.author == feed.author && !listed.contains(mark.id)
      if let status = endings[mark.id] ?? (hasLeft ? Self.unlisted : nil) {
        plan.add(ending(status), to: mark.id, at: now)
      }
    }
    return plan
  }

  private static func id(_ key: String) -> String { FeedPlan.markID(MarkKind.alert, key) }

  private var listsAllThatAreActive: Bool { feed.isNamed && feed.isOnTheWeb && feed.source.has("/alerts/active") }

  /// The weather service has already chosen by place where the address names a point or a zone.
  private var zones: [AreaCode] {
    let isChosen =
      feed.isOnTheWeb && ["?point=", "&point=", "?zone=", "&zone=", "/active/zone/"].contains(where: feed.source.has)
    return (isChosen ? ["all"] : feed.zones).map { AreaCode($0) }
  }

  /// The status for each mark that a message ends. An update ends none until it is known what takes its place.
  private func endings(by messages: [AlertMessage]) -> [String: String] {
    var endings: [String: String] = [:]
    for message in messages {
      let isShown = !shownInfos(of: message).isEmpty
      let isOver = !message.infos.isEmpty && pendingInfos(of: message).isEmpty
      guard message.type == "cancel" || (message.type == "update" && (isShown || isOver)) else { continue }
      for key in message.references where key != message.key {
        endings[Self.id(key)] = message.type == "cancel" ? "canceled" : "ended"
      }
    }
    return endings
  }

  /// Those that are not over, and may be here.
  private func pendingInfos(of message: AlertMessage) -> [AlertMessage.Info] {
    message.infos.filter { !$0.isAllClear && $0.end ?? now >= now && isHere($0) != false }
  }

  /// Of those, the ones in effect: in the feed's language, or else in the first that they come in.
  private func shownInfos(of message: AlertMessage) -> [AlertMessage.Info] {
    let infos = pendingInfos(of: message).filter { $0.effective ?? now <= now }
    let hasOwn = infos.contains { $0.language.hasPrefix(feed.language) }
    let language = hasOwn ? feed.language : infos.first?.language.parts("-").first ?? ""
    return infos.filter { $0.language.hasPrefix(language) }
  }

  /// Nil if nothing tells.
  private func isHere(_ info: AlertMessage.Info) -> Bool? {
    let isFireWeather = ["fire", "red flag"].contains(where: info.event.lowercased().has)
    let verdicts = info.areas.map { $0.meets(ground, zones: zones, isFireWeather: isFireWeather) }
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
    let area = joined { $0.areas.map(\.name).joined(separator: "; ") }
    let doubt =
      infos.contains { isHere($0) == true } ? "" : " (may not be here" + (area.isEmpty ? ")" : ": \(area.prefix(100)))")
    change.text = joined { $0.headline.nonEmpty ?? $0.event.nonEmpty ?? "Alert" } + doubt
    let fields = [
      (MarkField.priority, priority ?? ""), (MarkField.until, ends.count == infos.count ? ends.max()?.text ?? "" : ""),
      ("event", joined(\.event)), ("area", area),
      ("issuer", joined(\.issuer)),
      ("description", joined(\.description)), ("instruction", joined(\.instruction)),
    ]
    change.fields = fields.filter { isBack || !$1.isEmpty }
    if isBack { change.status = "" }
    return change
  }

  private func ending(_ status: String) -> MarkChange {
    var change = MarkChange()
    change.status = status
    return change
  }

  private static func warning(of unsure: [AlertMessage.Info]) -> String? {
    guard let first = unsure.first, let area = first.areas.first else { return nil }
    let example = area.codes.isEmpty ? "" : " (\(area.codes.map { $0.text.uppercased() }.listed(most: 4)))"
    return "\(unsure.count.counted("alert")) shown, though nothing tells whether the area is this binder's: "
      + "\(first.event.prefix(60)) for \(area.name.prefix(60))\(example). Set zones to the binder's own county, such as 041071."
  }
}
