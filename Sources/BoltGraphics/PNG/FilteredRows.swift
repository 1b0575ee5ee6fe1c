/// Some rows of a bitmap, as a PNG holds them before compression. The room for them is used again and again.
final class FilteredRows {
  /// A row starts with the number of its filter.
  let rowLength: Int
  /// How many fit.
  let mostRows: Int
  private let bitmap: Bitmap
  private let box: PixelBox
  private let matcher: PaletteMatcher?
  private let room: UnsafeMutablePointer<UInt8>
  /// For grain, which is filtered after it is packed.
  private var packed: (own: UnsafeMutablePointer<UInt8>, above: UnsafeMutablePointer<UInt8>)

  /// In bytes.
  private static let usualLength = 256 * 1024

  init(of bitmap: Bitmap, box: PixelBox, palette: Palette?) {
    (self.bitmap, self.box) = (bitmap, box)
    matcher = palette.map(PaletteMatcher.init)
    rowLength = 1 + box.width * (palette == nil ? 3 : 1)
    mostRows = max(1, Self.usualLength / rowLength)
    room = .allocate(capacity: mostRows * rowLength + RowFilter.overrun)
    packed = (.allocate(capacity: rowLength + RowFilter.overrun), .allocate(capacity: rowLength + RowFilter.overrun))
  }

  deinit {
    room.deallocate()
    packed.own.deallocate()
    packed.above.deallocate()
  }

  /// `rows` count from the top of the box. The bytes last until the next call.
  func filter(_ rows: Range<Int>, asGrain: Bool = false) -> UnsafeMutableBufferPointer<UInt8> {
    for row in rows {
      let source = bitmap.pixels + (box.y + row) * bitmap.width + box.x
      let above = row > 0 ? source - bitmap.width : nil
      let target = room + (row - rows.lowerBound) * rowLength
      if let matcher {
        target[0] = RowFilter.plain.rawValue
        matcher.index(source, count: box.width, into: target + 1)
      } else if asGrain, let above {
        if row == max(1, rows.lowerBound) { RowFilter.pack(above, count: box.width, into: packed.above) }
        RowFilter.pack(source, count: box.width, into: packed.own)
        RowFilter.writeGrain(packed.own, above: packed.above, length: rowLength - 1, into: target)
        packed = (own: packed.above, above: packed.own)
      } else {
        RowFilter.write(source, above: above, count: box.width, into: target)
      }
    }
    return UnsafeMutableBufferPointer(start: room, count: rows.count * rowLength)
  }
}
