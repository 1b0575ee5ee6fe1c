import BoltBase

/// A phrase turned level and enlarged, black on white, with nothing else of the map around it.
struct LineImage {
  let width: Int, height: Int
  private(set) var grays: [UInt8]

  /// As shares of its ink's height: the white above and below it, and before and after.
  private static let margin = Point(0.45, 0.28)

  /// `inkHeight` is in pixels of the image, and `stretch` widens it.
  init(_ phrase: Phrase, along baseline: Baseline, in raster: Raster, inkHeight: Double, stretch: Double = 1) {
    let ink = phrase.box(along: baseline)
    let zoom = inkHeight / ink.height
    let (left, top) = (ink.x0 - Self.margin.x * ink.height, ink.y1 + Self.margin.y * ink.height)
    width = ((ink.width + 2 * Self.margin.x * ink.height) * zoom * stretch).whole
    height = (inkHeight * (1 + 2 * Self.margin.y)).whole
    grays = Array(repeating: 255, count: width * height)
    let mask = Mask(phrase.components)
    let (dark, paper) = (phrase.gray, Self.paper(around: ink, along: baseline, in: raster))
    for column in 0..<width {
      // On a bend, each column stands at right angles to the line.
      let along = left + (Double(column) + 0.5) / (zoom * stretch)
      let (middle, up) = (baseline.point(along: along, up: ink.center.y), baseline.direction(at: along).normal)
      for row in 0..<height {
        let point = middle + up * (top - ink.center.y - (Double(row) + 0.5) / zoom)
        guard mask.covers(point) else { continue }
        let share = (raster.gray(at: point) - dark) / max(30, paper - dark)
        grays[row * width + column] = UInt8(255 * min(1, max(0, share)))
      }
    }
  }

  private static func paper(around ink: Rect, along baseline: Baseline, in raster: Raster) -> Double {
    let grays = (0..<96).map { index in
      let (along, up) = (Double(index) / 96, Double(index % 7) / 6)
      return raster.gray(at: baseline.point(along: ink.x0 + along * ink.width, up: ink.y0 + up * ink.height))
    }
    return grays.sorted()[grays.count * 7 / 10]
  }
}

/// The pixels of some components, and those at their soft edges.
struct Mask {
  private let box: Rect
  private let width: Int
  private var isCovered: [Bool]

  init(_ components: [Component], reach: Int = 1) {
    box = components.reduce(components[0].box) { $0.union($1.box) }.grown(by: Double(reach))
    width = box.width.whole
    isCovered = Array(repeating: false, count: width * box.height.whole)
    let (left, top) = (box.x0.whole, box.y0.whole)
    for run in components.flatMap(\.runs) {
      for y in Int(run.y) - reach...Int(run.y) + reach {
        for x in Int(run.start) - reach..<Int(run.end) + reach { isCovered[(y - top) * width + x - left] = true }
      }
    }
  }

  func covers(_ point: Point) -> Bool {
    guard point.x >= box.x0, point.y >= box.y0, point.x < box.x1, point.y < box.y1 else { return false }
    return isCovered[Int(point.y - box.y0) * width + Int(point.x - box.x0)]
  }
}
