import BoltBase
import BoltJobs
import BoltSystem
import CPageWalker

/// Everything poppler would draw on a page, reduced to what Bolt needs to know of it.
final class PageRecording {

  struct Shape {
    /// Of the part that shows.
    var box: Rect
    /// An index into `clips`.
    var clip: Int
    var paint: BoltPaint
    var hash: UInt64
    var vertices: Int
    var isRectangle = false
    /// A small, intricate fill, as the outline of a letter or word is.
    var isLetterLike = false
  }

  private static let mostMessages = 1000
  private static let mostMarkerPixels: CInt = 512 * 512
  /// In points: a single contour that is larger is no letter.
  private static let largestLetter = 120.0

  /// The first is the page itself.
  private(set) var clips: [Clip]
  private(set) var shapes: [Shape] = []
  private(set) var strokes: [Stroke] = []
  /// Those that may hold letters.
  private(set) var fills: [Fill] = []
  private(set) var penStrokes: [PenStroke] = []
  /// Only if they were asked for.
  private(set) var markers: MarkerStacker?
  private(set) var glyphs: [Glyph] = []
  private(set) var fonts: [Int: FontName] = [:]
  private(set) var missingFonts = Set<String>()
  /// What poppler complained of.
  private(set) var messages = Set<String>()
  /// The backdrop of the next glyph.
  private var lastFill: Rect?

  init(_ page: DrawablePage, findingMarkers: Bool = false) throws {
    markers = findingMarkers ? MarkerStacker() : nil
    clips = [Clip(box: page.bounds)]
    var visitor = BoltPageVisitor(
      context: Unmanaged.passUnretained(self).toOpaque(), mostHashedPixels: findingMarkers ? Self.mostMarkerPixels : 0,
      glyph: { context, glyph in if let glyph { recording(context)?.add(glyph.pointee) } },
      shape: { context, shape in if let shape { recording(context)?.add(shape.pointee) } },
      message: { context, text in if let text { recording(context)?.hear(String(cString: text)) } })
    let opened = page.bytes.withUnsafeBytes {
      bolt_walk_page($0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count, page.scale, &visitor)
    }
    guard opened else { throw FileError("the page cannot be opened", FileError.exportAgain) }
  }

  func picturedArea(in box: Rect) -> Double {
    shapes.filter { $0.paint == .image }.reduce(0) { $0 + ($1.box.intersection(box)?.area ?? 0) }
  }

  private func hear(_ message: String) { if messages.count < Self.mostMessages { messages.insert(message) } }

  private func add(_ raw: BoltGlyph) {
    guard var glyph = Glyph(raw) else { return }
    let font = fonts[glyph.font] ?? FontName(String(cString: raw.fontName))
    fonts[glyph.font] = font
    if !raw.isEmbedded, !raw.isInvisible, !font.isStandard { missingFonts.insert(font.name) }
    glyph.backdrop = lastFill
    glyph.isVisible = clips[glyph.clip].shows(glyph.center)
    glyphs.append(glyph)
    lastFill = nil
  }

  private func add(_ raw: BoltShape) {
    let path = DrawnPath(UnsafeBufferPointer(start: raw.vertices, count: Int(raw.vertexCount)))
    let clip = clips[Int(raw.clip)]
    if raw.paint == .clip {
      addClip(path, within: clip)
    } else {
      addShape(path, paintedAs: raw, within: clip)
    }
  }

  private func addClip(_ path: DrawnPath, within outer: Clip) {
    let hasOwnOutline = path.subpaths == 1 && !path.isRectangle
    let box = path.box.intersection(outer.box) ?? Rect()
    clips.append(Clip(box: box, outline: hasOwnOutline ? path.points : outer.outline))
  }

  /// A letter that the frame hides is kept too, or the rest of its number would pass for another.
  private func keepFill(_ path: DrawnPath, color: UInt32, within clip: Clip) {
    let isLetterSized = path.subpaths > 1 || path.box.diagonal < Self.largestLetter
    guard isLetterSized, path.box.area.isFinite, path.box.grown(by: Self.largestLetter).touches(clip.box) else {
      return
    }
    fills.append(Fill(vertices: Array(path.vertices), color: color, clip: clip))
  }

  private func addShape(_ path: DrawnPath, paintedAs raw: BoltShape, within clip: Clip) {
    guard raw.opacity > 0, !path.vertices.isEmpty else { return }
    if raw.paint == .fill { keepFill(path, color: raw.color, within: clip) }
    markers?.add(path, paintedAs: raw, within: clip)
    let lineWidth = raw.lineWidth.isFinite ? raw.lineWidth : 0
    guard let shown = path.box.grown(by: lineWidth / 2).intersection(clip.box) else { return }
    let style = raw.styleHash
    var fingerprint = path.fingerprint
    fingerprint.mix(style)
    var shape = Shape(
      box: shown, clip: Int(raw.clip), paint: raw.paint, hash: fingerprint.value, vertices: path.vertices.count)
    shape.isRectangle = path.isRectangle
    if raw.paint == .stroke {
      let edgesFill = shapes.last.map { $0.paint == .fill && $0.vertices == shape.vertices } ?? false
      if raw.dashLength == 0, !edgesFill {
        penStrokes += path.possibleLetterStrokes(width: lineWidth).map {
          PenStroke(points: $0, box: Rect(enclosing: $0), style: style, color: raw.color, isVisible: clip.shows($0[0]))
        }
      }
      strokes += path.possibleRoads.map {
        Stroke(points: $0, width: lineWidth, style: style, color: Int(raw.color), isDashed: raw.dashLength > 0)
      }
    } else {
      if path.subpaths == 1 { lastFill = path.box }
      shape.isLetterLike = raw.paint == .fill && path.isLetterLike
    }
    shapes.append(shape)
  }
}

private func recording(_ context: UnsafeMutableRawPointer?) -> PageRecording? {
  context.map { Unmanaged<PageRecording>.fromOpaque($0).takeUnretainedValue() }
}

extension BoltShape {
  // How finely the hash tells styles apart.
  private static let widthStepsPerPoint = 20.0
  private static let opacitySteps = 50.0
  private static let dashStepsPerPoint = 4.0

  fileprivate var styleHash: UInt64 {
    var fingerprint = Fingerprint()
    fingerprint.mix(Int(paint.rawValue))
    fingerprint.mix(Int(color))
    fingerprint.mix((lineWidth * Self.widthStepsPerPoint).whole)
    fingerprint.mix((opacity * Self.opacitySteps).whole)
    fingerprint.mix((dashLength * Self.dashStepsPerPoint).whole)
    return fingerprint.value
  }
}

extension Glyph {
  // In points. Beyond these, the numbers come from a broken matrix.
  private static let farthestPosition = 1e9
  private static let possibleSizes = 1e-6..<1e6

  /// Nil if its place or size is absurd.
  fileprivate init?(_ raw: BoltGlyph) {
    let origin = Point(raw.x, raw.y)
    let advance = Point(raw.advanceX, raw.advanceY)
    let along = Point(raw.alongX, raw.alongY)
    let up = Point(raw.upX, raw.upY)
    let hasPlace = origin.length < Self.farthestPosition && abs(advance.x) + abs(advance.y) < Self.farthestPosition
    let hasSize = Self.possibleSizes.contains(along.length) && Self.possibleSizes.contains(up.length)
    guard hasPlace, hasSize else { return nil }
    let codePoints = UnsafeBufferPointer(start: raw.unicode, count: Int(raw.unicodeCount))
    let text = String(String.UnicodeScalarView(codePoints.compactMap { Unicode.Scalar($0) }))
    self.init(text: text, origin: origin, direction: along.unit, size: up.length)
    em = along.length
    width = advance.dot(along.unit)
    font = Int(raw.font)
    color = raw.color
    code = raw.code
    object = Int(raw.textObject)
    clip = Int(raw.clip)
    hasOwnScale = raw.isType3
  }
}
