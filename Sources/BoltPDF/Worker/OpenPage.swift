import BoltBase
import BoltGraphics
import BoltJobs
import BoltSystem

/// A page ready to be drawn, in a worker.
package struct OpenPage {
  let bounds: Rect
  /// Pixels a point.
  let scale: Double
  /// Of its whole file.
  let pageCount: Int
  private let rasterizer: Rasterizer
  private let foundDamage: [String]

  /// How far a halo's edge may move, in pixels.
  private static let haloTolerance = 0.3
  nonisolated(unsafe) private static var last: (file: SourceFile, number: Int, page: OpenPage)?

  /// Why part of it is missing. Some damage shows only once the page is drawn.
  var damage: [String] { foundDamage.isEmpty ? rasterizer.damage : foundDamage }

  package var size: PixelBox { PixelBox(bounds, scale: scale) }

  func draw(_ box: PixelBox, scale other: Double? = nil) -> Bitmap {
    rasterizer.draw(box, scale: other ?? scale)
  }

  package static func with<Result>(_ file: SourceFile, page: Int, scale: Double, _ body: (OpenPage) throws -> Result)
    throws -> Result
  {
    try with(file, page: page, scale: { _ in scale }, body)
  }

  /// `scale` is given the page's bounds.
  package static func with<Result>(
    _ file: SourceFile, page number: Int, scale: (Rect) -> Double, _ body: (OpenPage) throws -> Result
  ) throws -> Result {
    try file.withDocument { document in
      guard (1...document.pageCount).contains(number) else { throw FileError("it has no page \(number)", "") }
      let scale = scale(document.bounds(ofPage: number))
      if let last, last.file == file, last.number == number, last.page.scale == scale { return try body(last.page) }
      // Let go first, so that two pages are never in memory at once.
      last = nil
      let drawable = try DrawablePage(document, page: number, tolerance: haloTolerance / scale, forPixels: true)
      let page = OpenPage(
        bounds: drawable.bounds, scale: scale, pageCount: document.pageCount,
        rasterizer: try Rasterizer(pdf: drawable.bytes, unit: drawable.scale), foundDamage: drawable.damage)
      last = (file, number, page)
      return try body(page)
    }
  }
}
