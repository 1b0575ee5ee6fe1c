import BoltBase
import BoltPlaces

/// Every place that a query may mean, weighed by its words, by what stands around them, and by their order.
final class ParsedQuery {
  let mentions: StreetMentions
  let labels: Labels
  /// The heaviest first.
  private(set) var proposals: [Proposal] = []
  /// Those that are worth naming beside the place of the call, in the order of the query.
  private(set) var named: [Proposal] = []
  var query: Query { mentions.query }

  init(_ query: Query, in gazetteer: Gazetteer, isPrefix: Bool) {
    mentions = StreetMentions(in: query, of: gazetteer, isPrefix: isPrefix)
    labels = Labels(mentions)
    // Among a message's many numbers, one that has no suffix is no street.
    let streets = mentions.all.filter { $0.score > Evidence.bareNumberAsName.weight || !query.isMessage }
    proposals = streets.flatMap { AddressProposals(street: $0, mentions: mentions).all() }
    proposals += query.words.indices.compactMap(UnknownStreets(mentions: mentions).proposal)
    proposals += CornerProposals(mentions: mentions).all()
    proposals.sort { $0.range.lowerBound < $1.range.lowerBound }
    for proposal in proposals { weighSurroundings(of: proposal) }
    let corrections = Corrections(mentions: mentions, labels: labels)
    let numbers = corrections.bareNumbers(among: proposals)
    for number in numbers {
      if let words = labels.aside(before: number.range.lowerBound) { number.evidence.append(.aside.naming(words)) }
    }
    proposals += numbers
    // By its own words, before its order or its being someone else's counts against it.
    named = proposals.filter { $0.score - ($0.has(.aside) ? Evidence.aside.weight : 0) >= Evidence.margin }
    weighOrder()
    corrections.weigh(proposals)
    named.removeAll { $0.has(.givesWayToAddress) || ($0.has(.shortName) && $0.has(.numberIsShort)) }
    proposals = proposals.filter { $0.score >= Evidence.least }.sorted { $0.score > $1.score }
  }

  private func weighSurroundings(of place: Proposal) {
    let (start, end) = (place.range.lowerBound, place.range.upperBound)
    if let label = labels.evidence(for: place) { place.evidence.append(label) }
    if !place.isCorner, query.isJoint(at: end), query[end]?.isA(.crossStreetMarker) != true, !place.has(.numberExists) {
      place.evidence.append(.streetIsJoined)
    }

    // A unit or other numbers may stand before a typed address, and a unit, a town and a postal code after it.
    let leadsWithNumber = !place.isCorner && place.streets.first?.range.lowerBound != start
    let isFirst =
      start < (leadsWithNumber ? HouseNumber.mostWords : 1) && query.words[..<start].allSatisfy { $0.isDigits }
    let rest = query.words[(query.unit(at: end)?.end ?? end)...].drop { $0.isBound }
    let isTail = rest.first.map { ($0.gap >= .comma && !$0.isJoined) || ($0.isDigits && $0.length > 3) } ?? true
    guard isFirst, isTail, rest.count <= Query.mostWordsAfterPlace, !rest.contains(where: { $0.isLabel }) else {
      return
    }
    place.evidence.removeAll { $0 == .orderIsUnusual || $0 == .orderIsUncertain }
    if !place.has(.numberIsUnlikeOthers) { place.evidence.append(.wholeQuery) }
  }

  /// A call's own place comes first, or has a label.
  private func weighOrder() {
    let probable = proposals.filter { $0.isProbable }
    guard let first = probable.first(where: { $0.isLabeled }) ?? probable.first else { return }
    // In "Medic 214 Cedar St / 2nd Ave" the number may be the ambulance's.
    weighCorners(
      against: probable.filter {
        !$0.isCorner && !($0.has(.numberMayCountOther) && query.isJoint(at: $0.range.upperBound))
      })
    let crossings = CrossingFinder(gazetteer: mentions.gazetteer)
    for place in proposals where place.range.lowerBound >= first.range.upperBound {
      place.evidence.append(.followsPlace)
      // Dispatch gives a cross street its block's number, but does not say "at" before it.
      let isAnnounced =
        place.isLabeled || query.preceding(place.range.lowerBound)?.isA([.filler, .event, .correction]) == true
      guard !isAnnounced, place.streets.count == 1, first.streets.count == 1 else { continue }
      if crossings.meet(place.streets[0].choice, first.streets[0].choice) { place.evidence.append(.crossesFirstPlace) }
    }
  }

  /// An address is more exact than a corner, and two streets that follow any other place may be its cross streets.
  private func weighCorners(against addresses: [Proposal]) {
    let addressStreets = Set(addresses.flatMap { $0.streets }.flatMap { $0.choice.best }.map { $0.key })
    let firstStreet = mentions.all.first { $0.isFullName && $0.score >= Evidence.probable }
    let firstNumber = proposals.first { place in
      let isUnlikely = [.numberIsFarOff, .numberIsUnlikeOthers, .partOfLongerName].contains(
        where: place.has)
      let isCount = place.has(.numberCountsOther) && place.has(.numberIsShort)
      return !place.isCorner && !isUnlikely && !isCount
        && (place.has(.numberExists) || place.score >= Evidence.shortName.weight)
    }
    for corner in proposals where corner.isCorner {
      let start = corner.range.lowerBound
      let followsAddress =
        addresses.first.map { $0.range.lowerBound <= start && ($0.isLabeled || !corner.isLabeled) } ?? false
      let followsStreet =
        firstStreet.map { other in
          other.range.upperBound <= start && !corner.streets.contains { $0.name.core == other.name.core }
        } ?? false
      if followsAddress || corner.streets[0].choice.best.contains(where: { addressStreets.contains($0.key) }) {
        corner.evidence.append(.givesWayToAddress)
      } else if !corner.isLabeled, followsStreet || (firstNumber?.range.lowerBound ?? start) < start {
        corner.evidence.append(.mayBeCrossStreets)
      }
    }
  }
}
