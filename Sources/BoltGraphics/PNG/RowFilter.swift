/// How a row of a PNG is stored, by PNG's own numbers. Flat color compresses best as it is, and imagery as its
/// difference from the row above. Grain is best predicted from three neighbors, by Paeth's rule.
enum RowFilter: UInt8 {
  case plain = 0
  case up = 2
  case paeth = 4

  /// How many bytes past a row's end `write` may touch.
  static let overrun = 8
  /// Pixels between the spots at which a row is judged.
  private static let sampleSpacing = 29
  /// A row is imagery if more than one in this many of its pixels are varied.
  private static let pixelsPerVaried = 4
  // Of two pixels, in a bitmap and in a PNG.
  private static let pairLength = 8
  private static let packedPairLength = 6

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
      pack(pixels, count: count, into: row + 1)
    }
  }

  /// Writes three bytes a pixel, and may touch `overrun` more.
  static func pack(_ pixels: UnsafePointer<UInt32>, count: Int, into target: UnsafeMutablePointer<UInt8>) {
    pack(count, into: UnsafeMutableRawPointer(target)) { unsafeBitCast(pair(at: $0, in: pixels), to: UInt64.self) }
  }

  /// Writes a row of grain, from its packed bytes and those of the row above.
  static func writeGrain(
    _ own: UnsafePointer<UInt8>, above: UnsafePointer<UInt8>, length: Int, into row: UnsafeMutablePointer<UInt8>
  ) {
    let (target, pixel) = (row + 1, 3)
    row[0] = paeth.rawValue
    for index in 0..<pixel { target[index] = own[index] &- above[index] }
    for index in pixel..<length {
      target[index] =
        own[index] &- prediction(left: own[index &- pixel], above: above[index], corner: above[index &- pixel])
    }
  }

  /// The one that is nearest to left + above − corner. No step leaves a byte's range, so sixteen are worked out at once.
  @inline(__always) static func prediction(left: UInt8, above: UInt8, corner: UInt8) -> UInt8 {
    func excess(of a: UInt8, over b: UInt8) -> UInt8 { max(a, b) &- b }
    let (low, high) = (min(left, above), max(left, above))
    let (overLow, underHigh) = (excess(of: corner, over: low), excess(of: high, over: corner))
    let lowOrCorner = underHigh <= excess(of: overLow, over: underHigh) ? low : corner
    return overLow <= excess(of: underHigh, over: overLow) ? high : lowOrCorner
  }

  /// In imagery, three pixels a little apart seldom share a color. In line work, two of them are mostly the ground's.
  private static func isImagery(_ pixels: UnsafePointer<UInt32>, count: Int) -> Bool {
    // More than a pixel of coarse imagery covers.
    let step = 8
    var varied = 0
    for index in stride(from: 2 * step, to: count, by: sampleSpacing) {
      let first = pixels[index - 2 * step].pixelColor
      let second = pixels[index - step].pixelColor
      let third = pixels[index].pixelColor
      if first != second, second != third, first != third { varied += 1 }
    }
    return varied * sampleSpacing > count / pixelsPerVaried
  }

  @inline(__always) private static func pair(at index: Int, in pixels: UnsafePointer<UInt32>) -> SIMD8<UInt8> {
    UnsafeRawPointer(pixels).loadUnaligned(fromByteOffset: index &* pairLength, as: SIMD8<UInt8>.self)
  }

  /// Two pixels at a time. Each store runs two bytes over, into what the next one writes.
  @inline(__always) private static func pack(_ count: Int, into target: UnsafeMutableRawPointer, pair: (Int) -> UInt64)
  {
    for index in 0..<(count + 1) / 2 {
      // From its lowest byte up, a pair is B G R X b g r x. Reversed, it is x r g b X R G B.
      let reversed = pair(index).byteSwapped
      let first = reversed >> 40
      let second = (reversed >> 8) & 0xFF_FFFF
      let packed = first | (second << 24)
      target.storeBytes(of: packed, toByteOffset: index &* packedPairLength, as: UInt64.self)
    }
  }
}
