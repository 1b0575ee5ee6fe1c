import BoltBase
import BoltSystem

/// Takes out of a photo all but what draws it: EXIF, XMP, comments and embedded previews. No pixel changes.
enum PhotoMetadata {
  private typealias Bytes = ArraySlice<UInt8>

  /// Nil for HEIC, and for a file that is not as its format says.
  static func removed(from bytes: [UInt8], format: String) -> [UInt8]? {
    switch format {
    case "jpg": jpeg(bytes[...])
    case "png": png(bytes[...])
    case "webp": webP(bytes[...])
    default: nil
    }
  }

  private static func number(_ bytes: some Sequence<UInt8>) -> Int { bytes.reduce(0) { $0 << 8 | Int($1) } }

  // MARK: JPEG

  private static let marker: UInt8 = 0xFF, startOfScan: UInt8 = 0xDA, endOfImage: UInt8 = 0xD9
  private static let applicationSegments: ClosedRange<UInt8> = 0xE0...0xEF, comment: UInt8 = 0xFE
  private static let restarts: ClosedRange<UInt8> = 0xD0...0xD7
  /// The application segments that say how to read the colors.
  private static let colorSegments = ["JFIF\0", "ICC_PROFILE", "Adobe"]

  private static func jpeg(_ bytes: Bytes) -> [UInt8]? {
    var kept = Array(bytes.prefix(2))
    var rest = bytes.dropFirst(2)
    while rest.first == marker, let kind = rest.dropFirst().first {
      // Phones append further pictures, each with its own EXIF.
      if kind == endOfImage { return kept + rest.prefix(2) }
      let length = kind == marker ? 1 : 2 + number(rest.dropFirst(2).prefix(2))
      guard length <= rest.count else { return nil }
      let content = rest.prefix(length).dropFirst(4)
      if !applicationSegments.contains(kind) && kind != comment
        || colorSegments.contains(where: { content.starts(with: $0.utf8) })
      {
        kept += rest.prefix(length)
      } else if content.starts(with: EXIF.sign.utf8) {
        kept += orientationSegment(of: content.dropFirst(EXIF.sign.utf8.count))
      }
      rest = rest.dropFirst(length)
      guard kind == startOfScan else { continue }
      let end = rest.indices.dropLast().first {
        rest[$0] == marker && rest[$0 + 1] != 0 && !restarts.contains(rest[$0 + 1])
      }
      kept += rest[..<(end ?? rest.endIndex)]
      rest = rest[(end ?? rest.endIndex)...]
    }
    return nil
  }

  /// A segment that says only which way is up. Empty if the photo is upright as it is.
  private static func orientationSegment(of tiff: Bytes) -> [UInt8] {
    guard let orientation = EXIF.orientation(in: tiff) else { return [] }
    let header: [UInt8] = Array("MM".utf8) + [0, 42, 0, 0, 0, 8]
    let oneEntry: [UInt8] = [0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, UInt8(orientation), 0, 0, 0, 0, 0, 0]
    let content = Array(EXIF.sign.utf8) + header + oneEntry
    return [marker, 0xE1, 0, UInt8(2 + content.count)] + content
  }

  // MARK: PNG and WebP

  private static func png(_ bytes: Bytes) -> [UInt8]? {
    let drawing = "IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP".words
    var kept = Array(bytes.prefix(8))
    var rest = bytes.dropFirst(8)
    while case let length = 12 + number(rest.prefix(4)), length <= rest.count {
      let name = String(utf8: rest.dropFirst(4).prefix(4))
      if drawing.contains(name) { kept += rest.prefix(length) }
      if name == "IEND" { return kept }
      rest = rest.dropFirst(length)
    }
    return nil
  }

  private static func webP(_ bytes: Bytes) -> [UInt8]? {
    let drawing = ["VP8 ", "VP8L", "VP8X", "ALPH", "ANIM", "ANMF", "ICCP"]
    let flagsOfEXIFAndXMP: UInt8 = 0b1100
    var kept = Array("WEBP".utf8)
    var rest = bytes.dropFirst(12)
    while !rest.isEmpty {
      let size = number(rest.dropFirst(4).prefix(4).reversed())
      guard 8 + size <= rest.count else { return nil }
      var chunk = Array(rest.prefix(8 + size + size % 2))
      rest = rest.dropFirst(chunk.count)
      let name = String(utf8: chunk.prefix(4))
      if name == "VP8X", size > 0 { chunk[8] &= ~flagsOfEXIFAndXMP }
      if drawing.contains(name) { kept += chunk }
    }
    return Array("RIFF".utf8) + withUnsafeBytes(of: UInt32(kept.count).littleEndian, Array.init) + kept
  }
}
