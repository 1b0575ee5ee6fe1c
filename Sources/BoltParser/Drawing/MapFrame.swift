import BoltCore
import BoltModel

/// Where on a page the map is. QGIS georeferences the whole page, so the drawing has to tell.
struct MapFrame {
  let box: Rect
  let insets: [Rect]

  init(_ recording: PageRecording, viewports: Viewports, page: Rect) {
    func isFrameSized(_ box: Rect) -> Bool { box.area < 0.96 * page.area && box.area > 0.08 * page.area }
    var drawn: [Rect: Int] = [:]
    for (clip, count) in (recording.shapes.map(\.clip) + recording.glyphs.map(\.clip)).tally {
      let box = recording.clips[clip].box
      drawn[
        Rect(
          box.x0.rounded(places: 2), box.y0.rounded(places: 2), box.x1.rounded(places: 2), box.y1.rounded(places: 2)),
        default: 0] += count
    }
    let total = drawn.values.reduce(0, +)
    // A small box must hold much of the drawing to be the map; a large one may hold only a lake.
    let clipped = drawn.filter { isFrameSized($0.key) && ($0.key.area > 0.4 * page.area || $0.value * 10 >= total * 3) }
      .sorted { ($0.key.x0, $0.key.y0, $0.key.x1, $0.key.y1) < ($1.key.x0, $1.key.y0, $1.key.x1, $1.key.y1) }
      .least { -Double($0.value).squareRoot() * $0.key.area }?.key
    let neatline = recording.shapes.filter {
      $0.paint == .stroke && $0.isRectangle && isFrameSized($0.box) && $0.box.area > 0.4 * page.area
    }
    .least { -$0.box.area }?.box
    let declared = viewports.main?.box.intersection(page).flatMap { isFrameSized($0) ? $0 : nil }
    let loose = recording.glyphs.filter { $0.isVisible && !isFrameSized(recording.clips[$0.clip].box) }
    // A shape that a map clips its hatching to is no frame: most of the page's lettering lies outside it.
    let plausible = clipped.flatMap { box in
      let inside = recording.glyphs.count { box.contains($0.center) }
      let outside = loose.filter { !box.contains($0.center) }
      let surrounds = outside.count {
        neatline?.contains($0.center) ?? (page.depth(of: $0.center) > 0.12 * min(page.width, page.height))
      }
      return box.area < 0.6 * page.area && surrounds > max(400, inside) ? nil : box
    }
    let frame = declared ?? plausible ?? neatline ?? page
    box = frame
    insets = viewports.insets.filter { $0.likeness(to: frame) < 0.8 }
  }

  func zone(of point: Point) -> Label.Zone {
    insets.contains { $0.contains(point) } ? .inset : box.contains(point) ? .map : .margin
  }

  /// Whether a shape is part of the map rather than of the margin or the paper behind both.
  func holds(_ shape: Rect) -> Bool {
    shape.touches(box.grown(by: -min(1, box.width / 4))) && shape.intersection(box.grown(by: 3)) != box.grown(by: 3)
  }
}
