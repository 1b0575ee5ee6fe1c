import BoltBase

/// A name that gives a place in a grid, in any of the ways books write one: `K5`, `K-05`, `5K`, `Book_K5`.
package struct CellName: Sendable, Equatable {
  /// How a name is written, apart from which cell it names.
  package struct Form: Hashable, Sendable {
    package var prefix = ""
    var separator = ""
    var numberFirst = false

    package init() {}
  }

  /// In upper case.
  package var letters: String
  package var number: Int
  /// How many digits the number is written with.
  var digits: Int
  package var form = Form()

  private static let letterCounts = 1...2
  private static let digitCounts = 1...4

  /// Reads from the end, since a prefix may hold anything.
  package init?(_ name: String) {
    var rest = Array(name.utf8)[...]
    func takeLast(while belongs: (UInt8) -> Bool) -> String {
      let count = rest.reversed().prefix(while: belongs).count
      defer { rest.removeLast(count) }
      return String(utf8: rest.suffix(count))
    }

    let letterPart: String
    let digitPart: String
    form.numberFirst = rest.last?.isLetter == true
    if form.numberFirst {
      letterPart = takeLast(while: \.isLetter)
      form.separator = takeLast(while: Self.isSeparator)
      digitPart = takeLast(while: \.isDigit)
    } else {
      digitPart = takeLast(while: \.isDigit)
      form.separator = takeLast(while: Self.isSeparator)
      letterPart = takeLast(while: \.isLetter)
    }
    form.prefix = String(utf8: rest)

    let isPrefixSetApart = rest.last.map(Self.isSeparator) ?? true
    guard isPrefixSetApart, form.separator.count <= 1 else { return nil }
    guard Self.letterCounts.contains(letterPart.count), Self.digitCounts.contains(digitPart.count) else { return nil }
    guard let value = Int(digitPart) else { return nil }
    letters = letterPart.uppercased()
    number = value
    digits = digitPart.count
  }

  var isPadded: Bool { digits > String(number).count }

  private static func isSeparator(_ byte: UInt8) -> Bool { "-_ .".utf8.contains(byte) }
}
