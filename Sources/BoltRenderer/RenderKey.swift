import BoltCore

/// How pages are to be drawn.
package struct RenderStyle: Sendable, Equatable, Codable {
  package var dpi = 200.0
  /// In pixels. Takes the place of `dpi`.
  package var width: Int?
  package var usesPalette = false

  package init() {}
  package init(dpi: Double = 200, width: Int? = nil, usesPalette: Bool = false) {
    (self.dpi, self.width, self.usesPalette) = (dpi, width, usesPalette)
  }

  /// Pixels a point.
  package func scale(for page: Rect) -> Double { width.map { Double($0) / page.width } ?? dpi / 72 }

  package var name: String { (width.map { "\($0)px" } ?? "\(dpi.plain)dpi") + (usesPalette ? "-palette" : "") }
}

/// What a picture was drawn from. Each PNG carries its own, so a folder of them needs no manifest.
package struct RenderKey: Sendable, Equatable {
  /// Raise this whenever the same page would be drawn differently.
  package static let revision = 2
  /// The revision follows the style, where release 1.0 lets it pass. That would otherwise take a newer picture for a
  /// broken one, and upload its own over it.
  private static let layout = "r1", styleSuffix = "+\(revision)"

  package let sourceHash: String, style: String, page: Int, pageCount: Int
  /// Drawn from a damaged page at the user's wish. Never counts as current.
  package let isPartial: Bool

  package init(sourceHash: String, style: RenderStyle, page: Int, pageCount: Int, isPartial: Bool = false) {
    (self.sourceHash, self.style, self.page, self.pageCount, self.isPartial) = (
      sourceHash, style.name, page, pageCount, isPartial
    )
  }

  /// Nil for a key of another renderer.
  package init?(_ text: String) {
    let parts = text.parts(" ")
    guard parts.count == 6, parts[0] == Self.layout, parts[2].hasSuffix(Self.styleSuffix), let page = Int(parts[3]),
      let count = Int(parts[4]), (1..<1_000_000).contains(count), (1...count).contains(page)
    else { return nil }
    sourceHash = parts[1]
    style = String(parts[2].dropLast(Self.styleSuffix.count))
    self.page = page
    pageCount = count
    isPartial = parts[5] != "whole"
  }

  package var text: String {
    "\(Self.layout) \(sourceHash) \(style)\(Self.styleSuffix) \(page) \(pageCount) \(isPartial ? "partial" : "whole")"
  }

  package func isCurrent(sourceHash: String, style: RenderStyle, page: Int) -> Bool {
    self == RenderKey(sourceHash: sourceHash, style: style, page: page, pageCount: pageCount)
  }
}
