import BoltBase
import BoltPlaces

/// Proposes a place for each two streets that stand together: their crossing, a distance from it, or the way to a third.
struct CornerProposals {
  let mentions: StreetMentions
  private var query: Query { mentions.query }

  /// In words: "about 1/4 mile north of", "EB at", "cross streets".
  private static let longestOffset = 6, longestJoint = 2

  func all() -> [Proposal] {
    mentions.all.filter { $0.mayBeInCorner }.flatMap { street in
      corners(from: street) + offsets(to: street) + [halfKnown(street)].compactMap { $0 }
    }
  }

  /// The streets that come next, and whether anything joins them.
  private func partners(of street: StreetMention) -> [(street: StreetMention, isJoined: Bool, isListed: Bool)] {
    let end = street.range.upperBound
    let last = query.end(from: end, most: Self.longestJoint) {
      $0.isA([.joint, .junction, .crossStreetMarker]) || $0.isBound
        || ($0.isA(.filler) && query[end]?.isA(.junction) == true)
        || ($0.isA(.streetLabel) && query[end]?.isA(.crossStreetMarker) == true)
    }
    return (end...last).flatMap { start in
      mentions.starting(at: start).filter { $0.mayBeInCorner }.map { other in
        let isListed = query.words[end..<start].contains { $0.isA(.crossStreetMarker) }
        let isJoined =
          isListed || query.words[end..<start].contains { $0.isA([.joint, .junction]) }
          || query.words[end...start].contains { $0.isJoined }
        return (other, isJoined, isListed)
      }
    }
  }

  private func corners(from street: StreetMention) -> [Proposal] {
    partners(of: street).flatMap { other, isJoined, isListed -> [Proposal] in
      let range = street.range.lowerBound..<other.range.upperBound
      let joint: Evidence = isJoined ? .streetsAreJoined : .streetsAreAdjacent
      let isPlain =
        isJoined || min(street.naming.weight, other.naming.weight) >= Evidence.probable
        || range.count == query.words.count
      guard isPlain, let corner = propose(.crossing, [street, other], range, [joint]) else { return [] }
      let thirds = isListed || !isJoined ? partners(of: other).filter { $0.isJoined && !$0.isListed } : []
      let ways = thirds.compactMap {
        propose(
          .between, [street, other, $0.street], range.lowerBound..<$0.street.range.upperBound, [.streetsAreJoined])
      }.filter { $0.has(.streetsMeet) }
      if isListed, query.isJoint(at: range.upperBound) { corner.evidence.append(.onlyOneEnd) }
      // Cedar & 2nd, 500 ft east.
      let offsets = (range.upperBound + 1..<range.upperBound + Self.longestOffset).compactMap { position -> Proposal? in
        guard let direction = query[position]?.direction, let (meters, start) = distance(endingAt: position),
          (0...1).contains(start - range.upperBound)
        else { return nil }
        let words = query.spelling(of: start..<position + 1) + " of"
        let offset = Proposal.Offset(mayFollowEither: true, direction: direction, meters: meters, words: words)
        return propose(.offset(offset), [street, other], range.lowerBound..<position + 1, [joint, .distanceIsGiven])
      }
      return (ways + offsets).nonEmpty ?? [corner]
    }
  }

  /// The worse of the names counts. Dispatch leaves out directions, or puts them on the other side.
  private func propose(_ kind: Proposal.Kind, _ streets: [StreetMention], _ range: Range<Int>, _ more: [Evidence])
    -> Proposal?
  {
    let namings = streets.map {
      $0.naming == .nameDiffers && $0.choice.widened.quality != .doubtful ? .fullName : $0.naming
    }
    let areNumbers = namings.allSatisfy { $0 == .bareNumberAsName }
    guard !areNumbers || range.count == query.words.count, streets[0].name.key != streets[1].name.key else {
      return nil
    }
    let first = streets.min { $0.range.lowerBound < $1.range.lowerBound } ?? streets[0]
    let head = first.range.lowerBound == range.lowerBound ? mentions.objectionsToHead(of: first) : []
    let evidence = namings.sorted { $0.weight < $1.weight }.prefix(1) + streets.flatMap { $0.objections } + head + more
    let proposal = Proposal(kind, on: streets, range: range, evidence: Array(evidence))
    guard proposal.score + Evidence.streetsMeet.weight >= Evidence.least else { return nil }
    let crossings = CrossingFinder(gazetteer: mentions.gazetteer)
    let meet = streets.dropFirst().allSatisfy { crossings.meet(streets[0].choice, $0.choice) }
    guard meet || !proposal.has(.streetsAreAdjacent) else { return nil }
    proposal.evidence.append(meet ? .streetsMeet : .streetsDoNotMeet)
    return proposal
  }

  /// A known street that is joined to words that sound like one.
  private func halfKnown(_ street: StreetMention) -> Proposal? {
    let end = street.range.upperBound
    let start = query[end]?.isA(.joint) == true ? end + 1 : end
    guard query.isJoint(at: end), mentions.starting(at: start).isEmpty, street.score > 0,
      let (words, _) = UnknownStreets(mentions: mentions).name(from: start, mayLackType: !query.isMessage)
    else { return nil }
    return Proposal(
      .unknownStreet(number: nil, query.name(of: words)), on: [], range: street.range.lowerBound..<words.upperBound,
      evidence: [.shortName, .streetIsUnknown])
  }

  // MARK: Offsets

  /// Cedar St 210 ft north of 2nd; 60 m E/O Cedar & 2nd; north of 2nd on Cedar.
  private func offsets(to corner: StreetMention) -> [Proposal] {
    let end = corner.range.lowerBound
    guard let last = query[end - 1], last.text == "of" || last.text == "from" || last.isA(.way) else { return [] }
    let position = last.text == "of" ? end - 2 : end - 1
    let direction = query[position]?.direction
    let distance = distance(endingAt: position)
    guard direction != nil || (distance != nil && last.text == "from") else { return [] }
    var start = distance?.start ?? position
    let words = query.spelling(of: start..<end)
    while query[start - 1]?.isA(.filler) == true { start -= 1 }
    func offset(_ streets: [StreetMention], either: Bool) -> Proposal? {
      let offset = Proposal.Offset(
        mayFollowEither: either, direction: direction, meters: distance?.meters, words: words)
      let range = streets.reduce(start..<end) {
        min($0.lowerBound, $1.range.lowerBound)..<max($0.upperBound, $1.range.upperBound)
      }
      return propose(.offset(offset), streets, range, [.streetsAreJoined, .distanceIsGiven])
    }
    let before = (max(0, start - StreetMentions.mostWordsInName)..<start).flatMap(mentions.starting).filter {
      $0.range.upperBound == start
    }
    let on = query[corner.range.upperBound]?.text == "on" ? mentions.starting(at: corner.range.upperBound + 1) : []
    return (before + on).compactMap { offset([$0, corner], either: false) }
      + partners(of: corner).filter { $0.isJoined }.compactMap { offset([corner, $0.street], either: true) }
  }

  /// Its meters are nil for blocks, which have no one length.
  private func distance(endingAt end: Int) -> (meters: Double?, start: Int)? {
    guard let last = query[end - 1] else { return nil }
    let isInFeet = last.isDigits && query.sign(after: end - 1) == "'"
    let numberEnd = isInFeet ? end : end - 1
    guard let digits = query[numberEnd - 1] else { return nil }
    let start =
      numberEnd - ((digits.sign == "." || digits.sign == "/") && query[numberEnd - 2]?.isDigits == true ? 2 : 1)
    let parts = query.spelling(of: start..<numberEnd).parts("/").map {
      Double(decimal: $0) ?? NumberWords.value(of: $0).map(Double.init)
    }
    guard let over = parts[0], let under = parts.count > 1 ? parts[1] : 1, under > 0 else { return nil }
    if let meters = Distance.metersPerUnit[isInFeet ? "'" : last.text] { return (over / under * meters, start) }
    return last.isA(.block) ? (nil, start) : nil
  }
}

extension StreetMention {
  /// As the 2 of "Cedar & 2" may, but no words that are part of another name.
  fileprivate var mayBeInCorner: Bool { score >= Evidence.bareNumberAsName.weight }
}
