/// Lets parsers write `byte == "("`. Only for ASCII.
// swift-format-ignore: AvoidRetroactiveConformances
extension UInt8: @retroactive ExpressibleByUnicodeScalarLiteral {
  @inlinable public init(unicodeScalarLiteral scalar: Unicode.Scalar) { self.init(truncatingIfNeeded: scalar.value) }
}

extension UInt8 {
  @inlinable package var isDigit: Bool { self &- 48 < 10 }
  @inlinable package var isLetter: Bool { (self | 32) &- 97 < 26 }
}

extension [UInt8] {
  /// Where `text` first stands within `range`.
  package func offset(of text: String, in range: Range<Int>? = nil) -> Int? {
    let wanted = Array(text.utf8)
    let range = (range ?? indices).clamped(to: indices)
    guard let first = wanted.first else { return nil }
    return range.first { self[$0] == first && self[$0..<range.upperBound].starts(with: wanted) }
  }

  package func count(of text: String) -> Int {
    let wanted = Array(text.utf8)
    return indices.count { self[$0] == wanted[0] && self[$0...].starts(with: wanted) }
  }

  package var hex: String {
    let digits = Array("0123456789abcdef".utf8)
    return String(utf8: flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 15)]] })
  }
}

/// A quick hash that is the same in every run and on every machine. Not for telling files apart.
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
}
