import BoltBase

/// One page of a `PDFDraft`. Its drawing methods take points from the top left.
package struct PageDraft: Sendable {
  package let bounds: Rect
  package var content: [UInt8] = []
  // Each of these is in PDF syntax.
  package var annotations: [String] = []
  package var entries = ""
  package var resources = ""
  package var fonts = ""
  package var streamEntries = ""

  /// How far the middle of a line of text is above its baseline, in ems.
  private static let middleHeight = 0.35

  package init(width: Double = 600, height: Double = 400, _ operators: String = "") {
    bounds = Rect(0, 0, width, height)
    if !operators.isEmpty { draw(operators) }
  }

  package mutating func draw(_ operators: String) {
    content += operators.utf8
    content.append("\n")
  }

  /// In PDF's own coordinates, with y running up.
  func spelled(_ point: Point) -> String {
    "\(point.x.rounded(places: 2).plain) \((bounds.height - point.y).rounded(places: 2).plain)"
  }

  package mutating func path(_ points: [Point], _ paint: String) {
    let steps = points.enumerated().map { index, point in "\(spelled(point)) \(index == 0 ? "m" : "l") " }
    draw(steps.joined() + paint)
  }

  package mutating func color(fill: Int? = nil, stroke: Int? = nil, width: Double? = nil) {
    var settings: [String] = []
    if let fill { settings.append(Self.channels(of: fill) + " rg") }
    if let stroke { settings.append(Self.channels(of: stroke) + " RG") }
    if let width { settings.append(width.rounded(places: 2).plain + " w") }
    draw(settings.joined(separator: " "))
  }

  /// `color` is 0xRRGGBB.
  private static func channels(of color: Int) -> String {
    let red = (color >> 16) & 0xFF
    let green = (color >> 8) & 0xFF
    let blue = color & 0xFF
    return [red, green, blue].map { Double($0) / 255 }.spelled(places: 3)
  }

  /// One text object whose baseline starts at `origin`.
  package mutating func text(_ text: String, from origin: Point, size: Double, degrees: Double = 0, font: String = "F")
  {
    let along = Point(degrees: degrees)
    let cosine = along.x.rounded(places: 4)
    let sine = (-along.y).rounded(places: 4)
    let turn = [cosine, sine, -sine, cosine].map(\.plain).joined(separator: " ")
    draw("BT /\(font) \(size.plain) Tf \(turn) \(spelled(origin)) Tm (\(Self.escaped(text))) Tj ET")
  }

  private static func escaped(_ text: String) -> String {
    let pieces = text.unicodeScalars.map { scalar in
      let isPlain = scalar.isASCII && !"()\\".unicodeScalars.contains(scalar)
      return isPlain ? String(scalar) : "\\" + String(scalar.value, radix: 8).leftPadded(to: 3, with: "0")
    }
    return pieces.joined()
  }

  package mutating func text(_ words: String, centeredAt center: Point, size: Double, degrees: Double = 0) {
    let along = Point(degrees: degrees)
    let halfWidth = Self.width(of: words, size: size) / 2
    let origin = center - along * halfWidth - along.normal * (Self.middleHeight * size)
    text(words, from: origin, size: size, degrees: degrees)
  }

  /// A text object for each glyph, centered on a curve that gives a point for each distance from its middle.
  package mutating func text(_ words: String, along curve: (Double) -> Point, size: Double, lastFirst: Bool = false) {
    var offset = -Self.width(of: words, size: size) / 2
    var glyphs: [(text: String, center: Point, degrees: Double)] = []
    for letter in words.map(String.init) {
      let width = Self.width(of: letter, size: size)
      let chord = curve(offset + width) - curve(offset)
      glyphs.append((letter, curve(offset + width / 2), chord.degrees))
      offset += width
    }
    for glyph in lastFirst ? glyphs.reversed() : glyphs {
      text(glyph.text, centeredAt: glyph.center, size: size, degrees: glyph.degrees)
    }
  }

  /// A Launch link in the form that Acrobat writes.
  package mutating func link(_ rect: Rect, to file: String) {
    link(rect, action: "/S /Launch /F << /Type /Filespec /F (\(file)) /UF (\(file)) >>")
  }

  package mutating func link(_ rect: Rect, action: String) {
    let corners = "\(spelled(Point(rect.x0, rect.y1))) \(spelled(Point(rect.x1, rect.y0)))"
    annotations.append("<< /Type /Annot /Subtype /Link /Rect [\(corners)] /Border [0 0 0] /A << \(action) >> >>")
  }

  /// Georeferences the whole page, as QGIS does.
  package mutating func georeference(_ place: (Point) -> LonLat) {
    let places = bounds.corners.map(place).flatMap { [$0.lat, $0.lon] }.spelled(places: 9)
    let corners = "[0 1 1 1 1 0 0 0]"
    let webMercator = "<< /Type /PROJCS /EPSG 3857 >>"
    let measure =
      "/Type /Measure /Subtype /GEO /Bounds \(corners) /LPTS \(corners) /GPTS [\(places)] /GCS \(webMercator)"
    let box = "[0 0 \(bounds.width.plain) \(bounds.height.plain)]"
    entries += " /VP [<< /Type /Viewport /BBox \(box) /Measure << \(measure) >> >>]"
  }

  /// In Helvetica.
  package static func width(of text: String, size: Double) -> Double { Helvetica.width(of: text, size: size) }
}

extension [Double] {
  /// As operands, or the items of an array.
  func spelled(places: Int) -> String {
    // A smaller number would get an exponent, which PDF does not have.
    map { abs($0) < 0.0001 ? "0" : $0.rounded(places: places).plain }.joined(separator: " ")
  }
}
