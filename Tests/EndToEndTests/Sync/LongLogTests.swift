import BoltBase
import BoltMarks
import BoltSamples
import BoltStore
import BoltSystem
import Testing

/// A log of more files than are looked at one by one.
struct LongLogTests {
  private let count = 620

  @discardableResult private func writeNote(_ number: Int, in space: Workspace, folder: String = "Maps") throws
    -> String
  {
    let place = MarkPlace(ground: LonLat(lon: -123.417, lat: 45.307))
    let time = Timestamp(seconds: 1_700_000_000 + Int64(number))
    let values: [MarkValue] = [.kind("note"), .text("note \(number)"), .place(place)]
    let bytes = try MarkFile.bytes(of: [
      MarkEntry(id: "entry-\(1000 + number)", mark: "note-\(1000 + number)", time: time, author: "E1", values: values)
    ])
    let path = "Marks" / MarkFile.name(for: bytes, at: time)
    try space.write(bytes, folder / path)
    return path
  }

  private func office() throws -> (space: Workspace, paths: [String]) {
    let space = try Workspace(SampleBook.small.with { $0.columns = 2 })
    try space.write("dpi = 20\n", "Maps/bolt.ini")
    return (space, try (0..<count).map { try writeNote($0, in: space) })
  }

  @Test func newGoneAndHalfWrittenFilesAreNoticedAndValidateFindsAnEdit() throws {
    let (space, paths) = try office()
    var listed: Int { get throws { try space.mark("list")["marks"].count } }
    #expect(try [listed, listed] == [count, count])
    let late = try writeNote(-1, in: space)
    #expect(try listed == count + 1)
    space.remove("Maps" / paths[3])
    #expect(try listed == count)
    try space.shell("mv Maps/\(late) whole; bolt mark list Maps; head -c 60 whole > Maps/\(late)")
    #expect(try space.mark("list").errors.has("half written"))
    #expect(try listed == count - 1)
    try space.shell("cat whole > Maps/\(late)")
    #expect(try listed == count)
    try space.shell("sed s/E1/E9/ Maps/\(paths[5]) > edited; cat edited > Maps/\(paths[5])")
    #expect(try space.bolt("validate", "Maps").output.has(paths[5].fileName))
  }

  @Test(arguments: ["Remote", "cloud:Remote"]) func settledFilesAreStillRestoredOnEitherSide(remote: String) throws {
    let (space, paths) = try office()
    try space.write("[cloud]\ntype = alias\nremote = \(space.root)\n", "rclone.conf")
    try space.shell(
      "bolt publish \(remote) Maps; bolt publish Maps; bolt sync \(remote) Engine; bolt sync Engine; bolt sync Engine; bolt sync Engine"
    )
    #expect(try JSON(parsing: space.read("Engine/.bolt/sync.json"))["files"].keys.count < 120)
    #expect(try space.bolt("status", "--json", "Engine")["waiting"] == [])
    try space.write("dpi = 30\n", "Engine/bolt.ini")
    #expect(try space.bolt("status", "--json", "Engine")["changed_here"].map(\.plainText) == ["bolt.ini"])
    try space.write("dpi = 20\n", "Engine/bolt.ini")
    space.remove("Remote" / paths[1])
    space.remove("Engine" / paths[2])
    let late = try writeNote(-1, in: space, folder: "Engine")
    let run = try space.bolt("sync", "--json", "Engine")
    #expect(run["uploaded"].map(\.plainText).sorted() == [late, paths[1]])
    #expect(run["downloaded"].map(\.plainText) == [paths[2]])
    try space.shell("truncate -s 70 Remote/\(paths[7]) Engine/\(paths[8]); bolt sync --force Engine; bolt sync Maps")
    let log = try space.contents("Maps/Marks")
    #expect(log.count == count + 1)
    #expect(try space.contents("Engine/Marks") == log)
    #expect(try space.contents("Remote/Marks") == log)
  }
}
