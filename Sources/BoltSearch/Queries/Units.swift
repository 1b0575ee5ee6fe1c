import BoltBase
import BoltPlaces

/// Reads the apartment, room or building that a query names.
extension Query {
  /// The apartment or room that is named at a position: `Apt 3`, `#210`, `Bldg 2 Unit B-2`, `Apts 1 and 2`, `Rear`.
  func unit(at start: Int) -> (name: String, end: Int)? {
    guard let first = self[start] else { return nil }
    if StreetWords.unitsWithoutNumber.contains(first.text), !first.isLabel {
      // Not the front door.
      let goesOn =
        following(start + 1).map {
          isMessage && !$0.isDigits && !$0.term.beginsStreet && !$0.term.mayGoOn && !$0.isCallWord
        } ?? false
      return goesOn ? nil : (first.text, start + 1)
    }
    guard let own = unitName(at: start), following(own.upperBound)?.isA(.response) != true else { return nil }
    var end = own.upperBound
    let isPartOfPremises = StreetWords.partsOfPremises[first.text] != nil
    if isPartOfPremises || self[end].flatMap({ StreetWords.partsOfPremises[$0.text] }) != nil {
      end = unitName(at: end)?.upperBound ?? end
    }
    end = endOfUnits(after: end)
    return (spelling(of: (isPartOfPremises ? start : own.lowerBound)..<end), end)
  }

  /// After the B of "Apt 2 B", and the 3 of "Apt 2 or 3" or of "Apt 2/3" at the end.
  private func endOfUnits(after end: Int) -> Int {
    let position = self[end]?.isA(.numberJoint) == true ? end + 1 : end
    guard let word = self[position], word.gap < .stop, !word.isLabel, word.length <= (word.isDigits ? 3 : 1) else {
      return end
    }
    let isLetter = !word.isDigits && word.gap == .space && word.direction == nil && following(position + 1) == nil
    let isListed =
      position > end || sign(before: word) == "&"
      || (word.isDigits && word.gap == .comma && position + 1 == words.count)
    return isLetter || isListed ? position + 1 : end
  }

  private func unitName(at start: Int) -> Range<Int>? {
    let position = self[start]?.isA(.unit) == true ? start + 1 : start
    guard let word = self[position], position > start || word.followsHash, !word.isLabel else { return nil }
    guard word.gap < .comma || words[start].isLabel || position == start else { return nil }
    let end = end(from: position + 1, most: 2) { $0.length <= 4 && !$0.isLabel && ($0.gap == .none || $0.sign == "-") }
    return words[position..<end].contains { $0.isDigits } || word.length == 1 ? position..<end : nil
  }
}
