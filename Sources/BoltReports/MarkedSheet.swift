import BoltCore
import BoltModel
import BoltPictures
import BoltRenderer

/// A whole sheet with marks on it, and their legend below.
package enum MarkedSheet {
  private static let mostPixels = 5000.0
  private static let legendColumns = 4
  /// In points: how far a house number reaches from its middle.
  private static let numberReach = 8.0

  /// `marks` are as seen on this sheet, and `unplaced` are those that were put on an earlier one of its name.
  package static func png(of sheet: Sheet, marks: [PlacedMark], unplaced: [PlacedMark], dpi: Double, cropper: Cropper)
    throws
    -> [UInt8]
  {
    guard let page = sheet.firstPage?.bounds, sheet.facts.isWhole else {
      throw BoltError(sheet.file, sheet.facts.fault ?? "it is blank", "Export it again.")
    }
    let pixels = min(mostPixels, max(page.width, page.height) * dpi / 72)
    let crop = try cropper.crop(Crop.Request(sheet: sheet.name, page: 1, rect: page, pixels: pixels))
    let shown = marks.filter { $0.spots[0].page == 1 && $0.spots[0].point != nil }
    let entries =
      Dictionary(grouping: shown, by: legendName).sorted { $0.key < $1.key }
      + Dictionary(grouping: unplaced) { "\($0.kind.name), UNPLACED" }.sorted { $0.key < $1.key }
    // Sizes are for a page 800 points wide, and grow with it.
    let unit = page.width / 800
    let entrySize = Point(185, 22)
    let legendRows = (entries.count + legendColumns - 1) / legendColumns
    let height = page.height + (Double(legendRows) * entrySize.y + 14) * unit
    let canvas = Canvas(on: Bitmap(width: crop.bitmap.width, height: (height * crop.scale).whole), scale: crop.scale)
    canvas.picture(crop.bitmap, in: crop.rect)
    let radius = 6 * unit
    for placed in shown {
      let aboveNumber = Point(0, placed.mark.place.address == nil ? 0 : -numberReach - radius)
      canvas.badge(placed, at: (placed.spots[0].point ?? Point()) + aboveNumber, radius: radius)
    }
    for (index, (name, members)) in entries.enumerated() {
      let (row, column) = index.quotientAndRemainder(dividingBy: legendColumns)
      let center =
        Point(0, page.height) + Point(44 + Double(column) * entrySize.x, 10 + Double(row) * entrySize.y) * unit
      canvas.badge(members[0], at: center, radius: 7 * unit)
      canvas.text("\(name) (\(members.count))", at: center + Point(12, 3.5) * unit, size: 10 * unit)
    }
    return try canvas.finish()
  }

  private static func legendName(of placed: PlacedMark) -> String {
    let state = placed.isAvailable ? placed.readings.first?.band.name : placed.mark.status ?? "expired"
    return placed.kind.name + (state.map { ", " + $0 } ?? "")
  }
}
