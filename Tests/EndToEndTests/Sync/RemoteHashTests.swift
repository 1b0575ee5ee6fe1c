import BoltBase
import BoltSystem
import Testing

struct RemoteHashTests {
  @Test func dropboxHashesBlocks() throws {
    let space = try Workspace()
    let bytes = [UInt8](repeating: 7, count: 4 << 20 + 5)
    try space.write(bytes, "file")
    for hash in RemoteHash.allCases {
      #expect(
        try space.run("rclone", ["hashsum", hash.rawValue, "file"]).output.hasPrefix(
          hash.hex(ofFile: space.root / "file")))
    }
  }
}
