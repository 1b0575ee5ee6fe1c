import BoltBase
import BoltGraphics
import BoltLayout
import BoltMarks
import BoltStore

/// A whole sheet with marks on it, and their legend below.
package enum MarkedSheet {
  private static let mostPixels = 5000.0
  private static let pointsPerInch = 72.0
  /// Sizes are for a page this many points wide, and grow with it.
  private static let usualWidth = 800.0
  /// In points: how far a house number reaches from its middle.
  private static let numberReach = 8.0

  /// `marks` are as seen on this sheet, and `unplaced` are those that were put on an earlier one of its name.
  package static func png(of sheet: Sheet, marks: [PlacedMark], unplaced: [PlacedMark], dpi: Double, cropper: Cropper)
    throws
    -> [UInt8]
  {
    guard let page = sheet.firstPage?.bounds, sheet.info.isWhole else {
      throw BoltError(sheet.file, sheet.info.fault ?? "it is blank", "Export it again.")
    }
    let pixels = min(mostPixels, max(page.width, page.height) * dpi / pointsPerInch)
    let crop = try cropper.crop(Crop.Request(sheet: sheet.name, page: 1, rect: page, pixels: pixels))
    let shown = marks.filter { $0.spots[0].page == 1 && $0.spots[0].point != nil }
    let legend = MarkLegend(shown: shown, unplaced: unplaced)
    let unit = page.width / usualWidth
    let height = page.height + legend.height * unit
    let canvas = Canvas(on: Bitmap(width: crop.bitmap.width, height: (height * crop.scale).whole), scale: crop.scale)
    canvas.picture(crop.bitmap, in: crop.rect)
    let radius = 6 * unit
    for placed in shown {
      let aboveNumber = Point(0, placed.mark.place.address == nil ? 0 : -numberReach - radius)
      canvas.badge(placed, at: (placed.spots[0].point ?? Point()) + aboveNumber, radius: radius)
    }
    legend.draw(on: canvas, from: Point(0, page.height), unit: unit)
    return try canvas.finish()
  }
}

/// A badge and a count for each kind of mark in each state. Its sizes are in the sheet's units.
private struct MarkLegend {
  private let entries: [(key: String, value: [PlacedMark])]

  private static let columns = 4
  private static let entrySize = Point(185, 22)
  private static let firstBadge = Point(44, 10)
  private static let badgeToText = Point(12, 3.5)
  private static let roomBelow = 14.0

  init(shown: [PlacedMark], unplaced: [PlacedMark]) {
    let byState = Dictionary(grouping: shown, by: Self.name)
    let unplacedByKind = Dictionary(grouping: unplaced) { "\($0.kind.name), UNPLACED" }
    entries = byState.sorted { $0.key < $1.key } + unplacedByKind.sorted { $0.key < $1.key }
  }

  var height: Double {
    let rows = (entries.count + Self.columns - 1) / Self.columns
    return Double(rows) * Self.entrySize.y + Self.roomBelow
  }

  func draw(on canvas: Canvas, from corner: Point, unit: Double) {
    for (index, (name, members)) in entries.enumerated() {
      let (row, column) = index.quotientAndRemainder(dividingBy: Self.columns)
      let offset = Point(Double(column) * Self.entrySize.x, Double(row) * Self.entrySize.y)
      let center = corner + (Self.firstBadge + offset) * unit
      canvas.badge(members[0], at: center, radius: 7 * unit)
      canvas.text("\(name) (\(members.count))", at: center + Self.badgeToText * unit, size: 10 * unit)
    }
  }

  private static func name(of placed: PlacedMark) -> String {
    guard placed.isAvailable else { return "\(placed.kind.name), \(placed.mark.status ?? "expired")" }
    guard let band = placed.readings.first?.band else {
      return placed.symbol == placed.kind.symbol ? placed.kind.name : placed.mark.text
    }
    return "\(placed.kind.name), \(band.name)"
  }
}
