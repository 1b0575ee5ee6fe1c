import BoltBase

/// How pages are to be drawn.
package struct RenderStyle: Sendable, Equatable, Packable {
  var dpi = 200.0
  /// In pixels. Takes the place of `dpi`.
  package var width: Int?
  package var usesPalette = false

  private static let pointsPerInch = 72.0

  package init() {}
  package init(dpi: Double = 200, width: Int? = nil, usesPalette: Bool = false) {
    self.dpi = dpi
    self.width = width
    self.usesPalette = usesPalette
  }

  /// Pixels a point.
  package func scale(for page: Rect) -> Double { width.map { Double($0) / page.width } ?? dpi / Self.pointsPerInch }

  package var name: String {
    let size = width.map { "\($0)px" } ?? "\(dpi.plain)dpi"
    return usesPalette ? size + "-palette" : size
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&dpi, &width, &usesPalette) }
}

/// What a picture was drawn from. Each PNG carries its own, so a folder of them needs no manifest.
package struct RenderKey: Sendable, Equatable {
  /// Raise this whenever the same page would look different.
  package static let revision = 2
  private static let layout = "r1"
  private static let styleSuffix = "+\(revision)"
  private static let possiblePageCounts = 1..<1_000_000

  package let sourceHash: String
  package let style: String
  package let page: Int
  package let pageCount: Int
  /// Drawn from a damaged page at the user's wish. Never counts as current.
  package let isPartial: Bool

  package init(sourceHash: String, style: RenderStyle, page: Int, pageCount: Int, isPartial: Bool = false) {
    self.sourceHash = sourceHash
    self.style = style.name
    self.page = page
    self.pageCount = pageCount
    self.isPartial = isPartial
  }

  /// Reads a key such as "r1 HASH 200dpi+2 1 3 whole". Nil for a key of another renderer.
  package init?(_ text: String) {
    let parts = text.parts(" ")
    guard parts.count == 6, parts[0] == Self.layout, parts[2].hasSuffix(Self.styleSuffix) else { return nil }
    guard let page = Int(parts[3]), let count = Int(parts[4]) else { return nil }
    guard Self.possiblePageCounts.contains(count), (1...count).contains(page) else { return nil }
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
