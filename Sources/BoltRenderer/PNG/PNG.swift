import BoltCore
import BoltSystem
import CISAL

/// Writes a PNG a band at a time, and tells whether one on disk is whole.
package struct PNG {
  private static let signature: [UInt8] = [0x89, "P", "N", "G", 13, 10, 26, 10]
  private static let keyword = Array("Bolt\0".utf8)
  /// After the signature, the header chunk, and the text chunk's length and type.
  private static let keyStart = signature.count + 25 + 8
  private var checksum = 1
  private let write: ([UInt8]) throws -> Void

  /// `key` is kept in a text chunk, so that the file itself says what it was drawn from.
  package init(
    size: PixelBox, dpi: Double? = nil, palette: Palette? = nil, key: String? = nil,
    write: @escaping ([UInt8]) throws -> Void
  ) throws {
    self.write = write
    var head =
      Self.signature
      + Self.chunk("IHDR", Self.word(size.width) + Self.word(size.height) + [8, palette == nil ? 2 : 3, 0, 0, 0])
    if let key { head += Self.chunk("tEXt", Self.keyword + key.utf8) }
    if let perMeter = dpi.map({ Self.word(($0 / 0.0254).whole) }) {
      head += Self.chunk("pHYs", perMeter + perMeter + [1])
    }
    if let palette { head += Self.chunk("PLTE", palette.colors.flatMap { Self.word($0).dropFirst() }) }
    try write(head + Self.chunk("IDAT", [0x78, 0x01]))
  }

  package mutating func append(_ rows: DeflatedRows) throws {
    let base = 65521
    let low = checksum & 0xFFFF
    let length = rows.length % base
    let high = (checksum >> 16 + rows.checksum >> 16 + length * (low + base - 1)) % base
    checksum = high << 16 | (low + rows.checksum & 0xFFFF + base - 1) % base
    // In three parts, to spare a copy of many megabytes.
    let (head, tail) = Self.frame("IDAT", around: rows.bytes)
    for part in [head, rows.bytes, tail] { try write(part) }
  }

  package func finish() throws {
    let lastBlock: [UInt8] = [3, 0]
    try write(Self.chunk("IDAT", lastBlock + Self.word(checksum)) + Self.chunk("IEND", []))
  }

  package static func encode(
    _ bitmap: Bitmap, box: PixelBox? = nil, dpi: Double? = nil, palette: Palette? = nil, key: String? = nil
  ) throws -> [UInt8] {
    var bytes: [UInt8] = []
    var png = try PNG(
      size: box ?? PixelBox(width: bitmap.width, height: bitmap.height), dpi: dpi, palette: palette, key: key
    ) { bytes += $0 }
    try png.append(DeflatedRows(bitmap, box: box, palette: palette))
    try png.finish()
    return bytes
  }

  /// The key of a PNG that Bolt wrote, without checking the rest of the file.
  package static func claimedKey(of path: String) -> String? {
    (try? Descriptor(reading: path).read(most: 1024)).flatMap(key(in:))
  }

  /// Whether a file is a PNG of Bolt's, or what a power cut or a stopped copy has left of one.
  package static func isBolts(_ path: String) -> Bool {
    guard FileStatus(path)?.isFile == true, let head = try? Descriptor(reading: path).read(most: 1024) else {
      return false
    }
    let isCutBeforeKey = head.count < keyStart + keyword.count && zip(head, signature).allSatisfy { $0 == $1 }
    return key(in: head) != nil || isCutBeforeKey || head.allSatisfy { $0 == 0 }
  }

  /// The key of a PNG that Bolt wrote, if every chunk is intact up to the last.
  package static func key(ofWhole path: String) -> String? {
    guard FileStatus(path)?.isFile == true, let bytes = try? Files.read(path), let key = key(in: bytes) else {
      return nil
    }
    return bytes.withUnsafeBufferPointer { buffer in
      var at = signature.count
      while let start = buffer.baseAddress, at + 12 <= bytes.count {
        let length = number(bytes, at: at)
        let end = at + 12 + length
        guard end <= bytes.count, crc32_gzip_refl(0, start + at + 4, UInt64(length + 4)) == number(bytes, at: end - 4)
        else { return nil }
        if bytes[at + 4..<at + 8].elementsEqual("IEND".utf8) { return end == bytes.count ? key : nil }
        at = end
      }
      return nil
    }
  }

  private static func key(in bytes: [UInt8]) -> String? {
    let chunk = keyStart - 8
    let text = keyStart
    guard bytes.count > text, bytes.starts(with: signature), bytes[(chunk + 4)...].starts(with: "tEXt".utf8 + keyword)
    else { return nil }
    return String(utf8: bytes[text...].prefix(number(bytes, at: chunk)).dropFirst(keyword.count))
  }

  private static func number(_ bytes: [UInt8], at offset: Int) -> Int {
    bytes[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) }
  }
  private static func word(_ value: Int) -> [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }

  private static func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
    let (head, tail) = frame(type, around: data)
    return head + data + tail
  }

  private static func frame(_ type: String, around data: [UInt8]) -> (head: [UInt8], tail: [UInt8]) {
    let name = Array(type.utf8)
    let sum = crc32_gzip_refl(crc32_gzip_refl(0, name, 4), data, UInt64(data.count))
    return (word(data.count) + name, word(Int(sum)))
  }
}
