import BoltBase
import BoltJobs
import CPageWalker

/// Groups small shapes and pictures into markers: a producer draws one's layers in turn, on one spot.
struct MarkerStacker {
  private struct Layer {
    /// The same wherever it lies and however it is turned.
    let name: String
    let points: [Point]
    /// With its line's width.
    let box: Rect
    let isVisible: Bool
    /// A polygon with uneven sides, as a building is.
    let isIrregular: Bool
  }

  private var stacks: [[Layer]] = []
  /// How many of the last stacks were drawn since anything large.
  private var openCount = 0

  /// In points, from corner to corner.
  private static let sizes = 1.5...60.0
  private static let mostLayers = 12
  /// A polygon is regular if its shortest side is at least this share of its longest.
  private static let regular = 0.8

  mutating func add(_ path: DrawnPath, paintedAs raw: BoltShape, within clip: Clip) {
    guard path.box.diagonal < Self.sizes.upperBound else {
      // One path may draw all of a layer's markers.
      for part in path.parts where part.box.diagonal < Self.sizes.upperBound { add(part, paintedAs: raw, within: clip) }
      openCount = 0
      return
    }
    let points = path.points
    let sides = zip(points, points.dropFirst()).map { $0.distance(to: $1) }.filter { $0 > 0.01 }
    let isEven = (sides.min() ?? 0) >= Self.regular * (sides.max() ?? 0)
    let layer = Layer(
      name: Self.name(of: path, paintedAs: raw), points: points,
      box: path.box.grown(by: raw.paint == .stroke ? min(2, raw.lineWidth) / 2 : 0),
      isVisible: clip.shows(path.box.center),
      isIrregular: raw.paint != .image && path.controlPoints == 0 && !isEven)
    var stack = [layer]
    // The shaft of an arrow joins its head to the ring that was drawn before that.
    while openCount > 0, let last = stacks.last, Self.belongs(layer, to: last),
      last.count + stack.count <= Self.mostLayers
    {
      stack = stacks.removeLast() + stack
      openCount -= 1
    }
    stacks.append(stack)
    openCount = min(2, openCount + 1)
  }

  /// Each box is a square whose side does not change as the marker turns. A building that the page has only once is left
  /// out, since a book has very many.
  var symbols: [Symbol] {
    let all = stacks.compactMap { stack -> (symbol: Symbol, isBuilding: Bool)? in
      let box = Self.box(of: stack)
      let points = stack.flatMap(\.points)
      // A lone straight line is a tick or a dash.
      guard Self.sizes.contains(box.diagonal), points.count > 2, stack.contains(where: \.isVisible) else { return nil }
      let middle = points.mean
      let radius = points.reduce(0) { max($0, $1.distance(to: middle)) }
      let symbol = Symbol(
        name: stack.map(\.name).joined(separator: " + "), rect: Rect(around: box.center, side: 2 * radius))
      return (symbol, stack.allSatisfy { $0.isIrregular && $0.points == stack[0].points })
    }
    func form(_ symbol: Symbol) -> String { "\(symbol.name) \(symbol.rect.width.rounded(places: 1))" }
    let counts = all.map { form($0.symbol) }.tally
    return all.filter { !$0.isBuilding || counts[form($0.symbol), default: 0] > 1 }.map(\.symbol)
  }

  private static func box(of stack: [Layer]) -> Rect { stack.dropFirst().reduce(stack[0].box) { $0.union($1.box) } }

  private static func belongs(_ layer: Layer, to stack: [Layer]) -> Bool {
    let box = box(of: stack)
    guard layer.box.grown(by: 0.1).touches(box), box.union(layer.box).diagonal < sizes.upperBound else { return false }
    // A main layer that comes again, only moved, starts the marker beside this one.
    let isMain = layer.points.count > 2 && layer.box.diagonal > box.diagonal / 3
    return !isMain
      || !stack.contains { other in
        let shift = layer.box.center - other.box.center
        return other.name == layer.name && shift.length > 0.1
          && zip(other.points, layer.points).allSatisfy { ($0 + shift).distance(to: $1) < 0.1 }
      }
  }

  private static func name(of path: DrawnPath, paintedAs raw: BoltShape) -> String {
    if raw.paint == .image { return "picture \(String(raw.imageHash, radix: 16))" }
    return "\(raw.paint == .fill ? "fill" : "line") \(path.vertices.count) \(Int(raw.color).hexColor)"
  }
}
