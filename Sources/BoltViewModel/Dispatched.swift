import BoltBase
import BoltMarks
import BoltPlaces
import BoltSearch

/// What dispatch has said of a call, and what a crew must not miss.
package struct Dispatched {
  package struct Update {
    package let time: Timestamp
    /// Only what has changed.
    package let words: String
  }

  package enum Alarm: Equatable {
    /// With its status.
    case ended(String)
    /// With the title of its new place, if that is sure.
    case moved(to: String?)
  }

  package let incident: Mark
  package var firstMessage: String { incident.earlierTexts.first?.text ?? incident.text }
  /// The newest first.
  package let updates: [Update]
  package internal(set) var alarm: Alarm?
  /// The apartment or suite.
  package internal(set) var unit: String?
  package internal(set) var doubts: [String] = []

  /// In meters: a dispatch system's own point is often this far from the house.
  private static let usualMiss = 150.0
  private static let wordsOfCancellation = ["cancel", "disregard"]

  /// `hit` is where the crew is going.
  init(_ incident: Mark, goingTo hit: Hit?, inFeet: Bool, at now: Timestamp) {
    self.incident = incident
    let later = incident.earlierTexts.dropFirst().map { $0.text } + [incident.text]
    updates = zip(incident.earlierTexts, later).map {
      Update(time: $0.replaced, words: Self.change(from: $0.text, to: $1))
    }.reversed()
    if !incident.isAvailable(at: now) { alarm = .ended(incident.status?.uppercased() ?? "EXPIRED") }
    // Only a status ends a call, since "cancel the ladder" does not.
    let added = zip(incident.earlierTexts, later).flatMap { before, after in
      Set(after.plainWords).subtracting(before.text.plainWords)
    }
    if alarm == nil, added.contains(where: { word in Self.wordsOfCancellation.contains { word.hasPrefix($0) } }) {
      doubts.append("AN UPDATE SPEAKS OF A CANCELLATION. Read it, or ask dispatch.")
    }
    guard let posted = incident.postedPlace, let place = hit?.place else { return }
    let offset = place.offset(to: posted)
    if offset.length > Self.usualMiss {
      let way = Direction(bearing: 90 - Point(offset.x, -offset.y).degrees).inWords
      doubts.append(
        "Dispatch's coordinates lie \(Distance(meters: offset.length).inWordsForDriving(inFeet: inFeet)) \(way) of here."
      )
    } else if incident.place.address == nil, incident.place.sheet == nil {
      doubts.append("Placed by dispatch's coordinates, since the message gives no sure address.")
    }
  }

  /// A system that sends the whole message again has changed only a part of it.
  static func change(from before: String, to after: String) -> String {
    let (old, new) = (before.words, after.words)
    let head = zip(old, new).prefix { $0 == $1 }.count
    let tail = zip(old.dropFirst(head).reversed(), new.dropFirst(head).reversed()).prefix { $0 == $1 }.count
    guard (head + tail) * 2 >= old.count else { return after }
    let (lost, gained) = (old.dropFirst(head).dropLast(tail), new.dropFirst(head).dropLast(tail))
    if lost.isEmpty { return gained.isEmpty ? after : gained.joined(separator: " ") }
    if gained.isEmpty { return "No longer: " + lost.joined(separator: " ") }
    // A changed number means little without the words around it.
    let context = new[max(0, head - 1)..<min(new.count, new.count - tail + 2)]
    return "\(context.joined(separator: " ")) (was \(lost.joined(separator: " ")))"
  }
}

extension Tablet {
  /// `knownPlace` is the incident's `place.inWords` as the crew has accepted it. Nil for any other kind of mark.
  package func dispatched(_ id: String, knownPlace: String?, at now: Timestamp) -> Dispatched? {
    guard let incident = marks[id]?.mark, incident.kind == MarkKind.incident else { return nil }
    var told = Dispatched(incident, goingTo: call?.hit, inFeet: usesFeet, at: now)
    let latest = destination(of: id, at: now)
    if told.alarm == nil, latest != nil, incident.place.inWords != knownPlace, !isCall(at: latest?.surePlace) {
      told.alarm = .moved(to: latest?.surePlace.map { $0.kind == .mark ? "\($0.sheet), \($0.region)" : $0.title })
    }
    if told.alarm == nil { told.doubts += doubtOfPlacesInPassing(in: incident) }
    told.unit = isCall(at: latest?.surePlace) ? latest?.unit : nil
    return told
  }

  /// Of the updates since the last message that gave the call's place. Any of them may have been meant to move it.
  private func doubtOfPlacesInPassing(in incident: Mark) -> [String] {
    guard call != nil, !incident.earlierTexts.isEmpty else { return [] }
    var others: [String] = []
    for text in [incident.text] + incident.earlierTexts.dropFirst().reversed().map({ $0.text }) {
      let found = search(message: text, of: incident)
      if isCall(at: found.surePlace) { break }
      if let place = found.placeInPassing, !isCall(at: found.hits.first) { others.append(place) }
    }
    guard !others.isEmpty else { return [] }
    return [
      "AN UPDATE NAMES \(others.distinct.listed().uppercased()). The call has not moved. Read it, or ask dispatch."
    ]
  }

  /// The open incident at the call's place, so that a crew that has typed its address hears of it too.
  package func incidentOfCall(at now: Timestamp) -> Mark? {
    guard let hit = call?.hit else { return nil }
    let open = map(at: now).lookup(MarkKind.incident, .everywhere).filter {
      $0.isAvailable(at: now) && $0.place.address == hit.title
    }
    return open.sorted { $0.time > $1.time }.first { isCall(at: destination(of: $0.id, at: now)?.surePlace) }
  }
}
