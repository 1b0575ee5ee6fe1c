import BoltBase

extension Timestamp {
  package static var now: Timestamp { Timestamp(nanoseconds: Clock.nanoseconds) }

  package init(nanoseconds: Int) { self.init(seconds: Int64(nanoseconds / Clock.second)) }

  package var age: String { ageInWords(at: .now) }
}
