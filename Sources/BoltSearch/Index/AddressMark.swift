import BoltBase
import BoltMarks
import BoltPlaces

/// A mark which says that a number on a street is here, whatever the maps and the address points say.
package final class AddressMark {
  package let mark: Mark
  /// As it was written.
  package let number: String
  let key: String
  package let street: StreetName

  /// Nil unless its text is a number and a street.
  package init?(_ mark: Mark) {
    guard let (number, street) = Self.address(in: mark.text) else { return nil }
    self.mark = mark
    self.number = number
    key = HouseNumber.key(of: number)
    self.street = street
  }

  /// "214 Cedar St" or "Via Roma 12", before any comma, bracket or second line. A unit is refused, since its mark would move the
  /// whole house.
  package static func address(in text: String) -> (number: String, street: StreetName)? {
    let line = text.lines.first ?? ""
    let phrases = (line.cut(at: "(")?.before ?? line).parts(",").map { $0.words }
    var words = phrases.first ?? []
    // Via Roma, 12.
    if phrases.count > 1, !words.contains(where: { $0.startsWithDigit }) { words += phrases[1] }
    let hasUnit = zip(words.dropFirst(2), words.dropFirst(3)).contains {
      StreetWords.units.contains($0.squashed) && ($1.startsWithDigit || $1.utf8.count == 1)
    }
    guard words.count > 1, !hasUnit, !words.dropFirst().contains(where: { $0.hasPrefix("#") }) else { return nil }
    func split(number: ArraySlice<String>, street: ArraySlice<String>) -> (number: String, street: StreetName)? {
      let (written, name) = (number.joined(separator: " "), street.joined(separator: " "))
      let isName = name.utf8.contains { $0.isLetter || $0.isWide } && !(street.count == 1 && StreetWords.isType(name))
      return HouseNumber(written) != nil && isName ? (written, StreetName(name)) : nil
    }
    // The N of 214 N Main St is the street's.
    let mayTakeTwo = StreetWords.directions[words[1].squashed] == nil
    let first = (mayTakeTwo ? [2, 1] : [1]).compactMap { split(number: words.prefix($0), street: words.dropFirst($0)) }
    let last = [2, 1].compactMap { split(number: words.suffix($0), street: words.dropLast($0)) }
    return first.first ?? last.first { !$0.street.isRoute && !StreetName(words.joined(separator: " ")).isRoute }
  }
}
