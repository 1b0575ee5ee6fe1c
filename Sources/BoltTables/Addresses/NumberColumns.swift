import BoltBase

/// The columns that together spell a house number.
struct NumberColumns {
  let number: Column
  private var prefix: Column?
  private var suffixes: [Column] = []
  /// It repeats the others, and has what they leave out, as NENA's `AddNum_Cmp` does.
  private var complete: Column?

  private static let suffixNames: PhraseList = """
    hns, half*, frac*, alpha, letter, zusatz, adz, huisletter, toevoeging, rep, suffixe, esponente, letra, modificador
    """
  private static let suffixEndings = ["suf", "sfx", "frac", "half", "letter", "ext", "zusatz", "toev", "alpha"]
  private static let unitNames: PhraseList =
    "unit*, apt, apart*, suite, bldg, building, floor, room, box, dir*, side, parity, type, class"

  /// Its other parts are among `free`.
  init(around number: Column, among free: [Column], sample: [Table.Row]) {
    self.number = number
    let others = free.filter { $0 != number && !$0.isEmpty && $0.name.streetFamily != .other }
    prefix = others.first { column in
      Self.isNamedAsPrefix(column) || column.share { $0.startsWithDigit && $0.hasSuffix("-") && $0.count <= 4 } >= 0.8
    }
    suffixes = others.filter { $0 != prefix && Self.isSuffix($0, of: number) }
    complete = others.first { column in
      guard column.holds(.houseNumber), !column.name.mentions(Self.unitNames), column != prefix else { return false }
      let pairs = sample.compactMap { row in
        row[column].flatMap { whole in row[number].map { (whole, $0.withoutSpreadsheetDress) } }
      }
      let extending = pairs.filter { whole, bare in whole.split { !$0.isNumber }.contains { Int($0) == Int(bare) } }
      return extending.contains { $0.0.withoutSpreadsheetDress != $0.1 } && extending.count * 10 >= pairs.count * 9
    }
  }

  static func isNamedAsPrefix(_ column: Column) -> Bool {
    column.name.key.has("pre") && ["num", "nbr"].contains(where: column.name.key.has)
  }

  static func isNamedAsSuffix(_ column: Column) -> Bool {
    let key = column.name.key
    let isOfNumber =
      ["num", "nbr", "nr", "hse", "house", "add"].contains(where: key.has) && !key.has("dir") && !key.has("street")
    let isNamed = column.name.mentions(suffixNames) || (isOfNumber && suffixEndings.contains(where: key.has))
    // Few houses have one, so a full column of directions or numbers is something else.
    let isFull = column.filledCount > 10 && column.filledShare > (column.holds(.direction) ? 0.3 : 0.9)
    return isNamed && !(isFull && (column.holds(.direction) || column.holds(.houseNumber)))
      && column.share { $0.count <= 6 } >= 0.8 && column.share(of: .streetType) < 0.5
  }

  private static func isSuffix(_ column: Column, of number: Column) -> Bool {
    if isNamedAsSuffix(column) { return true }
    let name = column.name
    guard column.holds(.numberSuffix), !column.holds(.flag), !name.mentions(unitNames) else { return false }
    let hasFractions = column.values.contains { $0.text.count > 1 }
    let mayBeItsName =
      name.isGeneric || name.key.count <= 2 || name.key.prefix(3) == number.name.key.prefix(3)
      || suffixEndings.contains(where: name.key.has)
    // Most houses have none, and a letter in every row is a code of something else.
    let isSparse =
      column.filledShare < 0.6 || (column.rowCount < 10 && (column.position == number.position + 1 || !name.isGeneric))
    let followsNumber = column.position == number.position + 1 && column.filledShare < 0.3
    return isSparse && (mayBeItsName || hasFractions || followsNumber)
  }

  var columns: [Column] { [complete, prefix, number].compactMap { $0 } + suffixes }

  /// The Rear of `214 Rear`.
  func unit(in row: Table.Row) -> String? {
    let inNumber = row[number].flatMap { $0.has(" ") ? $0.words.dropFirst().first(where: \.isUnitWithoutNumber) : nil }
    return inNumber ?? suffixes.lazy.compactMap { row[$0] }.first(where: \.isUnitWithoutNumber)
  }

  /// As it is written, which may be a list. Nil if the row has none.
  func text(in row: Table.Row) -> String? {
    if let whole = row[complete] { return whole.withoutSpreadsheetDress }
    guard var text = row[number]?.withoutSpreadsheetDress else { return nil }
    guard !text.isPlaceholderNumber || row[prefix] != nil else { return text }
    if text.has(" ") { text = text.words.filter { !$0.isUnitWithoutNumber }.joined(separator: " ") }
    // NENA keeps the 112- of 112-01 apart, and stores the rest as the integer 1.
    if let given = row[prefix] {
      let start = given.isDigits ? given + "-" : given
      text = start + (start.hasSuffix("-") ? text.leftPadded(to: 2, with: "0") : text)
    }
    for given in suffixes.compactMap({ row[$0] }) where !given.isUnitWithoutNumber && !given.isPlaceholder {
      let suffix = Double(decimal: given) == 0.5 ? "1/2" : given
      guard !text.lowercased().hasSuffix(suffix.lowercased()) || suffix.isDigits else { continue }
      text += (suffix.startsWithDigit || !text.isDigits ? " " : "") + suffix
    }
    return text
  }
}

extension String {
  var isPlaceholderNumber: Bool {
    guard let value = Int(self) else { return isPlaceholder || ["sn", "snc"].contains(squashed) }
    return value <= 0 || (value >= 99_999 && allSatisfy { $0 == "9" })
  }
}
