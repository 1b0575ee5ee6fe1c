import BoltCore
import BoltJobs
import BoltRenderer

/// Draws a page of two editions, and finds where the pictures differ.
package struct CompareJob: Job {
  var old: SourceFile, new: SourceFile, page = 1

  private static let block = 8

  package func perform() throws -> [Rect] {
    let pictures = try [old, new].map { file in
      try OpenPage.with(file, page: page, scale: { min(2, (12e6 / $0.area).squareRoot()) }) {
        (
          bitmap: $0.draw(PixelBox($0.bounds, scale: $0.scale), scale: $0.scale), bounds: $0.bounds,
          scale: $0.scale
        )
      }
    }
    let (before, after) = (pictures[0].bitmap, pictures[1].bitmap)
    let unit = 1 / pictures[1].scale
    guard before.width == after.width, before.height == after.height else { return [pictures[1].bounds] }
    var regions: [Rect] = []
    for top in stride(from: 0, to: after.height, by: Self.block) {
      for left in stride(from: 0, to: after.width, by: Self.block) {
        guard let pixels = Self.difference(before, after, left: left, top: top) else { continue }
        var region = Rect(pixels.x0 * unit, pixels.y0 * unit, (pixels.x1 + 1) * unit, (pixels.y1 + 1) * unit)
        while let near = regions.firstIndex(where: { $0.grown(by: 6).touches(region) }) {
          region = region.union(regions.remove(at: near))
        }
        regions.append(region)
      }
    }
    return regions
  }

  /// A few pixels that differ much, or many that differ a little. An edge that shifts by a hair gives neither.
  private static func difference(_ a: Bitmap, _ b: Bitmap, left: Int, top: Int) -> Rect? {
    var strong = 0
    var weak = 0
    var box: Rect?
    for y in top..<min(top + block, a.height) {
      for x in left..<min(left + block, a.width) where a[x, y] != b[x, y] {
        let (p, q) = (Int(a[x, y]), Int(b[x, y]))
        let distance = [0, 8, 16].map { abs(p >> $0 & 255 - q >> $0 & 255) }.max() ?? 0
        guard distance > 5 else { continue }
        if distance > 70 { strong += 1 }
        weak += 1
        let pixel = Rect(enclosing: [Point(Double(x), Double(y))])
        box = box?.union(pixel) ?? pixel
      }
    }
    return strong >= 2 || weak >= 28 ? box : nil
  }
}
