import BoltBase
import BoltPlaces

/// Finds where a message goes back on its address.
struct Corrections {
  let mentions: StreetMentions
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
    let starts = Set(
      proposals.map { $0.range.lowerBound } + mentions.all.filter { $0.isFullName }.map { $0.range.lowerBound })
    return query.words.indices[first.range.upperBound...].compactMap { position in
      guard !starts.contains(position), let number = NumberMention(beginningAt: position, among: mentions) else {
        return nil
      }
      let isJoined = position <= first.range.upperBound + 1 && number.followsAnd
      let isAnnounced =
        isJoined
        || query.words[max(first.range.upperBound, position - 3)..<position].contains {
          $0.isA([.addressLabel, .correction, .change]) && !$0.isType && !$0.isLabel
        }
      guard isJoined || query.preceding(position)?.isA([.leadsToNumber, .correction, .change]) == true else {
        return nil
      }
      let objections = number.objections(isLast: false) + number.objections(isLast: true)
      let listed = known.key(spelled: number.spelling)
      guard objections.allSatisfy({ $0 == .numberIsShort }), let key = listed ?? number.houseNumber(among: known)?.key,
        key != own
      else { return nil }
      let isNextDoor = HouseNumber(key: key).isNextDoor(to: HouseNumber(key: own))
      // Of an age, an hour or a count, there is a house on most streets.
      guard listed == nil ? isNextDoor && !number.isShort : isAnnounced || !number.isShort else { return nil }
      return Proposal(
        .address(key), on: first.streets, range: number.range,
        evidence: [.streetIsLeftOut] + (listed == nil ? [] : [.numberExists]))
    }
  }

  /// Doubts each place before the last correction.
  func weigh(_ proposals: [Proposal]) {
    guard query.words.contains(where: { $0.isA([.correction, .change, .retraction]) }) else { return }
    let isRetracted = zip(query.words, query.words.dropFirst()).contains {
      $0.isA(.retraction) && $1.isA(.addressLabel)
    }
    let starts = Set(
      proposals.filter { $0.score > 0 || $0.has(.aside) }.map { $0.range.lowerBound }
        + mentions.all.filter { $0.score > 0 }.map { $0.range.lowerBound })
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
