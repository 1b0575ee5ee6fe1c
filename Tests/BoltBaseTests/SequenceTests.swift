import TestSupport
import Testing

@testable import BoltBase

struct SequenceTests {
  @Test(arguments: [1, 7, 8, 9, 60]) func distinctKeepsTheFirstOfEachKey(keyCount: Int) {
    var random = Seeded(1)
    let keys = (0..<200).map { _ in Int(random.number(0...1000)) % keyCount }
    #expect(keys.indices.distinct { keys[$0] } == keys.indices.filter { keys.firstIndex(of: keys[$0]) == $0 })
  }
}
