import BoltBase

/// The labels, lines and symbols of a page: the bulk of what is read, loaded only when needed.
package struct PageContent: Sendable, Equatable, Packable {
  package var labels: [Label] = []
  /// Stroked lines inside the map frame, some of which are roads.
  package var strokes: [Stroke] = []
  package var symbols: [Symbol] = []
  /// Only of a page that Bolt made, and that nobody has changed since.
  package var declared: DeclaredMap?

  package init() {}
  package mutating func exchange(with wire: inout Wire) { wire.pass(&labels, &strokes, &symbols, &declared) }

  /// The picture of a page shows its text too, which is not to count twice.
  package func adding(pictured: [Label]) -> PageContent {
    var both = self
    both.labels += pictured.filter { read in
      !labels.contains { $0.rect.contains(read.rect.center) || read.rect.contains($0.rect.center) }
    }
    return both
  }
}

/// Text that reads as one, even on two lines or a curve.
package struct Label: Sendable, Equatable, Packable {
  package enum Zone: String, Sendable, PackableCase { case map, margin, inset }
  /// How it is drawn. All but text is recognized by its look.
  package enum Source: String, Sendable, PackableCase { case text, outlines, pixels }

  package var text = ""
  package var rect = Rect()
  /// Degrees counterclockwise from level.
  package var angle = 0.0
  /// The font size in points.
  package var size = 0.0
  package var zone = Zone.map
  /// Points along the middle of the letters, in reading order.
  package var spine: [Point] = []
  /// The same for labels of one font, size and color.
  package var style: UInt64 = 0
  /// Set in a small badge of its own, as a route number is.
  package var isOnShield = false
  package var source = Source.text
  /// From 0 to 1: how clearly its least clear character was told from others. It is no probability.
  package var confidence = 1.0
  /// For a name in a picture: the road under or beside it, as far as that could be followed.
  package var road: [Point] = []

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&text, &rect, &angle, &size)
    wire.pass(&zone, &spine, &style, &isOnShield, &source, &confidence)
    wire.pass(&road)
  }
}

package struct Stroke: Sendable, Equatable, Packable {
  package var points: [Point] = []
  package var width = 0.0
  /// The same for lines of one color, width and dash.
  package var style: UInt64 = 0
  /// 0xRRGGBB.
  package var color = 0
  package var isDashed = false

  package init() {}

  package init(points: [Point], width: Double, style: UInt64, color: Int = 0, isDashed: Bool = false) {
    self.points = points
    self.width = width
    self.style = style
    self.color = color
    self.isDashed = isDashed
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&points, &width, &style)
    wire.pass(&color, &isDashed)
  }
}

/// A marker: glyphs of a symbol font, as Esri draws hydrants, or small shapes or a picture.
package struct Symbol: Sendable, Equatable, Packable {
  /// Each layer in words: a glyph's font, character code and color, or a shape's paint, vertices and color.
  package var name = ""
  package var rect = Rect()

  package init() {}
  package init(name: String, rect: Rect) {
    self.name = name
    self.rect = rect
  }
  package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &rect) }
}
