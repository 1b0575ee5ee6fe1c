import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces

/// Roads from junction to junction, on a grid that is more or less shaken.
private struct County {
  private let roads: [[Point]]
  static let frame = Rect(0, 0, 500, 600)

  init(seed: Int, shake: Double = 45) {
    var random = Seeded(seed)
    let side = 24
    let junctions = (0..<side * side).map {
      Point(Double($0 % side), Double($0 / side)) * 100 + random.point(within: shake)
    }
    roads = junctions.indices.flatMap { index in
      [index % side < side - 1 ? index + 1 : .max, index + side].filter(junctions.indices.contains).map {
        [junctions[index], junctions[$0]]
      }
    }
  }

  /// From a page to the ground.
  static func view(center: Point, metersPerPoint: Double, degrees: Double = 0) -> Transform {
    let along = Point(degrees: degrees) * metersPerPoint
    let turn = Transform(along.x, along.y, -along.y, along.x, 0, 0)
    let shift = center - turn(frame.center)
    return turn.then(Transform(1, 0, 0, 1, shift.x, shift.y))
  }

  /// Cut at the frame and rounded, as ArcMap does.
  func sheet(_ view: Transform) -> LineWork {
    var page = MapPage()
    page.frame = Self.frame
    var content = PageContent()
    let back = view.inverse
    content.strokes = roads.flatMap { $0.map { back($0) }.clipped(to: Self.frame) }.map { line in
      Stroke(points: line.map { Point(($0.x / 0.12).rounded(), ($0.y / 0.12).rounded()) * 0.12 }, width: 1, style: 1)
    }
    return LineWork(content, on: page, addresses: nil)
  }
}

struct SheetMatchTests {
  private func assembled(_ sheets: [LineWork]) -> BlockAdjustment {
    BlockAdjustment(sheets, matches: SheetMatch.all(among: sheets))
  }

  @Test(arguments: 0..<4) func sheetsAtAnyScaleAndTurnAreLaidTogether(seed: Int) throws {
    var random = Seeded(seed)
    let county = County(seed: seed)
    let views =
      [County.view(center: Point(1200, 1200), metersPerPoint: 5)]
      + (0..<3).map { _ in
        County.view(
          center: Point(600, 600) + random.point(within: 1200), metersPerPoint: random.number(1...2),
          degrees: random.number(0...360))
      }
    let stranger = County(seed: seed + 100).sheet(views[1])
    let groups = assembled(views.map(county.sheet) + [stranger]).groups
    #expect(groups.map(\.sheets) == [[0, 1, 2, 3], [4]])
    let toGround = try #require(groups[0].placements[0]).inverse.then(views[0])
    for (sheet, placement) in groups[0].placements {
      #expect(placement.then(toGround).gap(to: views[sheet], over: County.frame) < 1)
    }
  }

  @Test func blocksOfOneSizeFitAnywhereAndSoNowhere() {
    let county = County(seed: 1, shake: 0)
    let sheets = [Point(500, 500), Point(830, 520), Point(1710, 1440)].map {
      county.sheet(County.view(center: $0, metersPerPoint: 1.5))
    }
    #expect(SheetMatch.all(among: sheets).isEmpty)
  }

  @Test func aSheetThatTwoOthersPutInDifferentPlacesIsLeftOut() throws {
    let county = County(seed: 5)
    let views = [Point(700, 900), Point(900, 900), Point(800, 1000), Point(1250, 1000)].map {
      County.view(center: $0, metersPerPoint: 2)
    }
    let sheets = views.map(county.sheet)
    let honest = SheetMatch.all(among: sheets).filter { $0.sheet != 3 && $0.other != 3 }
    // A match that was found with the second sheet, taken for one with the first.
    let overlap = Overlap(of: sheets[3], on: sheets[1], by: views[3].then(views[1].inverse))
    let claims = try [0, 1].map { try #require(SheetMatch(overlap, sheet: 3, other: $0)) }
    let adjustment = BlockAdjustment(sheets, matches: honest + claims)
    #expect(adjustment.groups.map(\.sheets) == [[0, 1, 2], [3]])
    #expect(adjustment.disputed.keys.elementsEqual([3]))
  }
}
