import BoltBase

/// Rows of a PNG, compressed so that they can be joined to rows compressed elsewhere.
package struct DeflatedRows: Packable {
  var bytes: [UInt8] = []
  /// The Adler-32 sum of the rows before compression.
  var checksum = Adler32.ofNothing
  /// Their length before compression.
  var length = 0

  /// About how many bytes are filtered before they are compressed.
  private static let batchLength = 256 * 1024
  // ISA-L's, from 0 to 3.
  private static let levelForColors: UInt32 = 1
  private static let levelForPalette: UInt32 = 2

  package init() {}

  package init(_ bitmap: Bitmap, box: PixelBox? = nil, palette: Palette? = nil) {
    let box = box ?? PixelBox(width: bitmap.width, height: bitmap.height)
    let bytesPerPixel = palette == nil ? 3 : 1
    // A row starts with the number of its filter.
    let rowLength = 1 + box.width * bytesPerPixel
    let batch = max(1, Self.batchLength / rowLength)
    let rows = UnsafeMutablePointer<UInt8>.allocate(capacity: batch * rowLength + RowFilter.overrun)
    defer { rows.deallocate() }
    let deflater = Deflater(level: palette == nil ? Self.levelForColors : Self.levelForPalette)
    let matcher = palette.map(PaletteMatcher.init)
    for top in stride(from: 0, to: box.height, by: batch) {
      let count = min(batch, box.height - top)
      for row in 0..<count {
        let source = bitmap.pixels + (box.y + top + row) * bitmap.width + box.x
        let target = rows + row * rowLength
        if let matcher {
          target[0] = RowFilter.plain.rawValue
          matcher.index(source, count: box.width, into: target + 1)
        } else {
          let above = top + row > 0 ? source - bitmap.width : nil
          RowFilter.write(source, above: above, count: box.width, into: target)
        }
      }
      checksum = Adler32.sum(checksum, continuedWith: rows, count: count * rowLength)
      deflater.compress(rows, count: count * rowLength, isLast: top + count == box.height, to: &bytes)
    }
    length = rowLength * box.height
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(plain: &bytes)
    wire.pass(&checksum, &length)
  }
}
