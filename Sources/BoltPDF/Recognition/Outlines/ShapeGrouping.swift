import BoltBase
import Glibc

extension [Piece] {
  /// A shape that fills more of its hull than this is a bar or a dot, which only its place can name.
  private static let mostSolidity = 0.9
  private static let leastThinness = 24.0
  /// Among shapes of as many points, a piece is compared with those that were seen last.
  private static let mostCompared = 60

  /// Gives a shape to each piece that is formed like a letter, and returns the shapes.
  func sortIntoShapes() -> [Shape] {
    var shapes: [Shape] = []
    var recent: [[Int]: [Shape]] = [:]
    for piece in self where piece.contours.count > 1 || piece.contours[0].points.count > 5 {
      let key = piece.contours.map(\.points.count)
      let all = piece.contours.flatMap(\.points)
      let mean = all.mean
      let points = all.map { $0 - mean }
      let known = recent[key, default: []].lazy.compactMap { shape in shape.turn(onto: points).map { (shape, $0) } }
      if let (shape, turn) = known.first(where: { _ in true }) {
        (piece.shape, piece.turn) = (shape, turn)
        shape.pieceCount += 1
      } else if Self.isFormedLikeALetter(piece) {
        let shape = Shape(contours: piece.contours, rings: piece.rings)
        piece.shape = shape
        shapes.append(shape)
        recent[key] = [shape] + recent[key, default: []].prefix(Self.mostCompared)
      }
    }
    return shapes
  }

  private static func isFormedLikeALetter(_ piece: Piece) -> Bool {
    guard piece.rings.count == 1 else { return true }
    let ring = piece.rings[0]
    let (area, length) = (abs(ring.signedArea), (ring + [ring[0]]).length)
    return length * length > leastThinness * area && area < mostSolidity * abs(ring.convexHull.signedArea)
  }
}
