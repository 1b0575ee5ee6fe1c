/// Sorts colors into cubes of 4 × 4 × 4 shades, which are few enough for a table.
enum ColorCube {
  static let count = 64 * 64 * 64

  /// The top six bits of red, green and blue, side by side.
  @inline(__always) static func index(of pixel: UInt32) -> Int {
    let red: UInt32 = (pixel & 0xFC_0000) >> 6
    let green: UInt32 = (pixel & 0x00_FC00) >> 4
    let blue: UInt32 = (pixel & 0x00_00FC) >> 2
    return Int(red | green | blue)
  }
}
