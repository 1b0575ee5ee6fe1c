import CCairo

/// Strokes small, intricate paths with a round pen, as the halos of labels are. Cairo would outline every join, and take
/// several times as long. The paint and the clip are still Cairo's to apply.
package final class HaloPen {
  private var segments: [StrokeMask.Segment] = []
  private var mask = StrokeMask()

  /// In pixels.
  private static let widths = 1.0...12.0
  private static let fewestSegments = 8
  /// Where it would measure more pixels than this for each segment, Cairo is faster.
  private static let mostPixelsOfSegment: Float = 700
  private static let longestSide: Float = 1024

  package init() {}

  /// Does what `cairo_stroke` does. False if the stroke is of another sort, which leaves the context as it was.
  package func stroke(_ context: OpaquePointer?) -> Bool {
    var matrix = cairo_matrix_t()
    cairo_get_matrix(context, &matrix)
    guard let width = Self.widthOfRoundPen(in: context, matrix: matrix), Self.widths.contains(width) else {
      return false
    }
    cairo_identity_matrix(context)
    defer { cairo_set_matrix(context, &matrix) }
    let reach = Float(width + 1) / 2
    guard let corner = readPath(of: context), let box = box(reach: reach) else { return false }
    for index in segments.indices {
      segments[index].from -= box.low
      segments[index].to -= box.low
    }
    mask.draw(segments, reach: reach, width: box.width, height: box.height)
    paint(width: box.width, height: box.height, at: corner + SIMD2(box.low), in: context)
    cairo_new_path(context)
    return true
  }

  /// In pixels. Nil unless the pen is a circle that draws solid lines with round joins.
  private static func widthOfRoundPen(in context: OpaquePointer?, matrix: cairo_matrix_t) -> Double? {
    guard cairo_get_line_join(context) == CAIRO_LINE_JOIN_ROUND, cairo_get_dash_count(context) == 0 else { return nil }
    let across = (matrix.xx * matrix.xx + matrix.yx * matrix.yx).squareRoot()
    let down = (matrix.xy * matrix.xy + matrix.yy * matrix.yy).squareRoot()
    let skew = matrix.xx * matrix.xy + matrix.yx * matrix.yy
    let isCircle = abs(across - down) < 0.01 * across && abs(skew) < 0.01 * across * down
    return isCircle ? cairo_get_line_width(context) * across : nil
  }

  /// Returns the pixel from which the segments are measured. Nil if the path has an end that is not round.
  private func readPath(of context: OpaquePointer?) -> SIMD2<Double>? {
    guard let path = cairo_copy_path_flat(context) else { return nil }
    defer { cairo_path_destroy(path) }
    let data = UnsafeBufferPointer(start: path.pointee.data, count: Int(path.pointee.num_data))
    guard data.count > Self.fewestSegments else { return nil }
    let corner = SIMD2(data[1].point.x, data[1].point.y).rounded(.down)
    func point(after index: Int) -> SIMD2<Float> {
      SIMD2(SIMD2(data[index + 1].point.x, data[index + 1].point.y) - corner)
    }
    let hasRoundCaps = cairo_get_line_cap(context) == CAIRO_LINE_CAP_ROUND
    var (start, current, isOpen, index) = (point(after: 0), point(after: 0), false, 0)
    segments.removeAll(keepingCapacity: true)
    while index < data.count {
      let header = data[index].header
      let next = header.type == CAIRO_PATH_CLOSE_PATH ? start : point(after: index)
      if header.type == CAIRO_PATH_MOVE_TO {
        guard !isOpen || hasRoundCaps else { return nil }
        start = next
      } else if next != current || hasRoundCaps {
        segments.append(StrokeMask.Segment(from: current, to: next))
      }
      (current, isOpen) = (next, header.type == CAIRO_PATH_LINE_TO)
      index += Int(header.length)
    }
    return !isOpen || hasRoundCaps ? corner : nil
  }

  /// The whole pixels around the segments. Nil if those are too few, or too far apart.
  private func box(reach: Float) -> (low: SIMD2<Float>, width: Int, height: Int)? {
    guard segments.count >= Self.fewestSegments else { return nil }
    var all = StrokeMask.Segment(from: segments[0].low, to: segments[0].high)
    var pixels: Float = 0
    for segment in segments {
      let (low, high) = (segment.low, segment.high)
      all = StrokeMask.Segment(
        from: SIMD2(min(all.from.x, low.x), min(all.from.y, low.y)),
        to: SIMD2(max(all.to.x, high.x), max(all.to.y, high.y)))
      pixels += (high.x - low.x + 2 * reach) * (high.y - low.y + 2 * reach)
    }
    let low = (all.low - reach).rounded(.down)
    let size = all.high + reach + 1 - low
    guard size.max() < Self.longestSide, pixels + size.x * size.y < Self.mostPixelsOfSegment * Float(segments.count)
    else { return nil }
    let groups = Int(size.x) / StrokeMask.columnsAtOnce + 1
    return (low, groups * StrokeMask.columnsAtOnce, Int(size.y))
  }

  private func paint(width: Int, height: Int, at corner: SIMD2<Double>, in context: OpaquePointer?) {
    mask.coverage.withUnsafeMutableBufferPointer { coverage in
      let surface = cairo_image_surface_create_for_data(
        coverage.baseAddress, CAIRO_FORMAT_A8, Int32(width), Int32(height), Int32(width))
      cairo_mask_surface(context, surface, corner.x, corner.y)
      // Whatever still refers to it takes a copy.
      cairo_surface_finish(surface)
      cairo_surface_destroy(surface)
    }
  }
}
