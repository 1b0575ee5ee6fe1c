import BoltBase

/// Writes a PNG a band at a time.
package struct PNG {
  static let signature: [UInt8] = [0x89, "P", "N", "G", "\r", "\n", 0x1A, "\n"]
  /// Starts the text chunk that holds the key.
  static let keyword = Array("Bolt\0".utf8)

  /// Deflate with a 32 KB window, at the fastest setting.
  private static let zlibHeader: [UInt8] = [0x78, 0x01]
  /// An empty deflate block that is marked as the last.
  private static let lastBlock: [UInt8] = [0x03, 0x00]
  private static let metersPerInch = 0.0254

  private enum ColorType: UInt8 {
    case rgb = 2
    case indexed = 3
  }

  private var checksum = Adler32.ofNothing
  private let write: ([UInt8]) throws -> Void

  /// `key` is kept in a text chunk, so that the file itself says what it was drawn from.
  package init(
    size: PixelBox, dpi: Double? = nil, palette: Palette? = nil, key: String? = nil,
    write: @escaping ([UInt8]) throws -> Void
  ) throws {
    self.write = write
    var head = Self.signature + Self.header(size: size, colors: palette == nil ? .rgb : .indexed)
    if let key { head += Chunk.bytes("tEXt", Self.keyword + key.utf8) }
    if let dpi { head += Self.resolution(dpi: dpi) }
    if let palette { head += Chunk.bytes("PLTE", palette.colors.flatMap { RGB($0).bytes }) }
    try write(head + Chunk.bytes("IDAT", Self.zlibHeader))
  }

  package mutating func append(_ rows: DeflatedRows) throws {
    checksum = Adler32.sum(checksum, followedBy: rows.checksum, ofLength: rows.length)
    // In three parts, to spare a copy of many megabytes.
    let frame = Chunk.frame("IDAT", around: rows.bytes)
    for part in [frame.head, rows.bytes, frame.tail] { try write(part) }
  }

  package func finish() throws {
    try write(Chunk.bytes("IDAT", Self.lastBlock + Chunk.word(checksum)) + Chunk.bytes("IEND", []))
  }

  package static func encode(
    _ bitmap: Bitmap, box: PixelBox? = nil, dpi: Double? = nil, palette: Palette? = nil, key: String? = nil
  ) throws -> [UInt8] {
    var bytes: [UInt8] = []
    let size = box ?? PixelBox(width: bitmap.width, height: bitmap.height)
    var png = try PNG(size: size, dpi: dpi, palette: palette, key: key) { bytes += $0 }
    try png.append(DeflatedRows(bitmap, box: box, palette: palette))
    try png.finish()
    return bytes
  }

  private static func header(size: PixelBox, colors: ColorType) -> [UInt8] {
    let bitsPerSample: UInt8 = 8
    let deflated: UInt8 = 0
    let filteredByRow: UInt8 = 0
    let notInterlaced: UInt8 = 0
    let format = [bitsPerSample, colors.rawValue, deflated, filteredByRow, notInterlaced]
    return Chunk.bytes("IHDR", Chunk.word(size.width) + Chunk.word(size.height) + format)
  }

  private static func resolution(dpi: Double) -> [UInt8] {
    let pixelsPerMeter = Chunk.word((dpi / metersPerInch).whole)
    let unitIsMeter: UInt8 = 1
    return Chunk.bytes("pHYs", pixelsPerMeter + pixelsPerMeter + [unitIsMeter])
  }
}
