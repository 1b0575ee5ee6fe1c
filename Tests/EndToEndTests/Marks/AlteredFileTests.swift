import BoltBase
import Testing

struct AlteredFileTests {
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

  /// The remote has no hashes, and the sender has never seen the file there whole.
  @Test(arguments: [false, true]) func harmOnTheWayUpIsMendedByTheSender(hasLostItsState: Bool) throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try space.mark("add --sheet A1 --text 'code 4711'")
    try fleet.sync("Maps")
    try space.shell("sed -i s/code.4711/code\\ 4712/ cloud/Bolt/Maps/Marks/*.jsonl")
    if hasLostItsState { space.remove("Maps/.bolt/sync.json") }
    #expect(try fleet.sync("Maps").status == 0)
    #expect(try space.mark("list", in: "cloud/Bolt/Maps")["marks"]["text"] == ["code 4711"])
    #expect(try fleet.sync("Maps")["uploaded"] == [])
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
