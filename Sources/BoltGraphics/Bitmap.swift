import BoltBase

/// Opaque pixels as Cairo lays them out: one native word, 0xXXRRGGBB, for each.
package final class Bitmap: Packable {
  package private(set) var width: Int, height: Int
  package private(set) var pixels: UnsafeMutablePointer<UInt32>

  static let bytesPerPixel = MemoryLayout<UInt32>.size

  /// All white.
  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
    // The spare word lets the packer read one pixel past the end.
    let words = width * height + 1
    pixels = .allocate(capacity: words)
    UnsafeMutableRawPointer(pixels).initializeMemory(as: UInt8.self, repeating: 0xFF, count: words * Self.bytesPerPixel)
  }

  package convenience init() { self.init(width: 0, height: 0) }

  deinit { pixels.deallocate() }

  /// 0xRRGGBB.
  package subscript(x: Int, y: Int) -> UInt32 { pixels[y * width + x].pixelColor }

  /// Row by row. They last as long as the bitmap.
  package var colors: UnsafeBufferPointer<UInt32> { UnsafeBufferPointer(start: pixels, count: width * height) }

  package func exchange(with wire: inout Wire) {
    var words = Array(UnsafeBufferPointer(start: pixels, count: width * height + 1))
    wire.pass(&width, &height)
    wire.pass(plain: &words)
    wire.require(words.count == width * height + 1)
    guard wire.isReading else { return }
    pixels.deallocate()
    pixels = .allocate(capacity: words.count)
    pixels.initialize(from: words, count: words.count)
  }

}

/// A block of whole pixels.
package struct PixelBox: Sendable, Equatable, Packable {
  package var x = 0, y = 0, width = 0, height = 0

  /// An edge that passes a pixel's by less than this does so only through rounding.
  private static let roundingError = 0.001
  /// 72 MB.
  private static let mostPixelsInBand = 18_000_000
  /// Cairo refuses a surface taller than 32,767 pixels.
  private static let tallestBand = 30_000

  package init() {}
  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  /// The one rounding from points to pixels: outward, but not for an error in the last decimal.
  package init(_ rect: Rect, scale: Double) {
    func edge(before position: Double) -> Int { (position * scale + Self.roundingError).rounded(.down).whole }
    func edge(after position: Double) -> Int { (position * scale - Self.roundingError).rounded(.up).whole }
    x = edge(before: rect.x0)
    y = edge(before: rect.y0)
    width = max(1, edge(after: rect.x1) - x)
    height = max(1, edge(after: rect.y1) - y)
  }

  package var megapixels: Double { Double(width) * Double(height) / 1e6 }

  /// Strips of about equal height, in multiples of `rows`. Each strip parses the page again, so fewer
  /// are faster. They depend on the size alone, so that any number of workers gives the same bytes.
  package func bands(rows: Int = 1) -> [PixelBox] {
    let mostRows = min(Self.tallestBand, Self.mostPixelsInBand / width)
    // A group is `rows` rows.
    let mostGroups = max(1, mostRows / rows)
    let groups = height.divided(roundingUpBy: rows)
    let bandCount = groups.divided(roundingUpBy: mostGroups)
    let bandHeight = groups.divided(roundingUpBy: bandCount) * rows
    return stride(from: 0, to: height, by: bandHeight).map { top in
      PixelBox(x: x, y: y + top, width: width, height: min(bandHeight, height - top))
    }
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&x, &y, &width, &height) }
}

extension Int {
  fileprivate func divided(roundingUpBy divisor: Int) -> Int { (self + divisor - 1) / divisor }
}
