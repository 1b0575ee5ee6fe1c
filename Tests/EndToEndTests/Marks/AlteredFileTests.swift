import BoltCore
import BoltMarks
import TestSupport
import Testing

@testable import BoltKit

struct AlteredFileTests {
  @Test func noChangedByteGoesUnnoticedAndTheOtherLinesStillCount() {
    let entries = (0..<3).map {
      MarkEntry(mark: "abcdefgh", comment: "code 471\($0)", author: "E2", id: "1234567\($0)")
    }
    let bytes = MarkFile.bytes(of: entries)
    let name = MarkFile.name(for: bytes, at: Timestamp(seconds: 0))
    #expect(MarkFile(bytes, named: name).trouble == nil)
    var random = Seeded(3)
    let header = bytes.prefix { $0 != 10 }.count
    for index in bytes.indices {
      var changed = bytes
      changed[index] ^= UInt8.random(in: 1...127, using: &random)
      let file = MarkFile(changed, named: name)
      #expect(file.trouble != nil && file.condition < .intact)
      if index > header, bytes[index] != 10 { #expect(file.entries.count { entries.contains($0) } >= 2) }
    }
  }

  /// The start of a process's own memory is a plain file that nobody can read, not even root.
  @Test func aFileThatCannotBeReadSaysWhy() {
    #expect(MarkFile(at: "/proc/self/mem").trouble?.cause.has("cannot read it") == true)
  }

  @Test(arguments: ["engine", "cloud/Bolt/Maps"]) func aSyncMendsItFromTheGoodCopy(place: String) throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try space.mark("add --sheet A1 --text 'code 4711'")
    for device in ["Maps", "engine"] { try fleet.sync(device) }
    try space.shell("sed -i s/code.4711/code\\ 4712/ \(place)/Marks/*.jsonl")
    #expect(try space.binder(place).faults() == ["unreadable-marks -"])
    #expect(try space.bolt("mark", "list", place).errors.has("was changed after it was written"))
    try fleet.sync("engine")
    #expect(try space.binder(place).faults() == [])
    #expect(try space.mark("list", in: place)["marks"]["text"] == ["code 4711"])
    if place == "engine" { #expect(try fleet.trash("engine").count == 1) }
  }

  @Test func theOnlyCopyStillReachesTheOthers() throws {
    let fleet = try Fleet(.folder)
    try fleet.space.mark("add --sheet A1 --text 'code 4711'")
    try fleet.space.shell("sed -i s/code.4711/code\\ 4712/ Maps/Marks/*.jsonl")
    for device in ["Maps", "engine"] { try fleet.sync(device) }
    #expect(try fleet.space.mark("list", in: "engine")["marks"]["text"] == ["code 4712"])
    #expect(try fleet.space.binder("engine").faults() == ["unreadable-marks -"])
    #expect(try fleet.sync("engine")["downloaded"] == [])
  }
}
