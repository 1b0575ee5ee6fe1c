import CISAL
import Glibc

/// An image, decoded as far as it takes to know that it is whole: poppler draws half of one without a word.
struct Picture {
  private(set) var isWhole = false
  /// Of its data as stored.
  private(set) var hash: UInt64 = 0
  /// Its decoded data, if that was at hand and within the room given.
  private(set) var samples: [UInt8]?
  /// All pixels are alike, and `samples` holds just one. ArcMap lays white strips of this kind under a whole map.
  private(set) var isOneColor = false

  /// 2^64 over the golden ratio, which spreads a 32-bit checksum over 64 bits.
  private static let hashSpreader: UInt64 = 0x9E37_79B9_7F4A_7C15

  /// `room` is the most decoded bytes to keep.
  init(_ image: PDFObject, room: Int) {
    guard let stored = image.data(decoded: false) else { return }
    hash = UInt64(crc32_gzip_refl(0, stored, UInt64(stored.count))) &* Self.hashSpreader
    let filters = image["Filter"].oneOrMany.map(Filter.init)
    switch filters.last {
    case .jpeg, .jpeg2000:
      let isWrapped = filters.count > 1
      isWhole = isWrapped || Self.reachesEndMarker(stored)
    case .jbig2, .fax: isWhole = true
    default: decode(image, room: room)
    }
  }

  private mutating func decode(_ image: PDFObject, room: Int) {
    let format = ImageFormat(image)
    let isKept = format.byteCount <= room && !StreamData.isPredicted(image)
    let data = StreamData(image, keeping: isKept ? format.byteCount : 0)
    isWhole = format.isFilled(by: data.count)
    guard isKept, data.bytes.count == format.byteCount else { return }
    let isPlain = format.bitsPerComponent == 8 && image["SMask"].isNull && image["Mask"].isNull
    let pixel = isPlain ? Self.repeatedPixel(of: data.bytes, length: format.components) : nil
    samples = pixel ?? data.bytes
    isOneColor = pixel != nil
  }

  /// Data that equals itself, shifted by a pixel, is that pixel repeated.
  private static func repeatedPixel(of samples: [UInt8], length: Int) -> [UInt8]? {
    samples.withUnsafeBytes { bytes in
      guard let start = bytes.baseAddress, bytes.count >= length else { return nil }
      return memcmp(start, start + length, bytes.count - length) == 0 ? Array(bytes[..<length]) : nil
    }
  }

  /// Whether a JPEG's last scan is followed by its end marker. An earlier marker may be a thumbnail's.
  private static func reachesEndMarker(_ bytes: [UInt8]) -> Bool {
    let markerPrefix: UInt8 = 0xFF
    let endOfImage: UInt8 = 0xD9
    let startOfScan: UInt8 = 0xDA
    let last = bytes.indices.dropLast().last {
      bytes[$0] == markerPrefix && (bytes[$0 + 1] == endOfImage || bytes[$0 + 1] == startOfScan)
    }
    return last.map { bytes[$0 + 1] == endOfImage } ?? false
  }
}
