/// Lets parsers write `byte == "("`. Only for ASCII.
// swift-format-ignore: AvoidRetroactiveConformances
extension UInt8: @retroactive ExpressibleByUnicodeScalarLiteral {
  @inlinable public init(unicodeScalarLiteral scalar: Unicode.Scalar) { self.init(truncatingIfNeeded: scalar.value) }
}

extension UInt8 {
  @inlinable package var isDigit: Bool { self >= "0" && self <= "9" }
  @inlinable package var isLetter: Bool { (self >= "a" && self <= "z") || (self >= "A" && self <= "Z") }
  /// Part of a character beyond ASCII.
  @inlinable package var isWide: Bool { self > 127 }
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
    return String(utf8: flatMap { [digits[Int($0 / 16)], digits[Int($0 % 16)]] })
  }
}

extension String {
  @inlinable package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }
}
