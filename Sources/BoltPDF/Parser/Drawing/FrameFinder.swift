import BoltBase

/// Picks the box that holds a page's map from what the page declares, clips to and outlines.
struct FrameFinder {
  let recording: PageRecording
  let page: Rect

  /// Shares of the page's area.
  private enum Share {
    static let smallestFrame = 0.08
    /// Anything larger is the page itself.
    static let largestFrame = 0.96
    static let largeBox = 0.4
    /// A clip of this size is the frame whatever lies outside it.
    static let unquestionedClip = 0.6
  }

  /// How much of the drawing a small clip must hold.
  private static let leastPercentInSmallClip = 30
  /// The width of the margin of a page with no neatline, as a share of the page's shorter side.
  private static let assumedMargin = 0.12
  /// So many glyphs outside a clip say nothing against it.
  private static let mostStrayGlyphs = 400

  /// `declared` is the box of the page's main viewport. The whole page if nothing tells.
  func frame(declared: Rect?) -> Rect {
    if let declared = declared?.intersection(page), isFrameSized(declared) { return declared }
    let neatline = neatline
    if let clip = busiestClip, !liesWithinTheMap(clip, neatline: neatline) { return clip }
    return neatline ?? page
  }

  private func isFrameSized(_ box: Rect) -> Bool {
    box.area < Share.largestFrame * page.area && box.area > Share.smallestFrame * page.area
  }

  private func isLarge(_ box: Rect) -> Bool { box.area > Share.largeBox * page.area }

  /// The largest outlined rectangle that could be drawn around a map.
  private var neatline: Rect? {
    let outlines = recording.shapes.filter { $0.paint == .stroke && $0.isRectangle }.map(\.box)
    return outlines.filter { isFrameSized($0) && isLarge($0) }.least { -$0.area }
  }

  /// The clip that is largest and holds the most.
  private var busiestClip: Rect? {
    let counts = drawnByClip
    let total = counts.values.reduce(0, +)
    // A small box must hold much of the drawing to be the map; a large one may hold only a lake.
    let candidates = counts.filter { box, count in
      let holdsMuch = count * 100 >= total * Self.leastPercentInSmallClip
      return isFrameSized(box) && (isLarge(box) || holdsMuch)
    }
    // Sorted, so that a tie goes the same way in every run.
    let ordered = candidates.sorted { Self.precedes($0.key, $1.key) }
    return ordered.least { box, count in -Double(count).squareRoot() * box.area }?.key
  }

  /// How many shapes and glyphs each clip's box holds. Boxes that differ only by rounding are one.
  private var drawnByClip: [Rect: Int] {
    let clipsUsed = recording.shapes.map(\.clip) + recording.glyphs.map(\.clip)
    var counts: [Rect: Int] = [:]
    for (clip, count) in clipsUsed.tally { counts[Self.rounded(recording.clips[clip].box), default: 0] += count }
    return counts
  }

  /// A shape that a map clips its hatching to is no frame: most of the page's lettering lies outside it.
  private func liesWithinTheMap(_ clip: Rect, neatline: Rect?) -> Bool {
    guard clip.area < Share.unquestionedClip * page.area else { return false }
    let inside = recording.glyphs.count { clip.contains($0.center) }
    let unframed = recording.glyphs.filter { $0.isVisible && !isFrameSized(recording.clips[$0.clip].box) }
    let around = unframed.count { !clip.contains($0.center) && isClearOfMargin($0.center, neatline: neatline) }
    return around > max(Self.mostStrayGlyphs, inside)
  }

  private func isClearOfMargin(_ point: Point, neatline: Rect?) -> Bool {
    if let neatline { return neatline.contains(point) }
    return page.depth(of: point) > Self.assumedMargin * min(page.width, page.height)
  }

  private static func rounded(_ box: Rect) -> Rect {
    Rect(box.x0.rounded(places: 2), box.y0.rounded(places: 2), box.x1.rounded(places: 2), box.y1.rounded(places: 2))
  }

  private static func precedes(_ a: Rect, _ b: Rect) -> Bool { (a.x0, a.y0, a.x1, a.y1) < (b.x0, b.y0, b.x1, b.y1) }
}
