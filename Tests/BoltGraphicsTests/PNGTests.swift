import TestSupport
import Testing

@testable import BoltBase
@testable import BoltGraphics

struct PNGTests {
  private func encoded(key: String? = "the key") throws -> [UInt8] {
    try PNG.encode(Bitmap(width: 3, height: 2), dpi: 200, key: key)
  }

  @Test func aChunkIsFramedAsTheStandardSays() {
    #expect(Chunk.bytes("IEND", []).hex == "00000000 49454e44 ae426082".words.joined())
  }

  @Test(arguments: [
    ("IHDR", "00000003 00000002 08 02 00 00 00"), ("pHYs", "00001ec2 00001ec2 01"),
    ("tEXt", Array("Bolt\0the key".utf8).hex),
  ])
  func theHeadDescribesThePicture(type: String, data: String) throws {
    let bytes = try encoded()
    let typeStart = try #require(bytes.offset(of: type))
    let length = Chunk.number(in: bytes, at: typeStart - Chunk.wordLength)
    #expect(Array(bytes[(typeStart + Chunk.wordLength)...].prefix(length)).hex == data.words.joined())
  }

  @Test(arguments: ["the key", "", nil]) func aKeyReadsBack(key: String?) throws {
    #expect(PNG.key(in: try encoded(key: key)) == key)
  }

  @Test func anyCutOrChangedByteIsNoticed() throws {
    let bytes = try encoded()
    #expect(PNG.isWhole(bytes))
    #expect(!PNG.isWhole(bytes + [0]))
    for index in PNG.signature.count..<bytes.count {
      var changed = bytes
      changed[index] &+= 1
      #expect(!PNG.isWhole(changed), "changed at \(index)")
      #expect(!PNG.isWhole(Array(bytes[..<index])), "cut at \(index)")
    }
  }

  @Test func whatIsLeftOfAPictureIsStillBolts() throws {
    let bytes = try encoded()
    for count in 0...bytes.count { #expect(PNG.isBolts(head: Array(bytes.prefix(count))), "cut at \(count)") }
    #expect(PNG.isBolts(head: Array(repeating: 0, count: 100)))
  }

  @Test func anotherFileIsNotBolts() throws {
    #expect(!PNG.isBolts(head: try encoded(key: nil)))
    #expect(!PNG.isBolts(head: Array("notes".utf8)))
  }

  @Test(arguments: [0, 1, 65_521, 99_999, 100_000]) func checksumsOfBandsAddUp(cut: Int) {
    func sum(_ bytes: ArraySlice<UInt8>) -> Int {
      Adler32.sum(Adler32.ofNothing, continuedWith: Array(bytes), count: bytes.count)
    }
    var random = Seeded(cut)
    let bytes = (0..<100_000).map { _ in UInt8(truncatingIfNeeded: random.next()) }
    #expect(
      Adler32.sum(sum(bytes[..<cut]), followedBy: sum(bytes[cut...]), ofLength: bytes.count - cut) == sum(bytes[...]))
  }
}
