/// The pixels that a round pen covers along some segments, found from each pixel's distance to the nearest.
struct StrokeMask {
  struct Segment {
    var from: SIMD2<Float>, to: SIMD2<Float>

    var low: SIMD2<Float> { SIMD2(min(from.x, to.x), min(from.y, to.y)) }
    var high: SIMD2<Float> { SIMD2(max(from.x, to.x), max(from.y, to.y)) }
  }

  private typealias Lanes = SIMD4<Float>

  /// Row by row, from 0 to 255.
  var coverage: [UInt8] = []
  private var squaredDistances: [Lanes] = []

  /// A mask's width is a multiple of this.
  static let columnsAtOnce = Lanes.scalarCount
  /// As many as Cairo's fast edges have. More would make larger PNGs.
  private static let shades: Float = 15
  private static let pixelCenters = Lanes(0.5, 1.5, 2.5, 3.5)

  /// `reach` is the pen's radius and half a pixel. The segments must lie that far inside the mask.
  mutating func draw(_ segments: [Segment], reach: Float, width: Int, height: Int) {
    let groupsInRow = width / Self.columnsAtOnce
    squaredDistances.removeAll(keepingCapacity: true)
    squaredDistances.append(contentsOf: repeatElement(Lanes(repeating: reach * reach), count: groupsInRow * height))
    squaredDistances.withUnsafeMutableBufferPointer { nearest in
      for segment in segments { Self.measure(from: segment, reach: reach, into: nearest, groupsInRow: groupsInRow) }
    }
    if coverage.count < width * height { coverage = Array(repeating: 0, count: width * height) }
    squaredDistances.withUnsafeBytes { squares in
      coverage.withUnsafeMutableBufferPointer { Self.shade(squares.bindMemory(to: Float.self), reach: reach, into: $0) }
    }
  }

  private static func measure(
    from segment: Segment, reach: Float, into nearest: UnsafeMutableBufferPointer<Lanes>, groupsInRow: Int
  ) {
    let step = segment.to - segment.from
    let squaredLength = step.x * step.x + step.y * step.y
    let inverse = squaredLength > 0 ? 1 / squaredLength : 0
    // The pixels whose centers are within reach.
    let (first, last) = (segment.low - reach + 0.5, segment.high + reach - 0.5)
    for group in Int(first.x) / columnsAtOnce...Int(last.x) / columnsAtOnce {
      let x = pixelCenters + (Float(group * columnsAtOnce) - segment.from.x)
      for row in Int(first.y)...Int(last.y) {
        let y = Float(row) + 0.5 - segment.from.y
        var share = (x * step.x + y * step.y) * inverse
        share.replace(with: 0, where: share .< 0)
        share.replace(with: 1, where: share .> 1)
        let (awayX, awayY) = (x - share * step.x, y - share * step.y)
        let squared = awayX * awayX + awayY * awayY
        let known = nearest[row &* groupsInRow &+ group]
        nearest[row &* groupsInRow &+ group] = known.replacing(with: squared, where: squared .< known)
      }
    }
  }

  private static func shade(
    _ squaredDistances: UnsafeBufferPointer<Float>, reach: Float, into coverage: UnsafeMutableBufferPointer<UInt8>
  ) {
    // Adding this rounds a number into a float's lowest bits. Unlike a conversion it cannot trap, so the loop is vectorized.
    let rounder: Float = 0x1p23
    let valueOfShade = UInt8(255 / shades)
    for index in squaredDistances.indices {
      let covered = min(1, reach - squaredDistances[index].squareRoot())
      coverage[index] = UInt8(truncatingIfNeeded: (max(0, covered) * shades + rounder).bitPattern) &* valueOfShade
    }
  }
}
