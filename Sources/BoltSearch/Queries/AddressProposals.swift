import BoltBase
import BoltPlaces

/// Proposes an address or a block for each number that stands near one street's name.
struct AddressProposals {
  let street: StreetMention
  let mentions: StreetMentions
  private var query: Query { mentions.query }

  /// In words: "Unit 2 B", "block of", "house number".
  private static let widestGap = 4
  private static let highestAlarmLevel = 5

  func all() -> [Proposal] {
    let (before, after) = (withoutParts(numbersBefore()), withoutParts(numbersAfter()))
    if street.choice.putsNumberLast {
      doubt(before, besides: after)
    } else if before.contains(where: { $0.isProbable && !$0.hasDoubt && $0.has(.numberExists) }) {
      for proposal in after { proposal.evidence.append(.streetHasNumberBefore) }
    }
    return before + after
  }

  /// Where numbers usually follow their street, either one of "16 Via Roma 7" may be the house's. An alarm's level is no
  /// rival, except in "2 Via Roma #12", where the other is a unit.
  private func doubt(_ before: [Proposal], besides after: [Proposal]) {
    func isPlausible(_ proposal: Proposal) -> Bool {
      ![.numberIsFarOff, .numberIsUnlikeOthers, .numberIsInOtherField, .numberIsInCode].contains(where: proposal.has)
    }
    let isUnit = query[street.range.upperBound]?.followsHash == true
    if before.contains(where: { isPlausible($0) && (isUnit || !$0.has(.orderIsUnusual)) }) {
      for proposal in after { proposal.evidence.append(.numberOnBothSides) }
    }
    let next = query[street.range.upperBound].flatMap { $0.gap < .stop ? $0.text : nil }
    let isHouseNext = next.flatMap(mentions.gazetteer.numbers(on: street.choice).key) != nil
    if !isUnit, isHouseNext || after.contains(where: isPlausible) {
      for proposal in before { proposal.evidence.append(.numberOnBothSides) }
    }
  }

  private func numbersBefore() -> [Proposal] {
    let start = street.range.lowerBound
    return (max(1, start - Self.widestGap)..<start + 1).flatMap { end -> [Proposal] in
      let between = query.words[end..<start]
      let unit = query.unit(at: end).flatMap { $0.end == start ? $0.name : nil }
      let isBlock = between.first?.isA(.block) == true && between.allSatisfy { $0.text == "of" || $0.isA(.block) }
      guard unit != nil || isBlock || between.allSatisfy({ $0.isBound }) else { return [] }
      guard let gap = objections(toGapBefore: query.words[query.words[end].gap > query.words[start].gap ? end : start])
      else { return [] }
      return (1...HouseNumber.mostWords).compactMap { NumberMention(end - $0..<end, among: mentions) }.flatMap {
        number in
        // A German alarm's level, as in "B 3 Bahnhofstraße".
        let mayBeLevel = number.isShort && Int(number.spelling) ?? 0 <= Self.highestAlarmLevel
        let order: [Evidence] = mayBeLevel && street.choice.putsNumberLast ? [.orderIsUnusual] : []
        return proposals(for: number, isBlock: isBlock, unit: unit ?? number.leadingUnit, evidence: gap + order)
      }
    }
  }

  private func numbersAfter() -> [Proposal] {
    let start = query.end(from: street.range.upperBound, most: 2) { $0.isA([.numberLabel, .block]) }
    guard let first = query[start], first.isDigits || query[start + 1]?.isAttached == true else { return [] }
    let between = query.words[street.range.upperBound..<start]
    guard let gap = between.isEmpty ? objections(toGapBefore: first) : [] else { return [] }
    let evidence = mentions.objectionsToHead(of: street) + gap
    return (1...HouseNumber.mostWords).compactMap { NumberMention(start..<start + $0, among: mentions) }.flatMap {
      number in
      let isBlock = between.contains { $0.isA(.block) } || query.following(number.range.upperBound)?.isA(.block) == true
      let isUsual = street.choice.putsNumberLast || isBlock || between.last?.isLabel == true
      let order: [Evidence] = isUsual ? [] : street.isTyped ? [.orderIsUnusual] : [.orderIsUncertain]
      return proposals(for: number, isBlock: isBlock, unit: nil, evidence: evidence + order)
    }
  }

  /// Nil for "20 & Broadway", which is a corner. A slash may also part a message's fields.
  private func objections(toGapBefore word: QueryWord) -> [Evidence]? {
    guard !word.isJoined || (query.isMessage && query.sign(before: word) != "&") else { return nil }
    return switch word.gap {
    case .none: [.numberIsAttached]
    case .space, .spaces: []
    case .comma: [.numberIsApart]
    case .stop: [.numberIsInOtherField]
    }
  }

  private func proposals(for number: NumberMention, isBlock: Bool, unit: String?, evidence: [Evidence]) -> [Proposal] {
    let known = mentions.gazetteer.numbers(on: street.choice)
    let isLast = number.range.lowerBound > street.range.lowerBound
    let range =
      isLast
      ? street.range.lowerBound..<number.range.upperBound
        + (isBlock && query[number.range.upperBound]?.isA(.block) == true ? 1 : 0)
      : number.range.lowerBound..<street.range.upperBound
    func proposal(_ kind: Proposal.Kind, _ more: [Evidence], unit: String?) -> Proposal {
      Proposal(
        kind, on: [street], range: range, unit: unit,
        evidence: street.evidence + evidence + number.objections(isLast: isLast) + more)
    }
    func house(_ number: NumberMention) -> Proposal? {
      if let key = known.key(spelled: number.spelling) {
        let found = proposal(.address(key), [.numberExists], unit: unit)
        // 10S may be a house of Oak Ct, though there is a South Oak Ct.
        guard !isLast, number.range.count > 1, case let letter = query.words[number.range.upperBound - 1],
          letter.direction != nil, found.has(.partOfLongerName)
        else { return found }
        found.evidence.removeAll { $0 == .partOfLongerName }
        if !letter.isAttached { found.evidence.append(.nameGoesOn.naming(letter.text)) }
        return found
      }
      return number.houseNumber(among: known).map {
        proposal(.address($0.key), known.evidence(forMissing: $0), unit: unit)
      }
    }
    if isBlock {
      return number.block.map { [proposal(.block($0), known.hasAny(in: $0) ? [.numberExists] : [], unit: nil)] } ?? []
    }
    // Where neither is known, 112-10 is one number, and not a unit of house 10.
    guard let own = house(number), own.has(.numberExists) || number.leadingUnit == nil else { return [] }
    func isDoor(_ unit: String, of key: String) -> Bool {
      mentions.gazetteer.points(key, on: street.choice).doors(ofUnit: unit) != nil
    }
    let isAtDoor = number.leadingUnit.map { isDoor($0, of: known.key(spelled: number.spelling) ?? "") } ?? false
    let neighbors = isAtDoor ? [] : number.neighbors(isLast: isLast, among: known)
    var found = [own] + neighbors.compactMap(house)
    if let first = neighbors.first, (isLast ? first : number).followsAnd {
      for house in found { house.evidence.append(.secondNumber) }
    }
    // 214-3 and 214B may be units of house 214, unless the street has such numbers as 89-41.
    let rest = number.range.dropFirst()
    if !own.has(.numberExists), let next = rest.first,
      !query.words[next].isDigits || (query.words[next].sign == "-" && own.has(.numberIsUnlikeOthers)),
      let key = known.key(spelled: query.words[number.range.lowerBound].text)
    {
      let isKnown = isDoor(query.spelling(of: rest), of: key)
      let doubts: [Evidence] = isKnown ? [] : [.restMayBeUnit.naming(number.spelling.uppercased())]
      found =
        (isKnown ? [] : found) + [proposal(.address(key), [.numberExists] + doubts, unit: query.spelling(of: rest))]
    }
    return found
  }

  /// Where 89-41 or 7 F is a probable number, 41 or 7 is not meant.
  private func withoutParts(_ proposals: [Proposal]) -> [Proposal] {
    let longest =
      proposals.filter { $0.isProbable && !$0.hasDoubt && !$0.has(.numberIsFarOff) }.map { $0.range.count }.max() ?? 0
    return proposals.filter { $0.range.count >= longest }
  }
}
