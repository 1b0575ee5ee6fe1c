import Testing

@testable import BoltBase
@testable import BoltStore
@testable import BoltSystem

final class StampTests {
  private let root = (Environment["TMPDIR"] ?? "/tmp") / "bolt-stamp-\(String.randomID())"

  deinit { Files.remove(root) }

  /// A file that was only just written gets a stamp that equals no other, so this waits for two that agree.
  private func settledStamp() throws -> Stamp {
    while true {
      let stamp = try BinderFolder(path: root).editionStamp()
      if try stamp == BinderFolder(path: root).editionStamp() { return stamp }
      Clock.sleep(seconds: 0.01)
    }
  }

  @Test(arguments: [("A1.pdf", true), ("bolt.ini", true), ("points.dbf", true), ("notes.txt", false)])
  func anEditionIsItsSheetsSettingsAndAddresses(file: String, isPartOfIt: Bool) throws {
    let text = "[addresses]\nfile = points.shp"
    for name in ["A1.pdf", "bolt.ini", "points.shp", "points.dbf"] { try Files.write(text, to: root / name) }
    let before = try settledStamp()
    try Files.write(text + "\n", to: root / file)
    #expect(try (settledStamp() != before) == isPartOfIt)
  }
}
