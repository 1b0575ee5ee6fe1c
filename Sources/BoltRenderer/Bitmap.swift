import BoltCore
import BoltSystem

/// Opaque pixels as Cairo lays them out: one native word, 0xXXRRGGBB, for each.
package final class Bitmap {
  package let width: Int, height: Int
  let pixels: UnsafeMutablePointer<UInt32>

  /// All white.
  package init(width: Int, height: Int) {
    (self.width, self.height) = (width, height)
    // The spare word lets the packer read one pixel past the end.
    pixels = .allocate(capacity: width * height + 1)
    UnsafeMutableRawPointer(pixels).initializeMemory(as: UInt8.self, repeating: 255, count: (width * height + 1) * 4)
  }

  package convenience init(_ parcel: Parcel) {
    self.init(width: parcel.width, height: parcel.height)
    UnsafeMutableRawPointer(pixels).copyMemory(
      from: parcel.bytes, byteCount: min(parcel.bytes.count, width * height * 4))
  }

  deinit { pixels.deallocate() }

  /// 0xRRGGBB.
  package subscript(x: Int, y: Int) -> UInt32 { pixels[y * width + x] & 0xFF_FFFF }

  /// A bitmap on its way back from a worker.
  package struct Parcel: Codable {
    fileprivate var width = 0, height = 0
    @Blob fileprivate var bytes: [UInt8] = []

    package init(_ bitmap: Bitmap) {
      (width, height) = (bitmap.width, bitmap.height)
      bytes = Array(UnsafeRawBufferPointer(start: bitmap.pixels, count: width * height * 4))
    }
  }
}

/// A block of whole pixels.
package struct PixelBox: Sendable, Equatable, Codable {
  package var x = 0, y = 0, width = 0, height = 0

  package init() {}
  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    (self.x, self.y, self.width, self.height) = (x, y, width, height)
  }

  /// The one rounding from points to pixels: outward, but not for an error in the last decimal.
  package init(_ rect: Rect, scale: Double) {
    (x, y) = ((rect.x0 * scale + 0.001).rounded(.down).whole, (rect.y0 * scale + 0.001).rounded(.down).whole)
    width = max(1, (rect.x1 * scale - 0.001).rounded(.up).whole - x)
    height = max(1, (rect.y1 * scale - 0.001).rounded(.up).whole - y)
  }

  package var megapixels: Double { Double(width) * Double(height) / 1e6 }

  /// Strips of at most 16 megapixels (64 MB), in multiples of `rows`. Each strip parses the page again, so fewer
  /// are faster. They depend on the size alone, so that any number of workers gives the same bytes.
  package func bands(rows: Int = 1) -> [PixelBox] {
    let tallest = max(1, min(30_000, 16_000_000 / width) / rows)
    let units = (height + rows - 1) / rows
    let count = (units + tallest - 1) / tallest
    let each = (units + count - 1) / count * rows
    return stride(from: 0, to: height, by: each).map {
      PixelBox(x: x, y: y + $0, width: width, height: min(each, height - $0))
    }
  }
}
