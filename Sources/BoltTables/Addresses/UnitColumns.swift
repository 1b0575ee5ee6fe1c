import BoltBase
import BoltPlaces

/// The columns that tell apart the doors of one house number.
struct UnitColumns {
  private let building: Column?, unit: Column?

  private static let unitNames: PhraseList = "unit*, apt*, apart*, suite, subaddr*, wohnung, appartement, interno"
  private static let buildingNames: PhraseList = "bldg, building"
  /// A unit's type, or how many a building has.
  private static let otherNames: PhraseList = "type, typ, desc*, count, cnt, units, total, use, area, name, class"
  /// In characters: `Apartment 1204-B`.
  private static let longest = 16

  init(among free: [Column]) {
    func column(named names: PhraseList) -> Column? {
      free.first { column in
        let holdsNames = column.share { $0.count <= Self.longest && !AddressPoint.parts(ofUnit: $0).isEmpty } >= 0.8
        return column.name.mentions(names) && !column.name.mentions(Self.otherNames) && !column.isEmpty && holdsNames
      }
    }
    unit = column(named: Self.unitNames)
    // OpenStreetMap's `building` is a kind of building.
    building = column(named: Self.buildingNames).flatMap {
      $0.share { $0.count <= 2 || $0.contains(where: \.isNumber) } >= 0.8 ? $0 : nil
    }
  }

  var columns: [Column] { [building, unit].compactMap { $0 } }

  func text(in row: Table.Row) -> String? {
    func cell(_ column: Column?) -> String? {
      row[column].flatMap { $0.isPlaceholder ? nil : $0.withoutSpreadsheetDress }
    }
    guard let building = cell(building) else { return cell(unit) }
    let hasItsWord = StreetWords.partsOfPremises[building.plainWords.first ?? ""] != nil
    return (hasItsWord ? "" : "Bldg ") + building + (cell(unit).map { " Unit " + $0 } ?? "")
  }
}
