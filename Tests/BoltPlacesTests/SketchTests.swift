import TestSupport
import Testing

@testable import BoltPlaces

struct DrawingSampleTests {
  @Test func likenessEstimatesTheShareInCommon() {
    var random = Seeded(5)
    for shared in [0, 100, 200, 300, 400] {
      let estimates = (0..<20).map { _ in
        let hashes = (0..<400).map { _ in random.next() }
        let part = DrawingSample(labels: [], lines: Array(hashes.prefix(shared)))
        #expect(DrawingSample(part.text) == part)
        return DrawingSample(labels: [], lines: hashes.shuffled(using: &random)).likeness(to: part)
      }
      #expect(abs(estimates.reduce(0, +) / 20 - Double(shared) / 400) < 0.08)
    }
  }
}
