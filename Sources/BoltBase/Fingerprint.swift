/// A quick hash that is the same in every run and on every machine. Not for telling files apart.
/// The constants are SplitMix64's. Marks store its results, so it must never change.
package struct Fingerprint {
  package private(set) var value: UInt64 = 0x9E37_79B9_7F4A_7C15

  package init() {}

  package mutating func mix(_ number: UInt64) {
    value = (value ^ number) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ value >> 29) &* 0x94D0_49BB_1331_11EB
    value ^= value >> 32
  }

  package mutating func mix(_ number: Int) { mix(UInt64(truncatingIfNeeded: number)) }

  package mutating func mix(_ text: String) {
    for byte in text.utf8 { mix(UInt64(byte)) }
    mix(text.utf8.count)
  }

  package mutating func mix(record: some Packable) { for byte in record.packed { mix(UInt64(byte)) } }

  /// As a database holds it.
  package var key: Int { Int(truncatingIfNeeded: value) }

  /// One of `count` buckets, from 0, and always the same one for this text.
  package static func bucket(of text: String, among count: Int) -> Int {
    var print = Fingerprint()
    print.mix(text)
    return Int(print.value % UInt64(count))
  }
}
