import BoltCore
import BoltModel
import BoltRenderer
import BoltSystem

/// One marker of a symbol font, and everywhere the maps draw it.
package struct MapSymbol {
  package let name: String
  package let places: [(sheet: Sheet, page: Int, rect: Rect)]

  package var id: String { String(SHA256.hex(of: name).prefix(6)) }
}

extension Binder {
  /// The commonest first.
  package func symbols() throws -> [MapSymbol] {
    let atlas = try atlas()
    var found: [String: [(sheet: Sheet, page: Int, rect: Rect)]] = [:]
    for index in atlas.readingOrder where index != atlas.overview || atlas.sheets.count == 1 {
      let sheet = atlas.sheets[index]
      for page in sheet.facts.pages.indices.map({ $0 + 1 }) {
        for symbol in try content(of: sheet, page: page).symbols {
          found[symbol.name, default: []].append((sheet, page, symbol.rect))
        }
      }
    }
    return found.map { MapSymbol(name: $0, places: $1) }.sorted {
      ($1.places.count, $0.name) < ($0.places.count, $1.name)
    }
  }

  /// A PNG with a picture of each symbol, its id and its count.
  package func picture(of symbols: [MapSymbol]) throws -> [UInt8] {
    let shown = symbols.prefix(120)
    let columns = min(6, max(1, shown.count))
    let (width, height) = (180, 220)
    let canvas = Canvas(
      on: Bitmap(width: columns * width, height: max(1, (shown.count + columns - 1) / columns) * height), scale: 1)
    let requests = shown.map { $0.places[$0.places.count / 2] }.map {
      Crop.Request(sheet: $0.sheet.name, page: $0.page, rect: $0.rect.grown(by: $0.rect.width / 2), pixels: 160)
    }
    for (index, (symbol, crop)) in zip(shown, try crops(requests)).enumerated() {
      let box = Rect(
        around: Point(Double(index % columns * width) + 90, Double(index / columns * height) + 90), width: 160,
        height: 160)
      if let crop = try? crop.get() { canvas.picture(crop.bitmap, in: box) }
      canvas.polygon(box.corners, stroke: 0x999999)
      canvas.text(symbol.id, at: Point(box.x0, box.y1 + 24), size: 18, bold: true)
      canvas.text("× \(symbol.places.count)", at: Point(box.x1, box.y1 + 24), size: 16, alignment: 1)
    }
    return try canvas.finish()
  }
}
