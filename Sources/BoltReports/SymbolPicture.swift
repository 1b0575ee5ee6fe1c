import BoltCore
import BoltMarks
import BoltPictures
import BoltRenderer

/// A picture of each symbol, with its id and its count.
package enum SymbolPicture {
  private static let mostSymbols = 120, mostColumns = 6
  /// In pixels.
  private static let tileWidth = 180, tileHeight = 220, side = 160.0

  package static func png(of symbols: [MapSymbol], cropper: Cropper) throws -> [UInt8] {
    let shown = symbols.prefix(mostSymbols)
    let columns = min(mostColumns, max(1, shown.count))
    let rows = max(1, (shown.count + columns - 1) / columns)
    let canvas = Canvas(on: Bitmap(width: columns * tileWidth, height: rows * tileHeight), scale: 1)
    let requests = shown.map { symbol in
      let sample = symbol.places[symbol.places.count / 2]
      let rect = sample.item.grown(by: sample.item.width / 2)
      return Crop.Request(sheet: sample.page.sheet, page: sample.page.number, rect: rect, pixels: side)
    }
    for (index, (symbol, crop)) in zip(shown, try cropper.crops(requests)).enumerated() {
      let (row, column) = index.quotientAndRemainder(dividingBy: columns)
      let box = Rect(
        around: Point(Double(column * tileWidth + tileWidth / 2), Double(row * tileHeight + tileWidth / 2)), side: side)
      if let crop = try? crop.get() { canvas.picture(crop.bitmap, in: box) }
      canvas.polygon(box.corners, stroke: 0x999999)
      let baseline = box.y1 + 24
      canvas.text(symbol.id, at: Point(box.x0, baseline), size: 18, bold: true)
      canvas.text("× \(symbol.places.count)", at: Point(box.x1, baseline), size: 16, alignment: 1)
    }
    return try canvas.finish()
  }
}
