import BoltBase
import BoltPlaces

/// Finds the streets that a query joins: crossings, offsets from them, and the cross streets of another place.
final class CrossingMentions {
  /// Words that join two streets, or lead to cross streets.
  private struct Link {
    let range: Range<Int>
    let isMarker: Bool
    let left: StreetMention?, right: StreetMention?
    /// Whether it is or continues a list of cross streets.
    var isInList = false
  }

  private let mentions: StreetMentions
  private var links: [Link] = []
  private var query: Query { mentions.query }

  /// In words: how far apart two links of one list may be.
  private static let longestName = 5
  /// In words: "about 500 ft".
  private static let longestDistance = 3

  init(_ mentions: StreetMentions) {
    self.mentions = mentions
    for position in query.words.indices where query.words[position].isLink {
      guard position >= links.last?.range.upperBound ?? 0, !mentions.isWithinName(position) else { continue }
      var link = link(at: position)
      let continuesList = links.last.map { $0.isInList && continues($0, with: link) } ?? false
      link.isInList = link.isMarker || continuesList
      links.append(link)
    }
  }

  /// They may share words.
  func all() -> [PlaceMention] {
    query.words.indices.compactMap(offset) + links.indices.compactMap(corner)
  }

  /// The streets that are given as near a place, outside the words that give places with numbers.
  func crossStreets(apartFrom taken: [Range<Int>]) -> [StreetMention] {
    let named = links.flatMap { link -> [StreetMention?] in
      // A bracket alone may hold anything.
      if link.isMarker { return query.words[link.range.lowerBound].text == "(" ? [fullName(link.right)] : [link.right] }
      if isPair(link) { return [link.left, link.right] }
      return link.isInList ? [link.left, link.right] : []
    }
    let free = named.compactMap { $0 }.filter { street in
      !street.mayBeCutShort && !taken.contains { $0.overlaps(street.range) }
    }
    return free.distinct { $0.name.key }
  }

  /// Whether a crossing's words stand in a list of cross streets.
  func isListed(_ place: PlaceMention) -> Bool {
    links.contains { place.range.contains($0.range.lowerBound) && $0.isInList && !$0.isMarker }
  }

  // MARK: Links

  private func link(at start: Int) -> Link {
    let word = query.words[start]
    var end = start + 1
    // X-ST, cross streets: but X St may be a street.
    let mayTakeNoun = word.text == "x" || word.text == "cross"
    let noun = query.following(end)?.parts.first ?? ""
    let hasNoun = mayTakeNoun && ["st", "streets", "rd"].contains(noun) && mentions.starting(at: end).isEmpty
    if hasNoun { end += 1 }
    let isMarker = !word.isA(.joint) || word.isLabel || hasNoun || query.following(start) == nil
    let right = isMarker || query.following(end) != nil ? mentions.starting(at: end).first : nil
    let left = mentions.ending(at: start).flatMap { isCount($0) ? nil : $0 }
    return Link(range: start..<end, isMarker: isMarker && word.text != "at", left: left, right: right)
  }

  /// The 2 of "apt 2" or "engine 2".
  private func isCount(_ street: StreetMention) -> Bool {
    guard !street.isFullName, let word = query[street.range.lowerBound - 1] else { return false }
    return word.isUnit || word.isA(.counted)
  }

  private func continues(_ earlier: Link, with link: Link) -> Bool {
    let start = earlier.range.upperBound
    return link.range.lowerBound < query.endOfPhrase(from: start, most: Self.longestName + 1)
  }

  private func fullName(_ street: StreetMention?) -> StreetMention? { street?.isFullName == true ? street : nil }

  /// Whether it joins two streets, and not "engines 2 and 3" or "2nd and 3rd floor".
  private func isPair(_ link: Link) -> Bool {
    guard let left = link.left, let right = link.right else { return false }
    if !query.isMessage || left.isFullName || right.isFullName { return true }
    let sides = [left, right].map { query.words[$0.range] }
    let areCounts = sides.allSatisfy { $0.allSatisfy { $0.text.isDigits } }
    let mayBeOtherWords = sides.contains { $0.allSatisfy { $0.isAccountedFor } }
    return !areCounts && !mayBeOtherWords && query.following(right.range.upperBound)?.isUnit != true
  }

  // MARK: Crossings

  private func corner(at position: Int) -> PlaceMention? {
    let link = links[position]
    guard let left = link.left, let right = link.right else { return halfKnownCrossing(link) }
    let next = links.dropFirst(position + 1).first { $0.range.lowerBound <= right.range.upperBound }
    let leadsToList = link.isMarker || query.words[link.range.lowerBound].text == "x"
    let isNamed = left.isFullName || !query.isMessage || !query.words[left.range.lowerBound].text.isDigits
    if leadsToList, isNamed, let next, !next.isMarker, let last = next.right {
      let range = left.range.lowerBound..<last.range.upperBound
      return PlaceMention(kind: .between(left, right, last), range: range, strength: .strained)
    }
    guard isPair(link), query.words[link.range.lowerBound].text != "(" else { return nil }
    let range = left.range.lowerBound..<right.range.upperBound
    return offset(after: range, from: (left, right))
      ?? PlaceMention(kind: .crossing(left, right), range: range, strength: .strained)
  }

  /// Cedar & 2nd, 500 ft east.
  private func offset(after corner: Range<Int>, from streets: (StreetMention, StreetMention)) -> PlaceMention? {
    for position in corner.upperBound + 1...corner.upperBound + Self.longestDistance {
      guard let direction = query[position]?.direction, let (meters, start) = distance(endingAt: position),
        start >= corner.upperBound
      else { continue }
      let offset = PlaceMention.Offset(
        streets: streets, mayFollowEither: true, direction: direction, meters: meters,
        words: query.text(of: start..<position + 1) + " of")
      return PlaceMention(kind: .offset(offset), range: corner.lowerBound..<position + 1, strength: .strained)
    }
    return nil
  }

  /// A known street joined to words that may be a street.
  private func halfKnownCrossing(_ link: Link) -> PlaceMention? {
    guard !link.isInList, let known = link.left ?? link.right, known.isFullName || !query.isMessage else { return nil }
    var start = link.left == nil ? link.range.lowerBound : link.range.upperBound
    var end = start
    if link.left == nil {
      while end - start < Self.longestName, query.preceding(start)?.isAccountedFor == false { start -= 1 }
    } else {
      while end - start < Self.longestName, query.following(end)?.isAccountedFor == false {
        end += 1
        if query.words[end - 1].isType, end - start > 1 { break }
      }
    }
    let name = query.name(of: start..<end)
    guard !name.core.isEmpty, name.soundsLikeStreet || !query.isMessage else { return nil }
    let range = min(start, known.range.lowerBound)..<max(end, known.range.upperBound)
    return PlaceMention(kind: .unknownStreet(number: nil, name), range: range, strength: .weak)
  }

  // MARK: Offsets

  /// Cedar St 210 ft north of 2nd; 60 m E/O Cedar & 2nd; north of 2nd on Cedar.
  private func offset(at position: Int) -> PlaceMention? {
    guard let (direction, afterWay) = way(at: position), let corner = mentions.starting(at: afterWay).first else {
      return nil
    }
    let distance = distance(endingAt: position)
    guard direction != nil || distance != nil else { return nil }
    var start = distance?.start ?? position
    let words = query.text(of: start..<afterWay)
    while query[start - 1]?.isA(.filler) == true { start -= 1 }
    func place(_ streets: (StreetMention, StreetMention), either: Bool, _ range: Range<Int>) -> PlaceMention {
      let offset = PlaceMention.Offset(
        streets: streets, mayFollowEither: either, direction: direction, meters: distance?.meters, words: words)
      return PlaceMention(kind: .offset(offset), range: range)
    }
    let end = corner.range.upperBound
    if let joint = query.following(end), let other = mentions.starting(at: end + 1).first {
      if joint.text == "on" { return place((other, corner), either: false, start..<other.range.upperBound) }
      if joint.isLink { return place((corner, other), either: true, start..<other.range.upperBound) }
    }
    return mentions.ending(at: start).map { place(($0, corner), either: false, $0.range.lowerBound..<end) }
  }

  /// North of, N/O, or from.
  private func way(at position: Int) -> (direction: Direction?, end: Int)? {
    let word = query.words[position]
    if word.text == "from" { return (nil, position + 1) }
    if word.text.hasSuffix("/o") { return Direction(rawValue: word.parts[0]).map { ($0, position + 1) } }
    guard query[position + 1]?.text == "of", let direction = word.direction else { return nil }
    return (direction, position + 2)
  }

  /// Its meters are nil for blocks, which have no one length.
  private func distance(endingAt end: Int) -> (meters: Double?, start: Int)? {
    guard let last = query[end - 1] else { return nil }
    let digits = String(utf8: last.text.utf8.prefix { $0.isDigit || $0 == "." || $0 == "/" })
    let unit = String(utf8: last.text.utf8.dropFirst(digits.utf8.count))
    let start = digits.isEmpty ? end - 2 : end - 1
    guard let amount = Self.amount(digits.nonEmpty ?? query[start]?.text ?? "") else { return nil }
    if let meters = Distance.metersPerUnit[unit] { return (amount * meters, start) }
    return ["block", "blocks", "blk", "blks"].contains(unit) ? (nil, start) : nil
  }

  private static func amount(_ text: String) -> Double? {
    guard let (over, under) = text.cut(at: "/") else {
      return Double(decimal: text) ?? NumberWords.value(of: text).map { Double($0) }
    }
    guard let over = Double(decimal: over), let under = Double(decimal: under), under > 0 else { return nil }
    return over / under
  }
}
