import BoltBase

/// Writes numbers into a content stream with a fixed count of decimals, without making a string of each.
struct DecimalWriter {
  private static let mostDecimals = 7
  /// More than the digits of any `Int`, with a sign, a point and a space.
  private static let longestNumber = 32

  private var decimals = 0
  /// What 1 in the last place is worth.
  private var unit = 1.0

  /// With just enough decimals to show a difference of `step`.
  init(resolving step: Double) {
    while unit > step, decimals < Self.mostDecimals {
      decimals += 1
      unit /= 10
    }
  }

  /// Writes the number and a space.
  func write(_ value: Double, to output: inout [UInt8]) {
    let units = (value / unit).whole
    // Filled from its end, since digits come lowest first.
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: Self.longestNumber) { buffer in
      var rest = units.magnitude
      var at = Self.longestNumber - 1
      var digits = 0
      buffer[at] = " "
      repeat {
        at -= 1
        buffer[at] = UInt8(ascii: "0") + UInt8(rest % 10)
        rest /= 10
        digits += 1
        if digits == decimals {
          at -= 1
          buffer[at] = "."
        }
      } while rest > 0 || digits < decimals
      if units < 0 {
        at -= 1
        buffer[at] = "-"
      }
      output.append(contentsOf: UnsafeBufferPointer(rebasing: buffer[at...]))
    }
  }
}
