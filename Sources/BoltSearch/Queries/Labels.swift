import BoltBase
import BoltPlaces

/// What the words before a place say that it is: the call's address, a cross street, or somewhere beside the call.
struct Labels {
  /// For each word, whether it stands in a list of cross streets.
  private(set) var isInCrossList: [Bool] = []
  private let mentions: StreetMentions
  private var query: Query { mentions.query }

  /// In words: how far a list of cross streets runs, and how far before a place "across the street from" may begin.
  private static let longestList = 10, asideReach = 4

  init(_ mentions: StreetMentions) {
    self.mentions = mentions
    var remaining = 0
    for (position, word) in query.words.enumerated() {
      let followsMarker = remaining == Self.longestList
      // Cross Streets, XST2.
      let goesOnWithMarker =
        followsMarker && (word.gap == .none || (word.isA(.streetLabel) && mentions.starting(at: position).isEmpty))
      if (word.gap == .stop && !followsMarker) || (word.isLabel && !goesOnWithMarker) { remaining = 0 }
      isInCrossList.append(remaining > 0)
      // Where the field for the address is empty, the cross streets are the place.
      let isOnlyPlace = query[position - 1].map { $0.isLabel && $0.isA(.addressLabel) } ?? false
      let isMarker = word.isA(.crossStreetMarker) && mentions.fullNames(around: position).isEmpty && !isOnlyPlace
      remaining = isMarker || goesOnWithMarker ? Self.longestList : max(0, remaining - 1)
    }
  }

  func evidence(for place: Proposal) -> Evidence? {
    let start = place.range.lowerBound
    guard let before = query[start - 1] else { return nil }
    if let words = aside(before: start) { return .aside.naming(words) }
    let beginsItem =
      query.words[start].isJoined || before.isLabel || before.text == "and"
      || before.isA([.crossStreetMarker, .streetLabel])
    if isInCrossList[start], place.isCorner || beginsItem { return .crossStreetLabel }
    // Not the Place of 215th Place.
    let isLabel = before.isLabel || (query.words[start].gap < .stop && !before.isType)
    return before.isA(.addressLabel) && isLabel && mentions.fullNames(around: start - 1).isEmpty
      ? .addressLabel.naming(before.text) : nil
  }

  /// The words that make a place only a neighbor of the call's, or someone else's: "across from", "caller lives at".
  func aside(before end: Int) -> String? {
    var hasPassedOtherWord = false
    for position in (max(0, end - Self.asideReach)..<end).reversed() {
      let (word, next) = (query.words[position], query.words[position + 1])
      guard next.gap < .comma || next.sign == "@" || (word.isLabel && position == end - 1) else { return nil }
      let isBeside =
        word.isA([.aside, .way]) || (word.direction != nil && next.text == "of")
        || (next.text == "from"
          && (word.text == "down" || word.isA(.block) || Distance.metersPerUnit[word.text] != nil))
      if word.isA(.person) || (isBeside && !hasPassedOtherWord) { return query.spelling(of: position..<end) }
      if word.isA([.filler, .addressLabel, .streetLabel, .copula]) || ["door", "down"].contains(word.text) {
        continue
      }
      guard !hasPassedOtherWord, !word.isDigits, !word.isA(.event) else { return nil }
      hasPassedOtherWord = true
    }
    return nil
  }

  /// Whether an address may be the sender's own: it comes after a name, and before anything about the call. The label of
  /// the call's place must then be no part of another, as in "Owner Address".
  func isLetterhead(_ address: Proposal, before place: Proposal) -> Bool {
    let start = address.range.lowerBound
    guard place.isLabeled, query.preceding(start)?.isDigits == false else { return false }
    let isPlainLabel = query.preceding(place.range.lowerBound - 1)?.isCallWord != false
    return !query.words[..<start].contains { $0.isA(.event) } && (isPlainLabel || address.streets.isEmpty)
  }
}
