import BoltBase
import BoltPlaces

/// Whether the words beside a street's name may belong to it, and so make it another street.
extension StreetMentions {
  /// For a name that no number or joint leads to: Old Hill Rd is not Hill Rd.
  func objectionsToHead(of mention: StreetMention) -> [Evidence] {
    let first = query.words[mention.range.lowerBound]
    guard let word = query.preceding(mention.range.lowerBound), first.gap < .spaces else { return [] }
    let isQualifier =
      [word.text, word.parts[0]].contains(where: StreetWords.qualifiers.contains) || word.direction != nil
      || NumberWords.value(of: word.text) != nil
    let isOneWord =
      first.isDigits ? first.isAttached : first.sign == "-" && mention.choice.putsNumberLast && !word.isCallWord
    return isQualifier || isOneWord ? [.nameGoesOn.naming(word.text)] : []
  }

  func objectionsToEnd(of mention: StreetMention) -> [Evidence] {
    let end = mention.range.upperBound
    // Both Elm St and Elm St N stay on offer for "Elm St North Heron Lake".
    let withDirection =
      mention.choice.quality == .exact && beginsName(directionAt: end) ? mention.range.lowerBound..<end + 1 : nil
    let isWithinLonger = fullNames(around: mention.range.lowerBound).contains {
      $0.range.upperBound >= end && $0.range != mention.range && $0.range != withDirection
    }
    if isWithinLonger { return [.partOfLongerName] }
    if !query.isMessage, isRestOfName(at: end, after: mention) {
      return [.nameGoesOn.naming(query.spelling(of: end..<query.words.count))]
    }
    if isFraction(at: end), mention.name.core.utf8.last?.isDigit == true {
      return [.nameGoesOn.naming(query.words[end].text)]
    }
    guard let next = query.following(end), !next.isA(.way) else { return [] }
    let objection =
      next.direction != nil || next.isBound
      ? objection(toDirection: next, after: mention) : objection(to: next, after: mention)
    return objection.map { [$0.naming(next.text)] } ?? []
  }

  /// A direction's spelling that is none here: "north of 2nd", "no injuries", "E2", "W/ entrapment", "S/P".
  func isOtherWord(directionAt position: Int) -> Bool {
    let word = query.words[position]
    guard word.direction != nil, let next = query[position + 1] else { return false }
    let isShortForm =
      next.isJoined
      && (next.length == 1
        ? next.sign == "/" && !next.isDigits && next.direction == nil && word.length == 1
        : word.text == "w" && next.isA(.event))
    let goesOn = next.text == "of" || (word.isA(.ambiguous) && !next.isDigits && !next.isA(.joint))
    return isShortForm || (next.gap == .none && next.isDigits) || (next.gap < .comma && goesOn)
  }

  /// Whether a typed query ends in nothing but what may still be its street: "Bridge Road", ", NW", "1/2".
  private func isRestOfName(at end: Int, after mention: StreetMention) -> Bool {
    let rest = query.words[end...]
    guard let last = rest.last, !rest.contains(where: { $0.isJoined && !$0.isDigits }),
      !starting(at: end).contains(where: { $0.isFullName }), !towns.contains(where: { $0.range.lowerBound == end })
    else { return false }
    if rest.count == 2, isFraction(at: end) { return true }
    // Two letters may be a state.
    let endsAsStreet =
      (last.direction != nil && mention.name.after.isEmpty)
      || (last.isType && (last.length > 2 || !mention.isTyped || rest.count > 1))
    return endsAsStreet && rest.dropLast().allSatisfy { $0.isType || StreetWords.nameEndings[$0.parts[0]] != nil }
      && rest.dropFirst().allSatisfy { $0.gap < .comma }
  }

  /// The 1/2 or the .5 of County Road 12 1/2.
  private func isFraction(at position: Int) -> Bool {
    guard let word = query.following(position), word.isDigits, word.length == 1 else { return false }
    return word.sign == "."
      || query[position + 1].map { $0.sign == "/" && $0.isDigits && $0.length == 1 && query[position + 2]?.sign != "/" }
        == true
  }

  /// Of a town, or of another street.
  private func beginsName(directionAt position: Int) -> Bool {
    guard query.following(position)?.direction != nil, let next = query.following(position + 1) else { return false }
    return starting(at: position).contains { $0.isFullName }
      || (next.gap == .space && !next.isDigits && !next.isCallWord)
  }

  private func objection(toDirection next: QueryWord, after mention: StreetMention) -> Evidence? {
    let end = mention.range.upperBound
    guard mention.name.after.isEmpty, !isOtherWord(directionAt: end) else { return nil }
    let leftOut = mention.choice.best.map { mention.name.before.isEmpty ? $0.before + $0.after : "" }
    if next.isBound { return leftOut.contains(where: StreetWords.isBound) ? .nameGoesOn : nil }
    return beginsName(directionAt: end) && leftOut.contains("") ? .directionFollows : .nameGoesOn
  }

  private func objection(to next: QueryWord, after mention: StreetMention) -> Evidence? {
    let (end, name) = (mention.range.upperBound, mention.name)
    // Route 9A, County Road 12, 2nd floor.
    let isLongerRoute =
      (query.words[end - 1].isDigits && next.gap == .none && next.length <= 2)
      || (!name.isRoute && query.isRouteNumber(at: end, ofNameAt: mention.range.lowerBound))
    let isOrdinal =
      !mention.isTyped && name.core.isDigits && query.unit(at: end) == nil
      && (next.isA([.unit, .quantity]) || next.text == "alarm")
    if isLongerRoute || isOrdinal { return .nameGoesOn }

    let beginsOther = towns.contains { $0.range.lowerBound == end } || starting(at: end).contains { $0.isFullName }
    let after = query.following(end + 1)
    // Oak Tree Ln is not Oak St, with a tree down.
    if mention.naming == .shortName, next.isA(.event), after?.isType == true { return .nameGoesOn }
    let isApart =
      next.isDigits || next.isCallWord || (next.gap == .spaces && !next.isType) || query.unit(at: end) != nil
    if isApart || (beginsOther && mention.isTyped) { return nil }
    if StreetWords.continuations.contains(next.parts[0]), after?.isCallWord != true { return .nameGoesOn }
    // Few names go on after Street or Road, but many after Run or Ridge. Two letters may be a state or a town's code.
    let isTypeInFull = next.isType && (next.length > 2 || !mention.isTyped)
    if name.isRoute || (StreetWords.isFinal(name.type) && mention.naming == .fullName) { return nil }
    let isEnding = StreetWords.nameEndings[next.parts[0]] != nil
    let leadsToType = after?.isType == true && !beginsOther
    if isTypeInFull || (isEnding && after == nil) || (mention.naming == .shortName && (isEnding || leadsToType)) {
      return .nameGoesOn
    }
    return isEnding || leadsToType || (mention.naming == .shortName && !beginsOther) ? .unknownWordFollows : nil
  }
}
