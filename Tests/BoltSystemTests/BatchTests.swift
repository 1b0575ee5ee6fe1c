import Testing

@testable import BoltBase
@testable import BoltSystem

struct BatchTests {
  @Test(arguments: [0, 1, 1024, 1025, 20_000]) func everyElementIsTakenOnceAndInOrder(count: Int) throws {
    var taken: [Int] = []
    try Array(0..<count).inBatches {
      $0.map { -$0 }
    } take: {
      taken += $0
    }
    #expect(taken == (0..<count).map { -$0 })
  }

  @Test func nothingIsTakenAfterAFailure() {
    var last = 0
    #expect(throws: BoltError.self) {
      try Array(0..<20_000).inBatches { batch in
        if batch.contains(5000) { throw BoltError("5000", "it fails") }
        return batch.endIndex
      } take: {
        last = $0
      }
    }
    #expect(last == 4096)
  }
}
