import BoltBase

/// Random values that are the same in every run, for property tests.
package struct Seeded: RandomNumberGenerator {
  private var state = Fingerprint()

  package init(_ seed: Int) { state.mix(seed) }

  package mutating func next() -> UInt64 {
    state.mix(1)
    return state.value
  }

  package mutating func number(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &self) }

  package mutating func pick<Item>(_ items: [Item]) -> Item { items[.random(in: items.indices, using: &self)] }

  package mutating func text(from pieces: [String], most: Int) -> String {
    (0..<Int.random(in: 0...most, using: &self)).map { _ in pick(pieces) }.joined()
  }
}
