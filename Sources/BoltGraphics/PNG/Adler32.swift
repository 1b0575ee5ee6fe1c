import CISAL

/// The checksum that ends a zlib stream. Its low half is 1 plus the sum of the bytes, and its high half adds up what
/// the low half was after each byte.
enum Adler32 {
  static let ofNothing = 1
  private static let modulus = 65521

  static func sum(_ sum: Int, continuedWith bytes: UnsafePointer<UInt8>, count: Int) -> Int {
    Int(isal_adler32(UInt32(sum), bytes, UInt64(count)))
  }

  /// The sum of two runs of bytes, one after the other, from the sum of each.
  static func sum(_ first: Int, followedBy second: Int, ofLength length: Int) -> Int {
    // The second run's low half started from 1, and should have started this much higher.
    let headStart = lowHalf(first) - 1 + modulus
    let low = (lowHalf(second) + headStart) % modulus
    let high = (highHalf(first) + highHalf(second) + (length % modulus) * headStart) % modulus
    return (high << 16) | low
  }

  private static func lowHalf(_ sum: Int) -> Int { sum & 0xFFFF }
  private static func highHalf(_ sum: Int) -> Int { sum >> 16 }
}
