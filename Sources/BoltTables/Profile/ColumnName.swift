import BoltMarks

/// A column's header, as one piece of evidence of what it holds.
package struct ColumnName {
  package let text: String
  /// Letters and digits alone, without a unit in brackets.
  package private(set) var key: String
  /// `FLOW_20PSI` and `flow20Psi` are both flow, 20, psi.
  private(set) var words: [String]

  /// A shapefile cuts a name to so many letters.
  private static let shapefileLength = 10
  /// They begin longer names, but `ADDED_DATE` has lost nothing.
  private static let wholeWords = ["date", "data", "fecha", "valid"]
  /// What programs call a column that has no name.
  private static let genericWords: Set = [
    "field", "fld", "column", "col", "attr", "attribute", "var", "unnamed", "value", "val", "flag", "spalte", "feld",
    "champ", "colonne", "campo", "columna", "coluna", "colonna", "kolom", "veld",
  ]

  package init(_ text: String) {
    self.text = text
    key = Self.key(of: text)
    var spaced = ""
    for (before, character) in zip(" " + text, text) {
      let startsWord = (before.isLowercase && character.isUppercase) || before.isNumber != character.isNumber
      spaced += startsWord ? " \(character)" : String(character)
    }
    words = spaced.plainWords
  }

  package static func key(of text: String) -> String { (text.cut(at: "(")?.before ?? text).squashed }

  /// From now on it says nothing.
  mutating func disregard() { (key, words) = ("", []) }

  /// Were it a table's only column.
  var statusRole: StatusColumn.Role? { words.isEmpty ? nil : StatusColumn.find(among: [text]).first?.role }

  /// `F7` and `Column 3` say nothing.
  package var isGeneric: Bool { words.allSatisfy { $0.isDigits || $0.count == 1 || Self.genericWords.contains($0) } }

  /// It may have lost its end.
  var isOfShapefileLength: Bool { (text.cut(at: "(")?.before ?? text).trimmed.count == Self.shapefileLength }

  /// Whether it is one of these simplified names, or what a shapefile leaves of one.
  func isAmong(_ keys: [String]) -> Bool {
    keys.contains(key) || (isOfShapefileLength && key.count > 6 && keys.contains { $0.hasPrefix(key) })
  }

  /// Whether it could be what is left of a longer name.
  func isStart(ofAny lists: [PhraseList]) -> Bool {
    !["no", "nr", "id"].contains(key) && lists.contains { $0.hasPhrase(begunBy: key) }
  }

  /// The same, where the last of its words may have been cut off, as in `DATE_ABAND`.
  func mentions(perhapsCut list: PhraseList) -> Bool {
    let endings = isOfShapefileLength ? words.indices.map { words[$0...].joined() } : []
    return mentions(list)
      || endings.contains { $0.count >= 4 && !Self.wholeWords.contains($0) && list.hasPhrase(begunBy: $0) }
  }

  package func mentions(_ list: PhraseList) -> Bool { list.isIn(words) || list.contains(key) }
}
