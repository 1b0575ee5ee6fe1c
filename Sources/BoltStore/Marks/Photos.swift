import BoltBase
import BoltMarks
import BoltSystem

/// Pictures attached to marks, each named by its own hash.
package enum Photos {
  /// Within a binder.
  package static let folder = Mark.photoFolder
  package static let mediaTypes = ["jpg": "image/jpeg", "png": "image/png", "webp": "image/webp", "heic": "image/heic"]

  package static let mostMegabytes = 64

  private static let hashDigits = 32
  /// The bytes that each format has near its start.
  private static let signs: [(fileExtension: String, offset: Int, bytes: [UInt8])] = [
    ("jpg", 0, [0xFF, 0xD8, 0xFF]), ("png", 1, Array("PNG".utf8)), ("webp", 8, Array("WEBP".utf8)),
    ("heic", 4, Array("ftyphei".utf8)),
  ]

  package static func isName(_ name: String) -> Bool {
    let hash = name.withoutExtension
    return mediaTypes[name.fileExtension] != nil && hash.utf8.count == hashDigits && hash.isHexDigits
  }

  /// Nil for anything but a photo: an SVG or a web page could run a script in the viewer.
  package static func name(for bytes: [UInt8]) -> String? {
    let format = signs.first { bytes.dropFirst($0.offset).starts(with: $0.bytes) }
    return format.map { "\(SHA256.hex(of: bytes).prefix(hashDigits)).\($0.fileExtension)" }
  }

  /// Puts a photo into the binder at `root`, and returns its name. Nil for anything but a photo.
  @discardableResult package static func store(_ bytes: [UInt8], in root: String) throws -> String? {
    guard let name = name(for: bytes) else { return nil }
    try Files.write(bytes, to: root / folder / name)
    MarkRelay.passOn([folder / name], from: root)
    return name
  }
}
