import TestSupport
import Testing

@testable import BoltBase
@testable import BoltSystem

struct JSONTests {
  @Test func whatIsWrittenIsReadBack() throws {
    var random = Seeded(4)
    let pieces = ["a", " ", "\"", "\\", "\n", "\0", "é", "\u{1F692}", "/", "\u{1B}\u{9B}\u{202E}"]
    for _ in 0..<300 {
      let texts = (0..<3).map { _ in JSON.string(random.text(from: pieces, most: 8)) }
      let value = JSON.object([.init("z", .array(texts)), .init("a", JSON(random.number(-1e9...1e9)))])
      #expect(try JSON(parsing: value.bytes) == value)
    }
  }

  @Test(arguments: ["", "{", "[1,", "{\"a\" 1}", "nul", "\"\\u12\"", "1 2", String(repeating: "[", count: 9999)])
  func badJSONIsRefused(text: String) {
    #expect(throws: BoltError.self) { try JSON(parsing: Array(text.utf8)) }
  }

  @Test func theSpellingThatIDsDependOnStays() {
    let value = JSON(withoutNulls: [
      "a/b": .string("\"\\\u{8}\u{C}\n\r\t\0\u{1B}\u{7F}é/"), "n": .array([.null, .bool(true)]),
    ])
    #expect(value.text == #"{"a/b":"\"\\\b\f\n\r\t\u0000\u001b\#u{7F}é/","n":[null,true]}"#)
  }

  @Test func aNumberKeepsItsSpelling() throws {
    #expect(
      try JSON(parsing: Array("[1.50, 12345678901234567]".utf8)).items.map(\.plainText) == [
        "1.50", "12345678901234567",
      ])
  }

  private struct Sample: Codable, Equatable { let lastSync: Int, files: [String: Int] }

  @Test func propertiesGetSnakeCaseButADictionarysKeysStay() throws {
    let sample = Sample(lastSync: 1, files: ["Lot_a.pdf": 2, "myPlate.pdf": 3])
    let bytes = try JSON.encode(sample)
    #expect(String(utf8: bytes) == #"{"files":{"Lot_a.pdf":2,"myPlate.pdf":3},"last_sync":1}"#)
    #expect(try JSON.decode(Sample.self, from: bytes) == sample)
  }
}
