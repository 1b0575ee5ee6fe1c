import TestSupport
import Testing

@testable import BoltBase
@testable import BoltKit
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltSamples
@testable import BoltSearch
@testable import BoltStore
@testable import BoltSystem
@testable import BoltTables

/// Each `Binder` here stands for a process of its own, so that the steps come in a fixed order.
struct SharedIndexTests {
  private func note(_ mark: String) -> MarkEntry { MarkEntry(of: mark, [.kind("note"), .text(mark)]) }

  @Test(arguments: ["rm -r cache", "rm -r cache; bolt index Maps"])
  func anOpenBinderOutlivesItsIndex(loss: String) throws {
    let space = try Workspace(.small)
    let binder = try space.binder()
    _ = try binder.load(.sheets).series
    try space.shell(loss)
    #expect(try binder.load(.index).withGazetteer { $0.sheets.allPages().count } == 7)
    try space.shell(loss)
    try binder.markLog.append([note(String.randomID())])
    #expect(try binder.marks().marks().count == 1)
    #expect(try space.contents("Maps/Marks").count == 1)
  }

  @Test func aWaitingCommandKeepsTheMarkAddedMeanwhile() throws {
    let space = try Workspace(.small)
    let binder = try space.binder()
    let log = binder.markLog
    let (synced, added) = (String.randomID(), String.randomID())
    let bytes = try MarkFile.bytes(of: [note(synced)])
    try space.write(bytes, "Maps/Marks" / MarkFile.name(for: bytes, at: .now))
    let other = try binder.loader.cache.use { database in
      try database.transaction {
        let other = try ChildProcess("env", space.command(Workspace.program, ["mark", "show", synced, "Maps"]))
        // Time for it to list the folder and wait for the index. If it is slower, the result must be the same.
        Clock.sleep(seconds: 1)
        try log.append([note(added)])
        return other
      }
    }
    #expect(other.wait() == .exited(0))
    #expect(try log.hasMark(added))
    #expect(try log.hasMark(synced))
  }

  @Test func aSearchOutlivesItsPoints() throws {
    let book = SampleBook.small
    let space = try Workspace(book)
    try space.write(book.addressTable, "points.csv")
    let find = try space.binder().finder(addresses: AddressFile(path: space.root / "points.csv"))
    #expect(try find("110 Alder St").hits.first?.certainty == .confirmed)
    try space.shell("for n in 1 2 3; do cp points.csv $n.csv; bolt index --addresses $n.csv Maps; done")
    #expect(try find("110 Alder St").hits.first?.certainty == .confirmed)
  }

  private let queries = SampleBook.small.houses.map { "\($0.number) \($0.street)" }

  private func answers(_ find: (String) throws -> SearchResult) throws -> [String] {
    try queries.map { try find($0).hits.map { "\($0.sheet) \($0.rect) \($0.certainty)" }.joined() }
  }

  @Test func anEarlierViewDoesNotTakeASheetOutOfTheIndex() throws {
    let space = try Workspace(.small)
    try space.move("Maps/A2.pdf", "A2.pdf")
    let earlier = try space.binder()
    try space.move("A2.pdf", "Maps/A2.pdf")
    let later = try space.binder()
    let whole = try answers(later.finder())
    _ = try earlier.search(queries[0])
    #expect(try answers(later.finder()) == whole)
  }

  @Test func aSheetPrunedMeanwhileIsNotIndexedAsEmpty() throws {
    let space = try Workspace(.small)
    let whole = try answers(Binder(path: space.root / "Maps", cacheFolder: space.root / "other").finder())
    try space.move("Maps/A2.pdf", "A2.pdf")
    let earlier = try space.binder()
    try space.move("A2.pdf", "Maps/A2.pdf")
    let later = try space.binder()
    _ = try (later.load(.sheets).series, earlier.load(.sheets).series)
    #expect(try answers(later.finder()) == whole)
  }

  @Test func aBatchThatSpansTwoEditionsMixesNeither() throws {
    let space = try Workspace(.small)
    let find = try space.binder().finder()
    _ = try answers(find)
    try space.shell(
      "cd Maps; for n in 1 2 3; do mv A$n.pdf x; mv B$n.pdf A$n.pdf; mv x B$n.pdf; done; cd ..; bolt index Maps")
    #expect(try answers(find) == answers(space.binder().finder()))
  }
}
