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
    func digit(_ value: UInt8) -> UInt8 { value < 10 ? "0" + value : "a" + value - 10 }
    return String(unsafeUninitializedCapacity: 2 * count) { digits in
      for (index, byte) in enumerated() {
        (digits[2 * index], digits[2 * index + 1]) = (digit(byte / 16), digit(byte % 16))
      }
      return 2 * count
    }
  }
}

extension String {
  @inlinable package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  /// Several times as fast as asking the `utf8` view.
  @inlinable package func containsByte(where isWanted: (UInt8) -> Bool) -> Bool {
    var text = self
    return text.withUTF8 { $0.contains(where: isWanted) }
  }
}
