import BoltBase

/// Ink in one row of pixels, from `start` up to `end`.
struct PixelRun {
  let y: Int32, start: Int32, end: Int32
}

/// Which pixels are ink: those nearer to the darkest around them than to the lightest. So beside a dark label, a
/// lighter line that touches it is no ink.
struct Foreground {
  private let raster: Raster
  private let columns: Int
  /// For each block, the gray below which a pixel is ink.
  private var limits: [UInt8] = []

  /// In pixels. A block's limit comes from it and the eight around it.
  private static let block = 4
  /// With less between the darkest and the lightest, there is only grain, or the inside of a thick stroke.
  private static let leastContrast = 60, darkestPaper: UInt8 = 80

  /// Ink ends at `share` of the way from the darkest to the lightest.
  init(_ raster: Raster, share: Double) {
    self.raster = raster
    let columns = raster.width / Self.block + 1
    self.columns = columns
    let rows = raster.height / Self.block + 1
    var darkest = [UInt8](repeating: 255, count: columns * rows)
    var lightest = [UInt8](repeating: 0, count: columns * rows)
    darkest.withUnsafeMutableBufferPointer { darkest in
      lightest.withUnsafeMutableBufferPointer { lightest in
        guard let darkest = darkest.baseAddress, let lightest = lightest.baseAddress else { return }
        for y in 0..<raster.height {
          let (grays, first, width) = (raster.grays + y * raster.width, y / Self.block * columns, raster.width)
          var x = 0
          while x < width {
            let (gray, block) = (grays[x], first + x / Self.block)
            if gray < darkest[block] { darkest[block] = gray }
            if gray > lightest[block] { lightest[block] = gray }
            x += 1
          }
        }
      }
    }
    (darkest, lightest) = (spread(darkest, by: min), spread(lightest, by: max))
    limits = zip(darkest, lightest).map { dark, light in
      let contrast = Int(light) - Int(dark)
      return contrast < Self.leastContrast ? Self.darkestPaper : dark + UInt8(share * Double(contrast))
    }
  }

  /// Each block with those beside it, and then with those above and below.
  private func spread(_ values: [UInt8], by pick: (UInt8, UInt8) -> UInt8) -> [UInt8] {
    [1, columns].reduce(values) { values, step in
      var spread = values
      var index = step
      while index < values.count - step {
        spread[index] = pick(values[index], pick(values[index - step], values[index + step]))
        index += 1
      }
      return spread
    }
  }

  func covers(_ point: Point) -> Bool {
    let (x, y) = (point.x.rounded(.down).whole, point.y.rounded(.down).whole)
    guard point.x >= 0, point.y >= 0, x < raster.width, y < raster.height else { return false }
    return raster.grays[y * raster.width + x] < limits[y / Self.block * columns + x / Self.block]
  }

  /// Hands over each connected patch of ink as soon as it ends.
  func forEachPatch(_ body: ([PixelRun]) -> Void) {
    var patches = OpenPatches()
    for y in 0...raster.height { patches.add(y < raster.height ? runs(inRow: y) : [], finished: body) }
  }

  private func runs(inRow y: Int) -> [PixelRun] {
    var runs: [PixelRun] = []
    limits.withUnsafeBufferPointer { all in
      guard let limits = all.baseAddress?.advanced(by: y / Self.block * columns) else { return }
      let (grays, width) = (raster.grays + y * raster.width, raster.width)
      var (x, start) = (0, -1)
      while x <= width {
        let isInk = x < width && grays[x] < limits[x / Self.block]
        if isInk, start < 0 { start = x }
        if !isInk, start >= 0 {
          runs.append(PixelRun(y: Int32(y), start: Int32(start), end: Int32(x)))
          start = -1
        }
        x += 1
      }
    }
    return runs
  }
}

/// The patches that reach the last row, so that memory does not grow with the page.
private struct OpenPatches {
  private final class Patch {
    var runs: [PixelRun] = []
    var mergedInto: Patch?
    var lastRow: Int32 = -1

    var whole: Patch {
      var patch = self
      while let next = patch.mergedInto { patch = next }
      return patch
    }
  }

  private var above: [(run: PixelRun, patch: Patch)] = []

  mutating func add(_ runs: [PixelRun], finished: ([PixelRun]) -> Void) {
    var first = 0
    let row = runs.map { run in
      while first < above.count, above[first].run.end < run.start { first += 1 }
      let touching = above[first...].prefix { $0.run.start <= run.end }.map(\.patch.whole)
      let patch = touching.least { -$0.runs.count } ?? Patch()
      for other in touching where other !== patch && other.mergedInto == nil {
        patch.runs += other.runs
        (other.runs, other.mergedInto) = ([], patch)
      }
      patch.runs.append(run)
      patch.lastRow = run.y
      return (run: run, patch: patch)
    }
    for (run, earlier) in above where earlier.whole.lastRow == run.y && !earlier.whole.runs.isEmpty {
      finished(earlier.whole.runs)
      earlier.whole.runs = []
    }
    above = row
  }
}
