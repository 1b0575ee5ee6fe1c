import CStandard

extension Double {
  /// Well within the integers that both `Int` and `Double` hold exactly. The tablet's `Int` has 32 bits.
  @inlinable package static var largestWhole: Double { Swift.min(1e15, Double(Int.max / 2)) }

  /// The nearest integer. Unlike `Int(_:)` it cannot trap, whatever number a file held.
  @inlinable package var whole: Int {
    isNaN ? 0 : Int(Swift.min(Self.largestWhole, Swift.max(-Self.largestWhole, rounded())))
  }

  /// A finite number in plain decimal or exponent form: not "nan", "inf" or hexadecimal.
  package init?(decimal text: String) {
    let isDecimal = !text.containsByte { !$0.isDigit && !".-+eE".utf8.contains($0) }
    guard isDecimal, let number = Double(text), number.isFinite else { return nil }
    self = number
  }

  package func rounded(places: Int) -> Double {
    let scale = pow(10, Double(places))
    return (self * scale).rounded() / scale
  }

  /// The shortest spelling that reads back the same, without ".0".
  package var plain: String { self == rounded() && abs(self) < Self.largestWhole ? String(Int(self)) : description }

  package var inRadians: Double { self * .pi / 180 }
  package var inDegrees: Double { self * 180 / .pi }
}

extension Int {
  /// In bytes.
  package static let kilobyte = 1024, megabyte = 1024 * 1024

  /// 0xRRGGBB as `#rrggbb`.
  package var hexColor: String { "#" + String(self, radix: 16).leftPadded(to: 6, with: "0") }

  /// "1 sheet", "2 sheets".
  package func counted(_ noun: String, _ plural: String? = nil) -> String {
    "\(self) \(self == 1 ? noun : plural ?? noun + "s")"
  }
}
