import TestSupport
import Testing

@testable import BoltBase
@testable import BoltServer

struct PhotoMetadataTests {
  private static func segment(_ kind: UInt8, _ content: [UInt8]) -> [UInt8] {
    [0xFF, kind, 0, UInt8(2 + content.count)] + content
  }
  private static func pngChunk(_ name: String, _ text: String = "") -> [UInt8] {
    [0, 0, 0, UInt8(text.utf8.count)] + Array((name + text + "hash").utf8)
  }
  private static func riffChunk(_ name: String, _ content: [UInt8]) -> [UInt8] {
    Array(name.utf8) + [UInt8(content.count), 0, 0, 0] + content
  }

  private static let scan = segment(0xDA, [1]) + [7, 0xFF, 0, 0xFF, 0xD0, 9, 0xFF, 0xD9]
  private static let artist = Array("ARTIST".utf8)
  /// Turned by a quarter, in Intel's order of bytes.
  private static let tiff: [UInt8] = Array("II*\0".utf8) + [8, 0, 0, 0, 1, 0, 0x12, 0x01, 3, 0, 1, 0, 0, 0, 6, 0, 0, 0]
  private static let jpeg =
    [0xFF, 0xD8] + segment(0xE1, Array("Exif\0\0".utf8) + tiff + artist) + segment(0xFE, artist) + scan
  private static let pngStart = Array("\0PNG\r\n\u{1A}\n".utf8) + pngChunk("IHDR", "size")
  private static let png = pngStart + pngChunk("eXIf", "ARTIST") + pngChunk("tEXt", "ARTIST") + pngChunk("IEND")
  private static let webP = riffChunk(
    "RIFF", Array("WEBP".utf8) + riffChunk("VP8X", [0b11100, 0]) + riffChunk("EXIF", artist))

  @Test func aJPEGKeepsOnlyWhichWayIsUp() throws {
    let bare = try #require(PhotoMetadata.removed(from: Self.jpeg + Self.artist, format: "jpg"))
    #expect(bare.offset(of: "ARTIST") == nil)
    #expect(Array(bare.suffix(Self.scan.count + 12)) == [0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0] + Self.scan)
  }

  @Test func otherFormatsKeepOnlyWhatDraws() {
    #expect(PhotoMetadata.removed(from: Self.png, format: "png") == Self.pngStart + Self.pngChunk("IEND"))
    let bareWebP = Self.riffChunk("RIFF", Array("WEBP".utf8) + Self.riffChunk("VP8X", [0b10000, 0]))
    #expect(PhotoMetadata.removed(from: Self.webP, format: "webp") == bareWebP)
    #expect(PhotoMetadata.removed(from: Self.jpeg, format: "heic") == nil)
  }

  @Test(arguments: [("jpg", jpeg), ("png", png), ("webp", webP)]) func aDamagedPhotoNeverGrows(
    format: String, bytes: [UInt8]
  ) {
    var random = Seeded(5)
    for _ in 0..<500 {
      var damaged = Array(bytes.prefix(Int.random(in: 1...bytes.count * 2, using: &random)))
      damaged[random.pick(Array(damaged.indices))] = random.pick([0, 1, 2, 0xFF, 0xE1, 0xDA])
      #expect(PhotoMetadata.removed(from: damaged, format: format)?.count ?? 0 <= max(12, bytes.count + 8))
    }
  }
}
