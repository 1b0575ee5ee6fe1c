/// The channels of a color that is written 0xRRGGBB, each from 0 to 255.
struct RGB {
  let red: Int, green: Int, blue: Int

  @inline(__always) init(_ color: Int) {
    red = (color >> 16) & 0xFF
    green = (color >> 8) & 0xFF
    blue = color & 0xFF
  }

  var bytes: [UInt8] { [UInt8(red), UInt8(green), UInt8(blue)] }

  @inline(__always) func squaredDistance(to other: RGB) -> Int {
    let reds = red - other.red
    let greens = green - other.green
    let blues = blue - other.blue
    return reds * reds + greens * greens + blues * blues
  }
}

extension UInt32 {
  /// A pixel's color, 0xRRGGBB. Cairo leaves anything in the top byte.
  @inline(__always) var pixelColor: UInt32 { self & 0xFF_FFFF }
}
