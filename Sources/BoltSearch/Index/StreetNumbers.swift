import BoltBase
import BoltPlaces

/// The numbers that are surely on a street, by the maps or the address points.
final class StreetNumbers {
  let keys: [String]
  /// Most of them are written as 89-41 is. One alone may be a range.
  let areHyphenated: Bool
  private let keysByOutline: [String: String]
  private let values: [Int]
  private let forms: Set<String>

  /// A missing number that differs by no more from a known one may be a house whose label was dropped.
  private static let near = 100

  init(_ numbers: [String]) {
    keys = numbers.map(HouseNumber.key).distinct
    areHyphenated = 2 * keys.count { $0.utf8.contains("-") } > max(2, keys.count)
    keysByOutline = keys.reversed().reduce(into: [:]) { $0[HouseNumber.outline(of: $1)] = $1 }
    values = keys.map { HouseNumber(key: $0).value() }
    // A range such as 30-34 does not make hyphens usual.
    forms = Set(keys.filter { HouseNumber(key: $0).range == nil }.map(Self.form))
  }

  /// However its parts are spaced or joined.
  func key(spelled text: String) -> String? {
    let outline = HouseNumber.outline(of: text)
    if let key = keysByOutline[outline] { return key }
    // The finder tells 21-43 from 214-3.
    return areHyphenated && HouseNumber.hyphenated(outline).contains { keysByOutline[$0] != nil }
      ? outline : nil
  }

  /// The 30-34 that 32 lies in.
  func range(holding number: Int) -> String? {
    keys.first { HouseNumber(key: $0).range?.contains(number) == true && !areHyphenated }
  }
  func hasAny(in numbers: ClosedRange<Int>) -> Bool { values.contains(where: numbers.contains) }
  func hasForm(of number: HouseNumber) -> Bool { forms.contains(Self.form(of: number.key)) }

  func evidence(forMissing number: HouseNumber) -> [Evidence] {
    let form = Self.form(of: number.key)
    guard form == "9" || forms.contains(form) || (keys.isEmpty && form == "9-9") else { return [.numberIsUnlikeOthers] }
    return hasAny(in: number.value() - Self.near...number.value() + Self.near) ? [] : [.numberIsFarOff]
  }

  /// 9-9 for 89-41, and a9a9 for N6W23001. Any number may end in a letter or a fraction.
  private static func form(of key: String) -> String {
    var form: [UInt8] = []
    for byte in key.utf8.prefix(while: { $0 != " " }) {
      let kind = byte.isDigit ? "9" : byte.isLetter ? "a" : byte
      if kind != form.last { form.append(kind) }
    }
    return String(utf8: form.last == "a" ? form.dropLast() : form)
  }
}

extension Gazetteer {
  /// Those of the streets that answer best.
  func numbers(on choice: StreetChoice) -> StreetNumbers {
    if let known = choice.numbers { return known }
    let streets = (choice.bestOnMaps + choice.bestInPoints).map { $0.key }.joined() + String(choice.bestOnMaps.count)
    let numbers = numbersByStreet.value(for: streets) {
      let labeled = choice.bestOnMaps.flatMap(pageStreets).flatMap { $0.item.numbers }
      let marked = choice.best.flatMap { marks.onStreet(KeyMatch($0.core)) }.filter {
        street(of: $0, among: choice) != nil
      }
      return StreetNumbers(
        labeled + marked.map { $0.number } + choice.bestInPoints.flatMap { points(on: $0) }.map { $0.number })
    }
    choice.numbers = numbers
    return numbers
  }

  /// Those with one number on the streets that answer best.
  package func points(_ key: String, on choice: StreetChoice) -> [KeyedPoint] {
    points(KeyMatch(key)).filter { keyed in choice.bestInPoints.contains { $0.key == keyed.streetKey } }
  }

}
