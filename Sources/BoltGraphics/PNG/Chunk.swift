import CISAL

/// How a PNG frames each of its parts: the data's length, a type of four letters, the data, and a checksum.
enum Chunk {
  /// Of a length, a type and a checksum alike.
  static let wordLength = 4
  /// Before the data.
  static let headLength = 2 * wordLength
  /// Before and after the data.
  static let frameLength = headLength + wordLength

  static func bytes(_ type: String, _ data: [UInt8]) -> [UInt8] {
    let frame = frame(type, around: data)
    return frame.head + data + frame.tail
  }

  static func frame(_ type: String, around data: [UInt8]) -> (head: [UInt8], tail: [UInt8]) {
    let name = Array(type.utf8)
    let nameSum = crc32_gzip_refl(0, name, UInt64(name.count))
    let sum = crc32_gzip_refl(nameSum, data, UInt64(data.count))
    return (word(data.count) + name, word(Int(sum)))
  }

  /// A number as a PNG holds it: four bytes, the highest first.
  static func word(_ value: Int) -> [UInt8] {
    withUnsafeBytes(of: UInt32(truncatingIfNeeded: value).bigEndian, Array.init)
  }

  static func number(in bytes: [UInt8], at offset: Int) -> Int {
    bytes[offset..<offset + wordLength].reduce(0) { number, byte in number * 256 + Int(byte) }
  }

  static func hasType(_ type: String, in bytes: [UInt8], at start: Int) -> Bool {
    bytes[(start + wordLength)...].starts(with: type.utf8)
  }

  /// Where the chunk that starts here ends. Nil if it is cut short or fails its checksum.
  static func end(ofIntactChunkIn bytes: [UInt8], at start: Int) -> Int? {
    guard start + frameLength <= bytes.count else { return nil }
    let end = start + frameLength + number(in: bytes, at: start)
    guard end <= bytes.count else { return nil }
    let sumStart = end - wordLength
    let typeAndData = bytes[start + wordLength..<sumStart]
    let sum = typeAndData.withUnsafeBufferPointer { crc32_gzip_refl(0, $0.baseAddress, UInt64($0.count)) }
    return sum == number(in: bytes, at: sumStart) ? end : nil
  }
}
