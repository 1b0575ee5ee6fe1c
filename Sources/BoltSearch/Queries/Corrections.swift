import BoltBase
import BoltPlaces

/// Finds where a message goes back on its place.
struct Corrections {
  let mentions: StreetMentions
  let labels: Labels
  private var query: Query { mentions.query }

  /// In words, from "changed" to what it was changed to.
  private static let reach = 5

  /// Later numbers that a sentence gives without a street: "it's 216", "the address is 115", "214 Cedar St and 310".
  /// `proposals` are in the order of the query.
  func bareNumbers(among proposals: [Proposal]) -> [Proposal] {
    guard let first = proposals.first(where: { $0.isProbable && $0.has(.numberExists) }),
      case .address(let own) = first.kind
    else { return [] }
    let known = mentions.gazetteer.numbers(on: first.streets[0].choice)
    let end = first.range.upperBound
    let starts = Set(
      proposals.map { $0.range.lowerBound } + mentions.all.filter { $0.isFullName }.map { $0.range.lowerBound })
    return query.words.indices[end...].compactMap { position in
      guard !starts.contains(position), let number = NumberMention(beginningAt: position, among: mentions) else {
        return nil
      }
      let lead = query.words[max(end, position - 3)..<position].reversed().drop {
        $0.isA([.filler, .copula]) || $0.text == "that"
      }
      let isAnnounced =
        (position <= end + 1 && number.followsAnd)
        || lead.first.map { $0.isA([.addressLabel, .correction, .change]) && !$0.isType } == true
      guard isAnnounced || query.preceding(position)?.isA(.leadsToNumber) == true else { return nil }
      let objections = number.objections(isLast: false) + number.objections(isLast: true)
      let listed = known.key(spelled: number.spelling)
      guard objections.allSatisfy({ $0 == .numberIsShort }), let key = listed ?? number.houseNumber(among: known)?.key,
        key != own
      else { return nil }
      // Of an age, an hour or a count, there is a house on most streets.
      let mayBeHouse = listed != nil || HouseNumber(key: key).isNextDoor(to: HouseNumber(key: own))
      guard mayBeHouse, isAnnounced || !number.isShort else { return nil }
      return Proposal(
        .address(key), on: first.streets, range: number.range,
        evidence: [.streetIsLeftOut] + (listed == nil ? [] : [.numberExists]))
    }
  }

  /// Doubts each place that a correction follows. `proposals` are in the order of the query.
  func weigh(_ proposals: [Proposal]) {
    for place in proposals
    where query[place.range.upperBound]?.text == "or" && !mentions.starting(at: place.range.upperBound + 1).isEmpty {
      place.evidence.append(.correction)
    }
    guard query.words.contains(where: { $0.isA([.correction, .change, .retraction]) }),
      let first = proposals.first(where: { $0.isProbable })
    else { return }
    let isRetracted = query.words.indices.contains { position in
      query.words[position].isA(.retraction)
        && [-2, 1].contains { query[position + $0]?.isA([.addressLabel, .streetLabel]) == true }
    }
    // A repeat of the place, or of its street, changes nothing.
    let otherPlaces = proposals.filter { ($0.score > 0 || $0.has(.aside)) && $0.title != first.title }.map {
      $0.range.lowerBound
    }
    let otherStreets = mentions.all.filter { street in
      street.score > 0 && !first.streets.contains { $0.name.key == street.name.key }
    }.map { $0.range.lowerBound }
    let starts = Set((otherPlaces + otherStreets).filter { !labels.isInCrossList[$0] })
    let lastNumber = query.words.lastIndex { $0.isDigits } ?? 0
    let correction = query.words.indices.last { position in
      let word = query.words[position]
      let leadsToPlace =
        word.isA([.correction, .change]) && (1...Self.reach).contains { starts.contains(position + $0) }
      return leadsToPlace || (word.isA(.correction) && position < lastNumber)
    }
    for place in proposals {
      if place.range.upperBound <= correction ?? -1 { place.evidence.append(.correction) }
      if isRetracted { place.evidence.append(.retraction) }
    }
  }
}
