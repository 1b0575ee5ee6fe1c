import BoltCore
import BoltModel
import CPageWalker

/// Everything poppler would draw on a page, reduced to what Bolt needs to know of it.
final class PageRecording {
  struct Clip {
    var box: Rect
    /// The innermost clip path that is not an upright rectangle.
    var outline: [Point]?

    func shows(_ point: Point) -> Bool { box.contains(point) && box.area > 0 && outline.map(point.isInside) != false }
  }

  struct Shape {
    var box: Rect, clip: Int, paint: BoltPaint, hash: UInt64, vertices: Int
    var isRectangle = false
    /// A small, intricate fill, as the outline of a letter or word is.
    var isLetterLike = false
  }

  private(set) var clips: [Clip]
  private(set) var shapes: [Shape] = [], strokes: [Stroke] = [], glyphs: [Glyph] = []
  private(set) var fonts: [Int: FontName] = [:]
  private(set) var missingFonts = Set<String>(), messages = Set<String>()
  private var lastFill: Rect?

  init(_ page: DrawablePage) throws {
    clips = [Clip(box: page.bounds)]
    var visitor = BoltPageVisitor(
      context: Unmanaged.passUnretained(self).toOpaque(),
      glyph: { context, glyph in if let glyph { recording(context)?.add(glyph.pointee) } },
      shape: { context, shape in if let shape { recording(context)?.add(shape.pointee) } },
      message: { context, text in if let text { recording(context)?.hear(String(cString: text)) } })
    let opened = page.bytes.withUnsafeBytes {
      bolt_walk_page($0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count, page.scale, &visitor)
    }
    guard opened else { throw Trouble("the page cannot be opened", FileCheck.exportAgain) }
  }

  func picturedArea(in box: Rect) -> Double {
    shapes.filter { $0.paint == .image }.reduce(0) { $0 + ($1.box.intersection(box)?.area ?? 0) }
  }

  private func hear(_ message: String) { if messages.count < 1000 { messages.insert(message) } }

  private func add(_ raw: BoltGlyph) {
    let along = Point(raw.alongX, raw.alongY)
    let up = Point(raw.upX, raw.upY)
    let origin = Point(raw.x, raw.y)
    guard origin.length < 1e9, (1e-6..<1e6).contains(along.length), (1e-6..<1e6).contains(up.length),
      abs(raw.advanceX) + abs(raw.advanceY) < 1e9
    else { return }
    let font = fonts[Int(raw.font)] ?? FontName(String(cString: raw.fontName))
    fonts[Int(raw.font)] = font
    if !raw.isEmbedded, !raw.isInvisible, !font.isStandard { missingFonts.insert(font.name) }
    let scalars = UnsafeBufferPointer(start: raw.unicode, count: Int(raw.unicodeCount)).compactMap {
      Unicode.Scalar($0)
    }
    var glyph = Glyph(
      text: String(String.UnicodeScalarView(scalars)), origin: origin, direction: along.unit, size: up.length)
    (glyph.em, glyph.width) = (along.length, Point(raw.advanceX, raw.advanceY).dot(along.unit))
    (glyph.font, glyph.color, glyph.object, glyph.code) = (Int(raw.font), raw.color, Int(raw.textObject), raw.code)
    (glyph.clip, glyph.hasOwnScale, glyph.backdrop) = (Int(raw.clip), raw.isType3, lastFill)
    glyph.isVisible = clips[glyph.clip].shows(glyph.center)
    glyphs.append(glyph)
    lastFill = nil
  }

  private func add(_ raw: BoltShape) {
    let vertices = UnsafeBufferPointer(start: raw.vertices, count: Int(raw.vertexCount))
    let clip = clips[Int(raw.clip)]
    var box = Rect(enclosing: vertices.first.map { [$0.point] } ?? [])
    var print = Fingerprint()
    var subpaths = 0
    var controls = 0
    for vertex in vertices {
      box.include(vertex.point)
      print.mix((vertex.x * 10).whole << 32 ^ (vertex.y * 10).whole)
      if vertex.startsSubpath { subpaths += 1 }
      if vertex.isControl { controls += 1 }
    }
    let isRectangle =
      subpaths == 1 && (4...6).contains(vertices.count) && vertices.allSatisfy { abs(box.depth(of: $0.point)) < 0.05 }
      && box.corners.allSatisfy { corner in vertices.contains { $0.point.distance(to: corner) < 0.1 } }
    guard raw.paint != .clip else {
      let outline = isRectangle || subpaths != 1 ? clip.outline : vertices.map(\.point)
      return clips.append(Clip(box: box.intersection(clip.box) ?? Rect(), outline: outline))
    }
    guard raw.opacity > 0, !vertices.isEmpty,
      let shown = box.grown(by: raw.lineWidth.isFinite ? raw.lineWidth / 2 : 0).intersection(clip.box)
    else { return }
    var style = Fingerprint()
    for part in [
      Int(raw.paint.rawValue), Int(raw.color), (raw.lineWidth * 20).whole, (raw.opacity * 50).whole,
      (raw.dashLength * 4).whole,
    ] { style.mix(part) }
    print.mix(style.value)
    var shape = Shape(box: shown, clip: Int(raw.clip), paint: raw.paint, hash: print.value, vertices: vertices.count)
    shape.isRectangle = isRectangle
    if raw.paint == .stroke {
      addStrokes(vertices, width: raw.lineWidth, style: style.value)
    } else {
      if subpaths == 1 { lastFill = box }
      shape.isLetterLike =
        raw.paint == .fill && controls >= 12 && vertices.count >= 28 && Self.isLettering(vertices, box: box)
    }
    shapes.append(shape)
  }

  /// Letters are small and thin: their outline is long for the area it encloses, unlike a dot's or a pond's.
  private static func isLettering(_ vertices: UnsafeBufferPointer<BoltVertex>, box: Rect) -> Bool {
    var area = 0.0
    var length = 0.0
    var start = Point()
    var widest = 0.0
    for (index, vertex) in vertices.enumerated() {
      guard !vertex.startsSubpath, index > 0 else {
        start = vertex.point
        continue
      }
      let previous = vertices[index - 1].point
      area += (previous - start).cross(vertex.point - start) / 2
      length += previous.distance(to: vertex.point)
      widest = max(widest, start.distance(to: vertex.point))
    }
    return widest > 1 && widest < 60 && length * length > 40 * abs(area)
  }

  /// Keeps the lines that could be roads: open ones, and loops too large to be a letter's halo or a house.
  private func addStrokes(_ vertices: UnsafeBufferPointer<BoltVertex>, width: Double, style: UInt64) {
    var first = 0
    for end in 1...vertices.count where end == vertices.count || vertices[end].startsSubpath {
      defer { first = end }
      var box = Rect(around: vertices[first].point, width: 0, height: 0)
      for index in first..<end { box.include(vertices[index].point) }
      let isClosed = vertices[first].point.distance(to: vertices[end - 1].point) < 0.01
      let span = max(box.width, box.height)
      guard span > (isClosed ? 80 : 0.5), span < 1e6 else { continue }
      var points = [vertices[first].point]
      var index = first + 1
      while index < end {
        if vertices[index].isControl, index + 2 < end {
          let (a, b, c, d) = (
            vertices[index - 1].point, vertices[index].point, vertices[index + 1].point, vertices[index + 2].point
          )
          points += [0.25, 0.5, 0.75].map { Point(curve: (a, b, c, d), at: $0) }
          index += 2
        }
        if vertices[index].point != points.last { points.append(vertices[index].point) }
        index += 1
      }
      if points.allSatisfy(\.isFinite) {
        strokes.append(Stroke(points: points, width: width.isFinite ? width : 0, style: style))
      }
    }
  }
}

private func recording(_ context: UnsafeMutableRawPointer?) -> PageRecording? {
  context.map { Unmanaged<PageRecording>.fromOpaque($0).takeUnretainedValue() }
}

extension BoltVertex {
  fileprivate var point: Point { Point(x, y) }
}
