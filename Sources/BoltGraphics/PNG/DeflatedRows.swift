import BoltBase

/// Rows of a PNG, compressed so that they can be joined to rows compressed elsewhere.
package struct DeflatedRows: Packable {
  var bytes: [UInt8] = []
  /// The Adler-32 sum of the rows before compression.
  var checksum = Adler32.ofNothing
  /// Their length before compression.
  var length = 0

  // ISA-L's, from 0 to 3.
  private static let levelForColors: UInt32 = 1
  private static let levelForPalette: UInt32 = 2
  /// Rows that ISA-L leaves this share of may be grain. One batch in so many is tried as such.
  private static let leastShareOfGrain = 0.15, batchesBetweenTrials = 8
  /// Grain goes on for as long as its batches stay about the size of the first.
  private static let usualSizes = 0.75...1.15

  package init() {}

  package init(_ bitmap: Bitmap, box: PixelBox? = nil, palette: Palette? = nil) {
    let box = box ?? PixelBox(width: bitmap.width, height: bitmap.height)
    let rows = FilteredRows(of: bitmap, box: box, palette: palette)
    var batches = stride(from: 0, to: box.height, by: rows.mostRows).map { $0..<min($0 + rows.mostRows, box.height) }[
      ...]
    let deflater = Deflater(level: palette == nil ? Self.levelForColors : Self.levelForPalette)
    while !batches.isEmpty {
      // The first batches are few, in case it is all grain.
      let run = batches.prefix(length == 0 ? 1 : Self.batchesBetweenTrials)
      batches = batches[run.endIndex...]
      let before = (packed: bytes.count, plain: length)
      for batch in run {
        let filtered = rows.filter(batch)
        count(filtered)
        deflater.compress(filtered, isLast: batch == run.last, to: &bytes)
      }
      let share = Double(bytes.count - before.packed) / Double(length - before.plain)
      if palette == nil, share > Self.leastShareOfGrain { takeGrain(from: &batches, of: rows, ifBelow: share) }
    }
  }

  /// Takes batches for as long as they are grain. `share` is how much ISA-L has left of the ones before.
  private mutating func takeGrain(
    from batches: inout ArraySlice<Range<Int>>, of rows: FilteredRows, ifBelow share: Double
  ) {
    var first: (code: HuffmanCode, share: Double)?
    while let batch = batches.first {
      let filtered = rows.filter(batch, asGrain: true)
      let code = first?.code ?? HuffmanCode(fitting: UnsafeBufferPointer(filtered))
      let block = code.compress(UnsafeBufferPointer(filtered))
      let own = Double(block.count) / Double(filtered.count)
      guard own < share, Self.usualSizes.contains(own / (first?.share ?? own)) else { return }
      if first == nil { bytes.reserveCapacity(bytes.count + block.count * (batches.count + batches.count / 8)) }
      first = first ?? (code, own)
      count(filtered)
      bytes += block
      batches.removeFirst()
    }
  }

  private mutating func count(_ filtered: UnsafeMutableBufferPointer<UInt8>) {
    if let start = filtered.baseAddress {
      checksum = Adler32.sum(checksum, continuedWith: start, count: filtered.count)
    }
    length += filtered.count
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(plain: &bytes)
    wire.pass(&checksum, &length)
  }
}
