import BoltBase

/// The widths of the one font that samples are set in.
enum Helvetica {
  /// In ems.
  static let digitWidth = 0.556

  private static let unitsPerEm = 1000.0
  private static let printableASCII: Range<UInt32> = 32..<127
  /// For any other character.
  private static let usualWidth = 556

  static func width(of text: String, size: Double) -> Double {
    Double(text.unicodeScalars.map(units).reduce(0, +)) * size / unitsPerEm
  }

  private static func units(of scalar: Unicode.Scalar) -> Int {
    printableASCII.contains(scalar.value) ? widths[Int(scalar.value - printableASCII.lowerBound)] : usualWidth
  }

  private static let widths = """
    278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 278 278
    584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944
    667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500
    278 556 500 722 500 500 500 334 260 334 584
    """.words.compactMap { Int($0) }
}
