import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltStore
@testable import BoltSystem
@testable import BoltTables

/// Each database here stands for a process of its own, so that the steps come in a fixed order.
final class SharingTests {
  private let path = (Environment["TMPDIR"] ?? "/tmp") / "bolt-store-\(String.randomID())"
  private var folder: IndexFolder { IndexFolder(path) }
  private var indexCount: Int { get throws { try Files.names(in: path).count { $0.fileExtension == "sqlite" } } }

  deinit { Files.remove(path) }

  private func sign(_ database: Database, as name: String) throws {
    try SheetStore(database).store(SheetInfo(unreadable: FileError(name, "")), of: "signature")
  }

  private func signature(of database: Database) throws -> String? {
    try SheetStore(database).info(of: "signature")?.unreadable?.cause
  }

  @Test func aReaderOfTheLastIndexLeavesTheNextAlone() throws {
    let last = try folder.open()
    try sign(last, as: "last")
    let next = try folder.open(replacing: last)
    try next.transaction {
      try sign(next, as: "next")
      #expect(try signature(of: last) == "last")
    }
    #expect(try signature(of: folder.open()) == "next")
    #expect(try indexCount == 1)
  }

  @Test func twoThatFindTheSameDamageMakeOneNewIndex() throws {
    let first = try folder.open()
    let second = try folder.open()
    try sign(folder.open(replacing: first), as: "first")
    #expect(try signature(of: folder.open(replacing: second)) == "first")
    #expect(try indexCount == 1)
  }

  private func list(warning: String) -> AddressList {
    var list = AddressList()
    list.warnings = [warning]
    return list
  }

  @Test func pointsAreReadAgainOnceOneHasExpired() throws {
    let store = PointStore(try folder.open())
    var expiring = list(warning: "first")
    expiring.validUntil = Timestamp(seconds: 9)
    _ = try store.source(named: "points", stamp: "1") { expiring }
    #expect(try store.source(named: "points", stamp: "1") { list(warning: "second") }.warnings == ["second"])
  }

  @Test func pointsLoadedMeanwhileAreNotLoadedAgain() throws {
    let first = try PointStore(folder.open()).source(named: "points", stamp: "1") { list(warning: "first") }
    let second = try PointStore(folder.open()).source(named: "points", stamp: "1") { list(warning: "second") }
    #expect(second.id == first.id)
    #expect(second.warnings == ["first"])
  }
}
