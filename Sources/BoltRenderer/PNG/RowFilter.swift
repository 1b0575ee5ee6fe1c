/// How a row of a PNG is stored, by PNG's own numbers. Flat color compresses best as it is, and imagery as its
/// difference from the row above.
enum RowFilter: UInt8 {
  case plain = 0
  case up = 2

  /// How many bytes past a row's end `write` may touch.
  static let overrun = 8
  /// Pixels between the spots at which a row is judged.
  private static let sampleSpacing = 29

  /// Writes the filter's number, and then three bytes a pixel. It may read one pixel past the row's end.
  static func write(
    _ pixels: UnsafePointer<UInt32>, above: UnsafePointer<UInt32>?, count: Int, into row: UnsafeMutablePointer<UInt8>
  ) {
    if let above, isImagery(pixels, count: count) {
      row[0] = up.rawValue
      pack(count, into: row + 1) { index in
        let difference = pair(at: index, in: pixels) &- pair(at: index, in: above)
        return unsafeBitCast(difference, to: UInt64.self)
      }
    } else {
      row[0] = plain.rawValue
      pack(count, into: row + 1) { unsafeBitCast(pair(at: $0, in: pixels), to: UInt64.self) }
    }
  }

  /// In imagery, much of a row differs slightly from its neighbors. In line work colors stay the same or jump.
  private static func isImagery(_ pixels: UnsafePointer<UInt32>, count: Int) -> Bool {
    let slight = 12
    var shaded = 0
    for index in stride(from: 2, to: count, by: sampleSpacing) {
      let here = pixels[index] & 0xFF_FFFF
      let before = pixels[index - 2] & 0xFF_FFFF
      let greenStep = abs(Int(here >> 8 & 0xFF) - Int(before >> 8 & 0xFF))
      if here != before, greenStep < slight { shaded += 1 }
    }
    return shaded * sampleSpacing * 4 > count
  }

  @inline(__always) private static func pair(at index: Int, in pixels: UnsafePointer<UInt32>) -> SIMD8<UInt8> {
    UnsafeRawPointer(pixels).loadUnaligned(fromByteOffset: index &* 8, as: SIMD8<UInt8>.self)
  }

  /// Two pixels at a time. Each store runs two bytes over, into what the next one writes.
  @inline(__always) private static func pack(_ count: Int, into target: UnsafeMutableRawPointer, pair: (Int) -> UInt64)
  {
    for index in 0..<(count + 1) / 2 {
      let swapped = pair(index).byteSwapped
      target.storeBytes(of: swapped >> 40 | (swapped & 0xFFFF_FF00) << 16, toByteOffset: index &* 6, as: UInt64.self)
    }
  }
}
