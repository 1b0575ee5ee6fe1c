import BoltMarks
import BoltTables

/// The number that its owner knows a hydrant, or any other thing, by.
enum AssetNumber {
  /// These count a table's rows, and change with each export.
  static let rowNumberNames = [
    "objectid", "objectid1", "objectid12", "objectid2", "oid", "fid", "ogcfid", "esrioid", "gid", "rowid", "row",
    "rownum",
    "rownumber", "index", "cartodbid", "lfdnr",
  ]
  static let plainNames = ["ref", "facilityid", "assetid", "id"]

  private static let endings = ["id", "number", "num", "nbr", "no", "nr", "nummer", "numb", "nu", "n", "code", "tag"]
  private static let placeholders: Set = [
    "", "na", "none", "null", "unknown", "unk", "tbd", "new", "nan", "noid", "x", "xxx",
  ]

  private static let idWords: PhraseList =
    "id, no, nr, num*, ref*, tag, label, name, ident*, kennung, etiquette, codigo, codice"
  /// Its number is some other thing's.
  private static let otherThings: PhraseList = """
    street, st, house, addr*, haus*, huis*, civi*, zip, post*, valve, main, pipe, work, order, map, page, grid, parcel, old, \
    prev*, model, serial, project, phone, zone, object, row
    """

  /// The column that is named for it, or else one whose values are short, and differ in nearly every row.
  static func column(in table: Table, of kind: String, besides taken: [Column]) -> Column? {
    let named = columnNames(for: kind).compactMap { table.column([$0]) }.filter { !$0.isEmpty && !taken.contains($0) }
    if let plain = named.first(where: { !$0.holds(.globalID) && !$0.holds(.status) }) { return plain }
    let fitting = table.columns.filter { column in
      guard !taken.contains(column), 2 * column.filledCount > table.rowCount, column.distinctShare >= 0.9 else {
        return false
      }
      let isOthers = rowNumberNames.contains(column.name.key) || column.name.mentions(otherThings)
      return !isOthers && column.holds(.identifier) && !column.holds(.date) && !column.holds(.coordinate)
    }
    let codes = fitting.filter { $0.share { $0.startsWithLetter && $0.words.count == 1 } >= 0.8 }
    let byValues =
      fitting.first { $0.name.mentions(idWords) } ?? codes.first { $0.name.isGeneric || $0.name.key.has("hyd") }
    return (MarkKind.waterSupplies.contains(kind) ? byValues : nil) ?? named.first
  }

  /// The columns that may hold it, the likeliest first.
  private static func columnNames(for kind: String) -> [String] {
    let own = kind == MarkKind.hydrant ? ["hydrant", "firehydrant", "hydranten", "hydr", "hyd", "fh"] : [kind.squashed]
    return ["ref"] + endings.flatMap { ending in own.map { $0 + ending } }
      + ["id", "no", "num", "numero"].map { $0 + own[0] }
      + endings.flatMap { ending in ["facility", "asset", "unit"].map { $0 + ending } }
      + ["facid", "id", "identifier", "identifiant", "numpei", "idpei", "kennung"]
      + (kind == MarkKind.hydrant ? own + ["number", "nummer", "numero"] : []) + ["uniqueid", "globalid", "osmid"]
  }

  private static let hydrantColumnNames = columnNames(for: MarkKind.hydrant)

  /// The same with or without what a spreadsheet adds and drops.
  static func key(of number: String) -> String {
    let plain = number.withoutSpreadsheetDress.folded.trimmed
    return String(plain.drop { $0 == "0" }).nonEmpty ?? plain
  }

  static func isPlaceholder(_ number: String) -> Bool {
    let squashed = number.squashed
    let isAllNines = squashed.utf8.count > 4 && squashed.utf8.allSatisfy { $0 == "9" }
    return placeholders.contains(squashed) || isAllNines || squashed.utf8.allSatisfy { $0 == "0" } || number == "-1"
  }

  /// A small plain number is as likely to be another list's, or another row's after the next export.
  static func isDistinctive(_ key: String) -> Bool { !key.isDigits || key.count > 2 }

  /// What release 1.0 left in a field of a hydrant, where it took another column for the ref.
  static func ofReleaseOne(_ mark: Mark) -> String? {
    guard mark.kind == MarkKind.hydrant, let origin = mark.origin, origin.list == nil else { return nil }
    let names = mark.fields.map(\.name.squashed)
    let column = hydrantColumnNames.prefix { $0 != "id" }.lazy.compactMap(names.firstIndex).first
    return column.map { mark.fields[$0].value }
  }
}
