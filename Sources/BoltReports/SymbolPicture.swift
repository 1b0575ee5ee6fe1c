import BoltBase
import BoltGraphics
import BoltStore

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
    let crops = try cropper.crops(shown.map(sample))
    for (index, symbol) in shown.enumerated() {
      let (row, column) = index.quotientAndRemainder(dividingBy: columns)
      // The picture sits in the square at the top of its tile, above the caption.
      let center = Point(Double(column * tileWidth + tileWidth / 2), Double(row * tileHeight + tileWidth / 2))
      let box = Rect(around: center, side: side)
      if let crop = try? crops[index].get() { canvas.picture(crop.bitmap, in: box) }
      canvas.polygon(box.corners, stroke: Ink.outline)
      let baseline = box.y1 + 24
      canvas.text(symbol.id, at: Point(box.x0, baseline), size: 18, bold: true)
      canvas.text("× \(symbol.places.count)", at: Point(box.x1, baseline), size: 16, alignment: 1)
    }
    return try canvas.finish()
  }

  /// One of its places, with some of the map around it.
  private static func sample(of symbol: MapSymbol) -> Crop.Request {
    let place = symbol.places[symbol.places.count / 2]
    let rect = place.item.grown(by: place.item.width / 2)
    return Crop.Request(sheet: place.page.sheet, page: place.page.number, rect: rect, pixels: side)
  }
}
