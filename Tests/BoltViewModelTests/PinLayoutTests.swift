import TestSupport
import Testing

@testable import BoltBase
@testable import BoltViewModel

struct PinLayoutTests {
  private func offsets(_ pins: (Point, Bool)..., names: [Rect] = [], house: Point? = nil) -> [[Int]] {
    PinLayout(streetNames: names, house: house, step: 10).offsets(of: pins).map { [$0.right, $0.up] }
  }

  @Test func aPinStandsClearOfNamesNumbersAndItsLike() {
    let (spot, name, above) = (
      Point(50, 50), Rect(around: Point(50, 50), side: 6), Rect(around: Point(50, 40), side: 6)
    )
    #expect(offsets((spot, false), (spot, false)) == [[0, 0], [1, 0]])
    #expect(offsets((spot, false), names: [name]) == [[0, 1]])
    #expect(offsets((spot, false), names: [name, above]) == [[0, -1]])
    #expect(offsets((spot, true)) == [[0, 1]])
    #expect(offsets((spot, true), house: Point(50, 40)) == [[0, -1]])
  }

  @Test func aDeviceWithoutASpeedMovesWhenItLeavesItsAccuracy() {
    let (start, fix) = (Fix(Village.ground(0, 0), accuracy: 10), Fix(Village.ground(20, 0), accuracy: 10))
    #expect(fix.isMoving(at: nil, after: start))
    #expect(!fix.isMoving(at: nil, after: fix))
    #expect(!fix.isMoving(at: 0.5, after: start))
  }
}
