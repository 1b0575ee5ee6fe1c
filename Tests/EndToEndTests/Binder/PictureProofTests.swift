import BoltSystem
import Testing

struct PictureProofTests {
  @Test func aProofEndsWithAnyChangeToItsFileAndVerifyTrustsNone() throws {
    let space = try Workspace(.small)
    func drawn(_ flags: String = "") throws -> [String] {
      try space.shell("bolt render --dpi 20 --json \(flags) Maps")["sheets"].filter { $0["status"].string != "cached" }[
        "name"]
    }
    #expect(try drawn().count == 7)
    #expect(try drawn() == [])
    #expect(try drawn("--verify") == [])
    try space.shell(
      "cd Maps/Renders; cp -p A2.png was; printf X | dd of=A2.png bs=1 seek=400 conv=notrunc; touch -r was A2.png")
    #expect(try drawn() == ["A2"])
    #expect(try drawn() == [])
    // A proof that has become false, as when a disk rots under an unchanged status.
    let spoil =
      "import glob, sqlite3; d = sqlite3.connect(glob.glob('cache/*/*.sqlite')[0]); d.execute('UPDATE proofs SET key = 0'); d.commit()"
    #expect(try space.run("/usr/bin/python3", ["-c", spoil]).status == 0)
    #expect(try drawn("--verify") == [])
    #expect(try drawn() == [])
  }
}
