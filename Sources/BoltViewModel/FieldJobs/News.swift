import BoltBase
import BoltMarks

/// Something that a crew should be offered, whatever it is looking at.
package struct NewsItem {
  package enum Topic: String { case message, call, alert, level }

  package let topic: Topic
  package let mark: Mark
  package let heading: String, text: String
  /// Changes when there is something new to say.
  package let key: String
  /// The incident to go to.
  var incident: String?
  /// What is read aloud after a tone. Nil for what can wait to be seen.
  var spoken: String?

  /// An older call is looked up, and not offered.
  private static let callLife = Timestamp.hour
  /// A gauge's readings arrive hours late.
  private static let crossingLife = Timestamp.day

  private init(_ topic: Topic, _ mark: Mark, heading: String, text: String, version: String) {
    self.topic = topic
    self.mark = mark
    self.heading = heading
    self.text = text
    var print = Fingerprint()
    print.mix(version)
    key = "\(mark.id) \(print.value)"
  }

  /// The most pressing first. `vehicle` is the one that the device rides in, and `followed` the incident that it is on.
  /// `watched` are the ids of the water sources that its user follows.
  package static func all(on map: MarkMap, vehicle: Mark?, followed: String?, watched: [String] = []) -> [NewsItem] {
    let messages = vehicle.map { Fleet(on: map, inFeet: false).messages(to: $0) } ?? []
    let sent = messages.filter { !Fleet.isAnswered($0) }.map { message in
      var item = NewsItem(.message, message, heading: "Message from \(message.author)", text: message.text, version: "")
      item.spoken = message.text.spoken
      item.incident = message[field: Run.incidentField]
      return item
    }
    let open = map.lookup(MarkKind.incident, .everywhere).filter { mark in
      mark.id == followed || (map.now.seconds - mark.updated.seconds < callLife && !mark.isOver(at: map.now))
    }
    let calls = open.sorted { $0.time > $1.time }.map { call($0, isFollowed: $0.id == followed) }
    let levels = crossings(on: map)
    let own = levels.filter { watched.contains($0.mark.id) }.map { crossing in
      var item = crossing
      item.spoken = "\(item.heading). \(item.text)".spoken
      return item
    }
    return sent + calls + alerts(on: map) + own + levels.filter { !watched.contains($0.mark.id) }
  }

  private static func alerts(on map: MarkMap) -> [NewsItem] {
    map.generalNotices().filter { $0.mark.kind == MarkKind.alert }.map { $0.mark }.map {
      NewsItem(.alert, $0, heading: "Alert", text: $0.text, version: $0.text)
    }
  }

  /// What may wake a closed viewer: urgent alerts, and for those who follow its source, a change of band.
  package static func pressing(on map: MarkMap) -> [NewsItem] {
    alerts(on: map).filter { !$0.mark.hasLowPriority } + crossings(on: map)
  }

  private static func call(_ mark: Mark, isFollowed: Bool) -> NewsItem {
    let hasEnded = mark.condition != .working
    let change = "YOUR CALL " + (hasEnded ? "IS \(mark.status?.uppercased() ?? "")" : "HAS CHANGED")
    let heading = [
      isFollowed ? change : "Call", mark.ref, mark.place.isNowhere ? "(not placed)" : nil,
    ]
    let update = isFollowed ? mark.earlierTexts.last.map { Dispatched.change(from: $0.text, to: mark.text) } : nil
    var item = NewsItem(
      .call, mark, heading: heading.compactMap { $0 }.joined(separator: " "), text: update ?? mark.text,
      version: "\(mark.text) \(mark.placed.seconds) \(hasEnded)")
    item.incident = hasEnded ? nil : mark.id
    item.spoken = (isFollowed ? change + (hasEnded ? "" : ". " + item.text) : "Call. " + item.text).spoken
    return item
  }

  /// Water sources that have lately come into another band.
  package static func crossings(on map: MarkMap) -> [NewsItem] {
    map.lookup(MarkKind.waterSource, .everywhere).filter { map.now.seconds - $0.updated.seconds < crossingLife }.flatMap
    { mark in
      LevelHistory.all(of: map.placed(mark), at: map.now).compactMap { history -> NewsItem? in
        guard let crossing = history.lastCrossing, map.now.seconds - crossing.time.seconds < crossingLife else {
          return nil
        }
        return NewsItem(
          .level, mark, heading: mark.text.lines.first?.nonEmpty ?? mark.shortName,
          text: "\(crossing.words), \(crossing.time.ageInWords(at: map.now))",
          version: "\(crossing.words) \(crossing.time.seconds)")
      }
    }
  }
}
