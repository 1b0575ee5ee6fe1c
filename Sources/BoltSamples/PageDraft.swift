import BoltCore

/// One page of a `PDFDraft`. Its drawing methods take points from the top left.
package struct PageDraft: Sendable {
  package let bounds: Rect
  package var content: [UInt8] = []
  // Each of these is in PDF syntax.
  package var annotations: [String] = []
  package var entries = "", resources = "", fonts = "", streamEntries = ""

  package init(width: Double = 600, height: Double = 400, _ operators: String = "") {
    bounds = Rect(0, 0, width, height)
    if !operators.isEmpty { draw(operators) }
  }

  package mutating func draw(_ operators: String) {
    content += operators.utf8
    content.append(10)
  }

  package func spelled(_ point: Point) -> String {
    "\(point.x.rounded(places: 2).plain) \((bounds.height - point.y).rounded(places: 2).plain)"
  }

  package mutating func path(_ points: [Point], _ paint: String) {
    draw(points.enumerated().map { "\(spelled($1)) \($0 == 0 ? "m" : "l") " }.joined() + paint)
  }

  package mutating func color(fill: Int? = nil, stroke: Int? = nil, width: Double? = nil) {
    func parts(_ color: Int) -> String {
      [16, 8, 0].map { (Double(color >> $0 & 255) / 255).rounded(places: 3).plain }.joined(separator: " ")
    }
    draw(
      [
        fill.map { parts($0) + " rg" }, stroke.map { parts($0) + " RG" },
        width.map { $0.rounded(places: 2).plain + " w" },
      ].compactMap { $0 }.joined(separator: " "))
  }

  /// One text object whose baseline starts at `origin`.
  package mutating func text(_ text: String, from origin: Point, size: Double, degrees: Double = 0, font: String = "F")
  {
    let along = Point(degrees: degrees)
    let cosine = along.x.rounded(places: 4)
    let sine = (-along.y).rounded(places: 4)
    let coded = text.unicodeScalars.map {
      $0.isASCII && !"()\\".unicodeScalars.contains($0)
        ? String($0) : "\\" + String($0.value, radix: 8).leftPadded(to: 3, with: "0")
    }
    draw(
      "BT /\(font) \(size.plain) Tf \([cosine, sine, -sine, cosine].map(\.plain).joined(separator: " ")) \(spelled(origin)) Tm (\(coded.joined())) Tj ET"
    )
  }

  package mutating func text(_ words: String, centeredAt center: Point, size: Double, degrees: Double = 0) {
    let along = Point(degrees: degrees)
    text(
      words, from: center - along * (Self.width(of: words, size: size) / 2) - along.normal * (0.35 * size), size: size,
      degrees: degrees)
  }

  /// A text object for each glyph, centered on a curve that gives a point for each distance from its middle.
  package mutating func text(_ words: String, along curve: (Double) -> Point, size: Double, lastFirst: Bool = false) {
    var offset = -Self.width(of: words, size: size) / 2
    let glyphs = words.map { letter in
      let width = Self.width(of: String(letter), size: size)
      defer { offset += width }
      return (
        text: String(letter), center: curve(offset + width / 2),
        degrees: (curve(offset + width) - curve(offset)).degrees
      )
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
    annotations.append(
      "<< /Type /Annot /Subtype /Link /Rect [\(spelled(Point(rect.x0, rect.y1))) \(spelled(Point(rect.x1, rect.y0)))] /Border [0 0 0] /A << \(action) >> >>"
    )
  }

  /// Georeferences the whole page, as QGIS does.
  package mutating func georeference(_ place: (Point) -> LonLat) {
    let corners = bounds.corners.map(place).map {
      "\($0.lat.rounded(places: 9).plain) \($0.lon.rounded(places: 9).plain)"
    }.joined(separator: " ")
    entries +=
      " /VP [<< /Type /Viewport /BBox [0 0 \(bounds.width.plain) \(bounds.height.plain)] /Measure << /Type /Measure /Subtype /GEO"
    entries +=
      " /Bounds [0 1 1 1 1 0 0 0] /LPTS [0 1 1 1 1 0 0 0] /GPTS [\(corners)] /GCS << /Type /PROJCS /EPSG 3857 >> >> >>]"
  }

  /// In Helvetica.
  package static func width(of text: String, size: Double) -> Double {
    text.unicodeScalars.reduce(0) { $0 + Double((32..<127).contains($1.value) ? widths[Int($1.value) - 32] : 556) }
      * size / 1000
  }

  private static let widths = """
    278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 278 278
    584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944
    667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500
    278 556 500 722 500 500 500 334 260 334 584
    """.words.compactMap { Int($0) }
}
