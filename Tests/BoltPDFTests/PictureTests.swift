import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltPDF

private func raster(_ width: Int, _ height: Int, isDark: (Point) -> Bool) -> Raster {
  let raster = Raster(width: width, height: height, scale: 1)
  let colors = (0..<width * height).map {
    UInt32(isDark(Point(Double($0 % width) + 0.5, Double($0 / width) + 0.5)) ? 0 : 0xFFFFFF)
  }
  colors.withUnsafeBufferPointer { raster.setRows(from: 0, to: $0) }
  return raster
}

private func label(_ text: String, at center: Point) -> Label {
  var label = Label()
  (label.text, label.rect, label.size) = (text, Rect(around: center, side: 10), 8)
  label.spine = [center - Point(20, 0), center + Point(20, 0)]
  return label
}

struct PictureTests {
  @Test(arguments: 1...8) func eachDarkPixelIsInOnePatchAndNoTwoPatchesTouch(seed: Int) {
    var random = Seeded(seed)
    let dark = Set((0..<500).map { _ in [random.number(0...39).whole, random.number(0...29).whole] })
    var owners: [[Int]: Int] = [:]
    var patchCount = 0
    Foreground(raster(40, 30) { dark.contains([Int($0.x), Int($0.y)]) }, share: 0.5).forEachPatch { runs in
      patchCount += 1
      for run in runs {
        for x in run.start..<run.end { #expect(owners.updateValue(patchCount, forKey: [Int(x), Int(run.y)]) == nil) }
      }
    }
    #expect(Set(owners.keys) == dark)
    #expect(
      owners.allSatisfy { pixel, patch in
        [[1, 0], [0, 1], [1, 1], [-1, 1]].allSatisfy {
          owners[[pixel[0] + $0[0], pixel[1] + $0[1]], default: patch] == patch
        }
      })
  }

  @Test(arguments: 1...3) func aFrameIsFoundThoughItLiesAskew(seed: Int) throws {
    var random = Seeded(seed)
    let frame = Rect(random.number(15...30), random.number(15...30), random.number(370...385), random.number(255...285))
    let turn = Point(degrees: random.number(-1.5...1.5))
    let page = raster(400, 300) { abs(frame.depth(of: ($0 - frame.center).turned(by: turn) + frame.center)) < 1 }
    let found = try #require(Neatline.find(in: page))
    #expect(zip(found.corners, frame.corners).allSatisfy { $0.distance(to: $1) < 3 })
  }

  @Test func blankPaperHasNoFrame() { #expect(Neatline.find(in: raster(200, 150) { _ in false }) == nil) }

  @Test func aRoadIsFollowedRoundABendAndAcrossAStreetToItsEnd() throws {
    func middle(at x: Double) -> Double { 60 + (x > 250 ? (x - 250) * (x - 250) / 900 : 0) }
    let page = raster(520, 160) {
      abs(abs($0.y - middle(at: $0.x)) - 7) < 1 && $0.x < 440 && !(200...214).contains($0.x)
    }
    let road = RoadFollower(page, frame: page.bounds).road(of: label("ASH ST", at: Point(100, 60)))
    #expect(road.allSatisfy { abs($0.y - middle(at: $0.x)) < 2.5 })
    #expect(try #require(road.first).x < 12)
    #expect(try abs(#require(road.last).x - 440) < 15)
    #expect(RoadFollower(page, frame: page.bounds).road(of: label("PARK", at: Point(100, 130))).isEmpty)
  }

  @Test(
    arguments: [
      (["1210", "1212", "7214", "1216"], ["7214"]), (["1210", "1212", "1274", "1216"], ["1274"]),
      (["1210", "1212", "1214", "216"], ["216"]), (["1210", "1212", "1214", "1216"], []),
      // A corner house of the cross street, and too few to make a run.
      (["1210", "1212", "1214", "4571"], []), (["1210", "7214"], []),
    ] as [([String], [String])])
  func aStreetsRunVetoesAnOddOneOut(row: [String], vetoed: [String]) {
    let labels = row.enumerated().map { label($1, at: Point(Double($0) * 30, 0)) }
    #expect(NumberRuns.withoutOddOnes(labels).map(\.text) == row.filter { !vetoed.contains($0) })
  }
}
