import BoltBase
import Glibc

/// How much of a shape's edge runs each way in each part of its box. It differs little between fonts, weights and
/// widths, and much between characters.
struct ShapeDescriptor {
  /// The logarithm of its width over its height.
  let aspect: Double
  /// Together they have the length 1.
  private let blocks: [Table.Block]

  private static let columns = 4, rows = 6, ways = 8
  private static let count = columns * rows * ways
  /// What it costs to be e times as wide.
  private static let aspectCost = 0.2

  /// Many descriptors side by side, which compare far faster than one by one.
  struct Table {
    private var aspects: [Double] = []
    private var blocks: [Block] = []

    /// After every two, a comparison that is already lost is given up.
    fileprivate typealias Block = SIMD16<Float>
    fileprivate static let blockCount = ShapeDescriptor.count / Block.scalarCount

    var count: Int { aspects.count }

    mutating func append(_ descriptor: ShapeDescriptor) {
      aspects.append(descriptor.aspect)
      blocks += descriptor.blocks
    }

    /// The nearest of these rows, if within `limit`. Distances run from 0 for the same shape to about 0.3 for a
    /// character in another font, and 1.4 at most.
    func nearest(to descriptor: ShapeDescriptor, among rows: Range<Int>, limit: Double) -> (row: Int, distance: Double)?
    {
      var nearest: (row: Int, distance: Double)?
      let (own, theirs, aspects) = (descriptor.blocks, blocks, aspects)
      var row = rows.lowerBound
      while row < rows.upperBound {
        defer { row += 1 }
        let byAspect = ShapeDescriptor.aspectCost * abs(descriptor.aspect - aspects[row])
        let left = Float((nearest?.distance ?? limit) - byAspect)
        guard left > 0 else { continue }
        var (sum, block) = (Float(0), 0)
        while block < Self.blockCount, sum < left * left {
          let start = row &* Self.blockCount &+ block
          let (first, second) = (own[block] - theirs[start], own[block &+ 1] - theirs[start &+ 1])
          let squares = first * first + second * second
          let halves = squares.lowHalf + squares.highHalf
          sum += (halves.lowHalf + halves.highHalf).sum()
          block &+= 2
        }
        if sum < left * left { nearest = (row, byAspect + Double(sum).squareRoot()) }
      }
      return nearest
    }
  }

  struct Builder {
    private let box: Rect
    /// What makes the box a unit square, or as near to one as leaves a narrow shape narrow.
    private let stretch: Point
    private var sums = [Double](repeating: 0, count: ShapeDescriptor.count)

    private static let narrowest = 0.4

    init(box: Rect) {
      self.box = box
      let least = max(Self.narrowest * max(box.width, box.height), 1e-9)
      stretch = Point(1 / max(box.width, least), 1 / max(box.height, least))
    }

    /// Shares the step's length among the nearest parts and ways.
    mutating func add(step: Point, at middle: Point) {
      let stretched = Point(step.x * stretch.x, step.y * stretch.y)
      let column = Share(
        ((middle.x - box.center.x) * stretch.x + 0.5) * Double(ShapeDescriptor.columns - 1), of: ShapeDescriptor.columns
      )
      let row = Share(
        ((middle.y - box.center.y) * stretch.y + 0.5) * Double(ShapeDescriptor.rows - 1), of: ShapeDescriptor.rows)
      let way = Share(
        (atan2(stretched.y, stretched.x) / .pi + 1) / 2 * Double(ShapeDescriptor.ways), of: ShapeDescriptor.ways + 1)
      func add(_ weight: Double, column: Int, row: Int) {
        let part = (row * ShapeDescriptor.columns + column) * ShapeDescriptor.ways
        sums[part + way.lower] += weight * (1 - way.toUpper)
        sums[part + (way.lower + 1) % ShapeDescriptor.ways] += weight * way.toUpper
      }
      let (left, right) = (stretched.length * (1 - column.toUpper), stretched.length * column.toUpper)
      add(left * (1 - row.toUpper), column: column.lower, row: row.lower)
      add(left * row.toUpper, column: column.lower, row: row.lower + 1)
      add(right * (1 - row.toUpper), column: column.lower + 1, row: row.lower)
      add(right * row.toUpper, column: column.lower + 1, row: row.lower + 1)
    }

    /// Square roots let a short stroke count beside a long one.
    var finished: ShapeDescriptor {
      let total = max(sums.reduce(0, +), 1e-12)
      return ShapeDescriptor(
        aspect: log(max(box.width, 1e-9) / max(box.height, 1e-9)),
        blocks: (0..<Table.blockCount).map { block in
          var values = Table.Block()
          for index in values.indices {
            values[index] = Float(max(0, sums[block * values.scalarCount + index]) / total).squareRoot()
          }
          return values
        })
    }
  }

  /// A position between two of some evenly spaced marks.
  private struct Share {
    let lower: Int
    let toUpper: Double

    init(_ position: Double, of marks: Int) {
      lower = min(max(0, position.rounded(.down).whole), marks - 2)
      toUpper = min(max(0, position - Double(lower)), 1)
    }
  }
}
