import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltStore
@testable import BoltSystem

struct MarkFileTests {
  @Test func noChangedByteGoesUnnoticedAndTheOtherLinesStillCount() throws {
    let entries = (0..<3).map {
      MarkEntry(
        id: "1234567\($0)", mark: "abcdefgh", time: Timestamp(seconds: 9), author: "E2", comment: "code 471\($0)")
    }
    let bytes = try MarkFile.bytes(of: entries)
    let name = MarkFile.name(for: bytes, at: Timestamp(seconds: 0))
    #expect(MarkFile(bytes, named: name).trouble == nil)
    var random = Seeded(3)
    let header = bytes.prefix { $0 != "\n" }.count
    for index in bytes.indices {
      var changed = bytes
      changed[index] ^= UInt8.random(in: 1...127, using: &random)
      let file = MarkFile(changed, named: name)
      #expect(file.trouble != nil)
      #expect(file.condition < .intact)
      if index > header, bytes[index] != "\n" { #expect(file.entries.count { entries.contains($0) } >= 2) }
    }
  }

  /// The start of a process's own memory is a plain file that nobody can read, not even root.
  @Test func aFileThatCannotBeReadSaysWhy() {
    #expect(MarkFile(at: "/proc/self/mem").trouble?.cause.has("cannot read it") == true)
  }

  @Test(arguments: [
    MarkValue.kind("hydrant"), .text("\"½\" \n"), .ref(nil), .ref("007"), .status("dry"), .heading(92.5),
    .removed(true),
    .field(name: "main_size", value: "8"), .field(name: "flow", value: nil),
    .unknown(key: "later", json: #"{"a":[1.50]}"#),
    .place(MarkPlace(ground: LonLat(lon: -123.417, lat: 45.307))),
  ])
  func everyValueIsReadBack(value: MarkValue) {
    let entry = MarkEntry(of: "abcdefgh", [value])
    #expect(MarkEntry(line: entry.json.bytes) == entry)
  }
}
