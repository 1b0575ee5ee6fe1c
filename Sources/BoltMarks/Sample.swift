import BoltBase

/// A number at a moment.
package struct Sample: Sendable, Equatable, Packable {
  package var value = 0.0
  package var time = Timestamp()

  /// Of one field, a mark keeps a week of a gauge that reads four times an hour.
  package static let mostKept = 672

  package init() {}

  package init(_ value: Double, at time: Timestamp) {
    self.value = value
    self.time = time
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&value, &time) }
}
