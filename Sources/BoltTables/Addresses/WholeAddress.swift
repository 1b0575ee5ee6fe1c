import BoltBase
import BoltPlaces

extension AddressPoint {
  /// One for each number of a cell such as `206;222 Oak St Apt 3 Gaston OR 97119` or `Via Roma, 12`. They have no place yet.
  static func all(inFullAddress text: String) -> [AddressPoint] {
    guard text.utf8.count <= 200, text.utf8.contains(where: \.isDigit) else { return [] }
    let words = text.words
    if let numbers = words.first?.houseNumbers, numbers.count > 1 {
      return numbers.compactMap { one(in: ([$0] + words.dropFirst()).joined(separator: " ")) }
    }
    if let numbers = words.last?.houseNumbers, numbers.count > 1 {
      return numbers.compactMap { one(in: (words.dropLast() + [$0]).joined(separator: " ")) }
    }
    return one(in: text).map { [$0] } ?? []
  }

  private static func one(in text: String) -> AddressPoint? {
    // Much of Europe puts a comma between the number and the street.
    let joined = text.cut(at: ",").map { $0.before + " " + $0.after }
    guard
      var point = AddressPoint(fullAddress: text, place: LonLat())
        ?? joined.flatMap({ AddressPoint(fullAddress: $0, place: LonLat()) })
    else { return nil }
    var words = point.street.words
    guard !point.street.isUnitWithoutNumber else { return nil }
    guard
      words.count > 1 || !point.street.isStreetType
        || StreetWords.isSuffix(point.street) != StreetWords.isType(point.street)
    else { return nil }
    let hadPostalEnd = words.dropStateAndPostalCode()
    if let end = endOfStreet(in: words), end < words.count {
      let rest = words[end...]
      let isUnit = rest.allSatisfy { $0.count == 1 || $0.utf8.contains(where: \.isDigit) || $0.isUnitWithoutNumber }
      if hadPostalEnd, !isUnit {
        point.towns = [rest.drop { $0.utf8.contains(where: \.isDigit) }.joined(separator: " ")]
      }
      if isUnit { point.unit = point.unit ?? rest.joined(separator: " ") }
      if hadPostalEnd || isUnit { words.removeLast(rest.count) }
    }
    point.street = words.joined(separator: " ")
    return point
  }

  /// After its type and any direction. Nil without a type, and for a road such as `County Road 12`.
  private static func endOfStreet(in words: [String]) -> Int? {
    guard
      let type = words.indices.dropFirst().first(where: { position in
        StreetWords.isType(words[position]) && !(words.dropFirst(position + 1).first.map(StreetWords.isType) ?? false)
          && !(position == 1 && words[0].isDirection)
      })
    else { return nil }
    let end = type + (words.dropFirst(type + 1).first?.isDirection == true ? 2 : 1)
    let isNumbered = ["hwy", "rte", "loop"].contains(StreetName.words(of: words[type]).first ?? "")
    return isNumbered || StreetName(words.prefix(end + 1).joined(separator: " ")).isRoute ? nil : end
  }
}

extension [String] {
  /// True if it ended in a state and a ZIP code.
  @discardableResult mutating func dropStateAndPostalCode() -> Bool {
    guard count > 2, let code = last?.parts("-").first, code.isDigits, code.count == 5,
      StreetWords.isState(self[count - 2])
    else { return false }
    removeLast(2)
    return true
  }
}

extension String {
  var isUnitWithoutNumber: Bool { StreetWords.unitsWithoutNumber.contains(squashed) }
}
