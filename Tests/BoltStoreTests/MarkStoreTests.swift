import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltStore

struct MarkStoreTests {
  private func store() throws -> MarkStore {
    let store = MarkStore(try Schema.create(at: Database.memory))
    let marks = [
      Mark(
        "near", .kind("hydrant"), .ref("H-1"), .place(MarkPlace(ground: LonLat(lon: 1, lat: 1))),
        .field(name: "flow", value: "1,200")),
      Mark(
        "far", .kind("hydrant"), .place(MarkPlace(ground: LonLat(lon: 9, lat: 9))), .field(name: "flow", value: "400")),
      Mark("unplaced", .kind("hazard"), .text("Chlorine")), Mark("gone", .kind("hazard"), .removed(true)),
    ]
    try store.store(marks.reduce(into: MarkStore.MarkRows()) { $0.append($1) })
    return store
  }

  @Test func aMarkWithNoGroundIsInEveryArea() throws {
    let found = try store().marks(matching: MarkFilter(), in: .area(Rect(0, 0, 2, 2)))
    #expect(found.map(\.id).sorted() == ["near", "unplaced"])
  }

  @Test(arguments: [
    ("flow>=1000", ["near"]), ("flow=400", ["far"]), ("flow!=400", ["near", "unplaced"]), ("flow~20", ["near"]),
  ])
  func fieldsAreTested(test: String, expected: [String]) throws {
    var filter = MarkFilter()
    filter.fields = [try FieldTest(test)]
    #expect(try store().marks(matching: filter).map(\.id).sorted() == expected)
  }

  @Test(arguments: [("h-1", ["near"]), ("unpl", ["unplaced"]), ("unp", [])])
  func aMarkIsNamedByItsRefOrTheStartOfItsID(name: String, expected: [String]) throws {
    #expect(try (store().marks(withRef: name) + store().marks(withIDStarting: name)).map(\.id) == expected)
  }
}
