import TestSupport
import Testing

@testable import BoltBase
@testable import BoltPlaces
@testable import BoltSearch

/// Addresses that only the address points know.
struct SpellingTests {
  /// Each row is a number, a street and perhaps a unit. They lie 10 m apart, in their order.
  private func searcher(_ rows: String...) -> Searcher { searcher(rows: rows) }

  private func searcher(rows: [String]) -> Searcher {
    var lists = PlaceLists(pages: [IndexedPage(Village.page("A1"))])
    lists.hasAddressPoints = true
    lists.points = rows.enumerated().map { position, row in
      let cells = row.parts("|")
      var point = AddressPoint(
        number: cells[0], street: cells[1], place: Village.ground(100 + 10 * Double(position), 100))
      point.unit = cells.dropFirst(2).first
      return KeyedPoint(point, street: StreetName(point.streetWords))
    }
    lists.pointStreets = lists.points.map { StreetName($0.point.streetWords) }.distinct
    return Downtown.searcher(lists)
  }

  @Test(arguments: [
    ("7B", "7 b"), ("126/d", "126D"), ("1-k103", "1 K 103"), ("53 C/D", "53cd"), ("12 ter", "12TER"),
    ("7 quater", "7quater"),
    ("227-16 1/2", "227-16½"), ("W120N9500", "W120 N9500"), ("Rear-12", "REAR-12"),
  ])
  func aNumberIsFoundAsItIsSpelledAndAsItIsTyped(spelled: String, typed: String) {
    let plain = ["1", "7", "12", "53", "103", "126"].map { $0 + "|Mill Lane" }
    let searcher = searcher(plain[0], plain[1], plain[2], plain[3], plain[4], plain[5], spelled + "|Mill Lane")
    for query in [spelled, typed].flatMap({ ["\($0) Mill Lane", "Mill Lane \($0)"] }) {
      #expect(searcher.search(query).surePlace?.text == spelled, "\(query)")
    }
  }

  @Test(arguments: [
    ("Town & Country Dr", "town and country drive"), ("Lewis and Clark Rd", "Lewis & Clark Rd"),
    ("21st Ave", "21 st ave"), ("3rd St", "3 rd st"),
    ("W 59th St", "w 59 th st"), ("Larch Lane", "LARCH LA"), ("Hollis Court Blvd", "HOLLIS COURT BL"),
    ("Highway 9", "HW 9"), ("I 70 WB", "I-70 W/B"),
    ("S Circle Dr", "south circle drive"), ("Calle Mayor", "C/ Mayor"), ("Mühlenweg", "Muehlenweg"),
    ("Walla Walla Rd", "walla walla rd"),
  ])
  func aNameIsTheSameHoweverItIsWritten(name: String, typed: String) {
    #expect(searcher("140|" + name, "140|I 70 EB").search("FALL 140 \(typed) E2").surePlace?.street == name)
  }

  @Test(
    arguments: [
      ("9 Oak St Apt 3", "3", 110), ("9 Oak St #4b", "4-B", 120), ("3/9 Oak St", "3", 110),
      ("9 Apt 3 Oak St", "3", 110), ("9C Oak St", "C", 130),
      ("LOC: 9 OAK ST CITY: GASTON APT: 3", "3", 110), ("9 Oak St Bldg 2 Apt 5", "Bldg 2 Unit 5", 140),
      ("9 Oak St Apt 5", "Bldg 2 Unit 5", 140),
      ("9 Oak St, 4B", "4-B", 120), ("9 Oak St Bldg 1 Apt 4B", "4-B", 120), ("FALL 9 OAK ST APT 3 AND 5", nil, 100),
      ("FALL 9 OAK ST UNIT 3 RESPONDING", nil, 100), ("9 Oak St Bldg 3", nil, 100),
      ("9 Oak St Apt 5 Bldg 2", "Bldg 2 Unit 5", 140), ("9 Oak St Apt 5 Bldg 1", nil, 100),
      ("9 Oak St Apt 4 B", "4-B", 120), ("9 Oak St Apt 3 or 4", nil, 100), ("FIRE 9 OAK ST NOT APT 3", nil, 100),
      ("FIRE 9 OAK ST APT 13 AND APT 3", nil, 100), ("FIRE 9 OAK ST CALLER AT 200 ELM ST APT 3", nil, 100),
      ("9 Oak St Apt 77", nil, 100),
      ("9 Oak St", nil, 100),
    ] as [(String, String?, Int)])
  func aUnitThatThePointsKnowIsGoneTo(query: String, unit: String?, x: Int) throws {
    let result = searcher("9|Oak St", "9|Oak St|3", "9|Oak St|4-B", "9|Oak St|C", "9|Oak St|Bldg 2 Unit 5").search(
      query)
    let hit = try #require(result.surePlace, "\(result.message ?? "")")
    #expect(hit.unit == unit)
    #expect(hit.rect.center.x.whole == x)
  }

  @Test func aHouseOfUnitsAloneLiesAtItsMiddleOne() {
    let result = searcher("9|Oak St|1", "9|Oak St|2", "9|Oak St|3").search("9 Oak St Apt 77")
    #expect(result.hits.map(\.rect.center.x.whole) == [110])
    #expect(result.reading == "Read as 9 Oak St; unit 77.")
  }

  @Test func unitsThatLieFarOffMayBeAnotherHouse() {
    let between = (1...40).map { "\($0)|Elm St" }
    let result = searcher(rows: ["9|Oak St"] + between + ["9|Oak St|1"]).search("9 Oak St")
    #expect(result.surePlace == nil)
    #expect(result.message == "The address file has this address in more than one place.")
  }

  @Test func aNumberWithinAListedRangeIsPossible() {
    #expect(
      searcher("130-134|Oak St", "8|Oak St").search("132 Oak St").hits.map { "\($0.text) \($0.certainty)" } == [
        "130-134 possible"
      ])
  }

  @Test func aDirectionThatMayBeTheTownsLeavesBothStreets() {
    let searcher = searcher("102|Elm St", "102|Elm St N")
    let hits = searcher.search("102 Elm St North Heron Lake").hits
    #expect(Set(hits.map { "\($0.title) \($0.certainty)" }) == ["102 Elm St possible", "102 Elm St N possible"])
    #expect(searcher.search("102 Elm St North, Heron Lake").surePlace?.street == "Elm St N")
    #expect(searcher.search("102 Elm St, North Heron Lake").surePlace?.street == "Elm St")
  }

  @Test func aStreetThatTheMessageNamesApartIsAnotherStreet() {
    #expect(searcher("51|Chapel Rd E").search("ALARM;51 CHAPEL RD;CHAPEL RD E").surePlace == nil)
  }

  @Test func anOutlineIsItsOwnOutline() {
    var random = Seeded(25)
    for _ in 0..<2000 {
      let outline = HouseNumber.outline(of: random.text(from: ["1", "20", "-", " ", "a", "/", ";"], most: 6))
      #expect(HouseNumber.outline(of: outline) == outline)
    }
  }
}
