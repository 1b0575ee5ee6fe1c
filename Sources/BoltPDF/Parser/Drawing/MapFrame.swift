import BoltBase
import BoltJobs

/// Where on a page the map is. QGIS georeferences the whole page, so the drawing has to tell.
struct MapFrame {
  let box: Rect
  let insets: [Rect]

  /// A viewport this much like the frame is the map itself, not an inset.
  private static let sameBoxLikeness = 0.8
  /// How far, in points, a shape must reach into the frame to be on the map.
  private static let leastReach = 1.0
  /// A shape that covers the frame and this many points around it is the paper.
  private static let paperOverhang = 3.0

  init(_ recording: PageRecording, viewports: Viewports, page: Rect) {
    let frame = FrameFinder(recording: recording, page: page).frame(declared: viewports.main?.box)
    box = frame
    insets = viewports.insets.filter { $0.likeness(to: frame) < Self.sameBoxLikeness }
  }

  func zone(of point: Point) -> Label.Zone {
    if insets.contains(where: { $0.contains(point) }) { return .inset }
    return box.contains(point) ? .map : .margin
  }

  /// Whether a shape is part of the map rather than of the margin or the paper behind both.
  func holds(_ shape: Rect) -> Bool {
    let inner = box.grown(by: -min(Self.leastReach, box.width / 4))
    guard shape.touches(inner) else { return false }
    let outer = box.grown(by: Self.paperOverhang)
    let isPaper = shape.intersection(outer) == outer
    return !isPaper
  }
}
