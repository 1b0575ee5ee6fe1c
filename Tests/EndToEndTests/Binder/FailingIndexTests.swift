import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltKit
@testable import BoltLayout
@testable import BoltStore
@testable import BoltSystem

struct FailingIndexTests {
  @Test func aFaultyRequestIsReportedAndCostsNoIndex() throws {
    let space = try Workspace(.small)
    let binder = try space.binder()
    _ = try binder.load(.index)
    let before = try space.contents("cache", "sqlite")
    let error = #expect(throws: BoltError.self) {
      try binder.loader.cache.use { try $0.run("SELECT frob FROM pages") }
    }
    #expect(error?.cause.has("no such column: frob") == true)
    #expect(try space.contents("cache", "sqlite") == before)
  }

  @Test(arguments: [true, false]) func aDamagedIndexIsMadeAgainWithAWord(isOverwritten: Bool) throws {
    let space = try Workspace(.small)
    let right = try space.bolt("search", "214 Cedar St", "Maps")
    if isOverwritten {
      try space.shell("echo 'this is no database at all' | tee cache/*/*.sqlite")
    } else {
      try space.binder().loader.cache.use { try $0.execute("DROP TABLE numbers") }
    }
    let next = try space.bolt("search", "214 Cedar St", "Maps")
    #expect(next.output == right.output)
    #expect(next.errors.has("the index was damaged"))
    #expect(try space.bolt("search", "214 Cedar St", "Maps").errors == right.errors)
  }

  /// A limit on the size of files fails a write as a full disk does.
  @Test(arguments: [("true", 0), ("true", 600), ("bolt index Maps; mv Maps/B3.pdf Maps/C3.pdf", 0)])
  func aFullDiskStillAnswers(history: String, kilobytes: Int) throws {
    let space = try Workspace(.small)
    try space.mark("add --kind hydrant --sheet A1 --at 99,99")
    try space.shell("rm -r cache; \(history)")
    let full = try space.shell(
      "ulimit -f \(kilobytes); bolt search 214 Cedar St Maps && bolt nearest 214 Cedar St Maps")
    #expect(full.status == 0)
    #expect(full.errors.has("the index cannot be stored"))
    let freed = try space.shell("bolt search 214 Cedar St Maps && bolt nearest 214 Cedar St Maps")
    #expect(full.output == freed.output)
    #expect(!freed.errors.has("cannot be stored"))
  }

  @Test func factsOfAnEarlierReleaseAreReadAgain() throws {
    let space = try Workspace(.small)
    let binder = try space.binder()
    let sheet = try binder.load(.sheets).series.sheets[0]
    try binder.loader.cache.use { database in
      try SheetStore(database).store(SheetInfo(unreadable: FileError("as 1.0 had it", "")), of: sheet.hash)
      try database.execute("PRAGMA user_version = 1002")
    }
    let run = try space.bolt("validate", "Maps")
    #expect(run.status == 0)
    #expect(run.errors == "")
  }
}
