import BoltBase

/// A halo has its letter's form, and would be read as a second label.
enum Halos {
  /// In points.
  private static let gridSide = 12.0
  /// A color is that of halos if this share of its intricate pieces lie under something of their size. A symbol may
  /// lie on any letter by chance.
  private static let leastShare = 0.25
  private static let fewestPoints = 8

  /// Without the halos, and with only the last of a piece that is drawn twice.
  static func removed(from pieces: [Piece], text: [Glyph]) -> [Piece] {
    let glyphs = SpatialGrid(side: gridSide, boxes: text.map { Rect(around: $0.center, side: 0) })
    let grid = SpatialGrid(side: gridSide, boxes: pieces.map { Rect(around: $0.center, side: 0) })
    var (covered, doubled) = (Set<Int>(), Set<Int>())
    for (index, piece) in pieces.enumerated() {
      let isUnderText = glyphs.items(near: piece.center, within: 2 * piece.radius).contains {
        text[$0].center.distance(to: piece.center) < 0.45 * text[$0].size && piece.radius < 1.2 * text[$0].size
      }
      if isUnderText {
        covered.insert(index)
        continue
      }
      for later in grid.items(near: piece.center, within: 0.3 * piece.radius) where later > index {
        let (offset, share) = (
          pieces[later].center.distance(to: piece.center) / piece.radius, pieces[later].radius / piece.radius
        )
        if offset < 0.1, abs(share - 1) < 0.03, pieces[later].pointCount == piece.pointCount { doubled.insert(index) }
        if offset < 0.3, (0.5...1.1).contains(share), pieces[later].color != piece.color { covered.insert(index) }
      }
    }
    let intricate = Dictionary(grouping: pieces.indices.filter { pieces[$0].pointCount >= fewestPoints }) {
      pieces[$0].color
    }
    let haloColors = intricate.filter { Double($1.count(where: covered.contains)) >= leastShare * Double($1.count) }
    return pieces.indices.filter {
      !doubled.contains($0) && !(covered.contains($0) && haloColors[pieces[$0].color] != nil)
    }.map { pieces[$0] }
  }
}
