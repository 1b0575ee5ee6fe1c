import BoltBase

/// What a camera notes in its photos.
package enum EXIF {
  package static let sign = "Exif\0\0"

  /// Which way is up, from 2 to 8, by the TIFF structure that follows the sign. Nil for a photo that is upright.
  package static func orientation(in tiff: ArraySlice<UInt8>) -> Int? {
    func value(at offset: Int, size: Int) -> Int {
      let digits = Array(tiff.dropFirst(offset).prefix(size))
      return (tiff.first == "I" ? digits.reversed() : digits).reduce(0) { $0 << 8 | Int($1) }
    }
    let (orientationTag, entrySize) = (0x0112, 12)
    let directory = value(at: 4, size: 4)
    let entries = (0..<value(at: directory, size: 2)).lazy.map { directory + 2 + $0 * entrySize }
    let orientation = entries.first { value(at: $0, size: 2) == orientationTag }.map { value(at: $0 + 8, size: 2) }
    return orientation.flatMap { (2...8).contains($0) ? $0 : nil }
  }

  /// Of a whole JPEG, PNG or TIFF file.
  package static func orientation(ofFile bytes: [UInt8]) -> Int? {
    if isTIFF(bytes[...]) { return orientation(in: bytes[...]) }
    // The photo's own notes come before its pixels, and before those of any preview.
    let isPNG = bytes.dropFirst().starts(with: "PNG".utf8)
    return bytes.firstRange(of: (isPNG ? "eXIf" : sign).utf8).flatMap { found in
      let tiff = bytes[found.upperBound...]
      return isTIFF(tiff) ? orientation(in: tiff) : nil
    }
  }

  private static func isTIFF(_ bytes: ArraySlice<UInt8>) -> Bool {
    bytes.starts(with: "II*".utf8) || bytes.starts(with: "MM\0*".utf8)
  }
}
