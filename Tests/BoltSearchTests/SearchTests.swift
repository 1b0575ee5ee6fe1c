import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltSearch
@testable import BoltViewModel

struct SearchTests {
  private static let lists = Village.lists([
    "CEDAR ST": ["210", "214"], "N MAIN ST": ["100", "102"], "S MAIN ST": ["100"], "219TH ST": ["112-10"],
    "Hauptstraße": ["13 B"], "St Marks Pl": ["208½"], "Via Roma": ["10", "10/a", "10/e", "12"],
  ])

  private func search(_ query: String, isPrefix: Bool = false, in lists: PlaceLists = lists) -> SearchResult {
    Searcher(Gazetteer(MemoryTables(lists)), options: SearchOptions(isPrefix: isPrefix), gaps: []).search(query)
  }

  @Test func aHouseWithAnotherLetterIsNotTakenForIt() { #expect(search("Via Roma 12/b").surePlace == nil) }

  @Test(arguments: [
    ("214 cedar street", "214 CEDAR ST"), ("Cedar St 214", "214 CEDAR ST"), ("100 south main", "100 S MAIN ST"),
    ("112 10 219 St., Queens, NY 11427", "112-10 219TH ST"), ("Hauptstr. 13b", "13 B Hauptstraße"),
    ("Via Roma 10/a", "10/a Via Roma"), ("10/E via roma", "10/e Via Roma"), ("Via Roma 10a", "10/a Via Roma"),
    ("Via Roma 10", "10 Via Roma"),
    ("208 1/2 saint marks place apt 3", "208½ St Marks Pl"),
  ])
  func anAddressAsPeopleTypeIt(query: String, title: String) { #expect(search(query).surePlace?.title == title) }

  @Test(arguments: [
    ("100 Main St", ["100 N MAIN ST", "100 S MAIN ST"]), ("102 S Main St", ["102 N MAIN ST"]),
    ("214 Cedar Ave", ["214 CEDAR ST"]), ("214 N Cedar St", ["214 CEDAR ST"]),
  ])
  func aDoubtfulAddressIsOnlyPossible(query: String, titles: [String]) {
    let hits = search(query).hits
    #expect(hits.map(\.title) == titles)
    #expect(Set(hits.map(\.certainty)) == [.possible])
  }

  @Test func aMissingNumberOffersItsNeighbors() {
    let result = search("212 Cedar St")
    #expect(result.hits == [])
    #expect(result.nearby.map(\.text) == ["210", "214", "CEDAR ST"])
  }

  @Test(
    arguments: [
      (["E ST", "EAST ST"], "E St", "E ST"), (["E ST", "EAST ST"], "East St", "EAST ST"),
      (["EAST ST"], "E St", "EAST ST"),
      (["E ST"], "East St", nil),
    ] as [([String], String, String?)])
  func aLetteredStreetIsNoDirection(streets: [String], typed: String, found: String?) {
    let lists =
      streets.count == 1
      ? Village.lists([streets[0]: ["102"]]) : Village.lists([streets[0]: ["102"], streets[1]: ["102"]])
    #expect(search("102 " + typed, in: lists).surePlace?.street == found)
  }

  @Test func aStreetOfExactlyTheNameDoesNotHideTheOneThatCrosses() {
    var lists = Village.lists(["ASH ST": [], "ASH ST W": [], "GARTH AV N": []])
    lists.pages[0].pageStreets[2].lines = [[Point(300, 100), Point(300, 400)]]
    #expect(search("Ash St & Garth Av", in: lists).surePlace?.title == "ASH ST W & GARTH AV N")
    #expect(search("N Garth Ave / W Ash St", in: lists).surePlace?.title == "GARTH AV N & ASH ST W")
    #expect(search("Ash St", in: lists).hits.map(\.text) == ["ASH ST", "ASH ST W"])
    #expect(search("500 W Ash St", in: lists).nearby.map(\.text) == ["ASH ST W"])
    lists.pages[0].pageStreets[2].lines = [[Point(300, 0), Point(300, 400)]]
    #expect(search("Ash St & Garth Av", in: lists).hits.map(\.certainty) == [.possible, .possible])
  }

  @Test(
    arguments: [
      ("H-12", "Hydrant H12 (OUT OF SERVICE) likely"), ("hydrant 7", "Hydrant 007 likely"), ("7", "Hydrant 007 likely"),
      ("propane", "Hazard: Propane tank possible"), ("propane tank", "Hazard: Propane tank likely"), ("H-1", nil),
    ] as [(String, String?)])
  func aMarkIsFoundByItsNumberOrItsText(query: String, found: String?) {
    let place = MarkValue.place(MarkPlace(ground: Village.ground(300, 300)))
    let marks = [
      Mark("a", .kind("hydrant"), .ref("H12"), .status("out of service"), place),
      Mark("b", .kind("hydrant"), .ref("007"), place), Mark("c", .kind("hazard"), .text("Propane tank"), place),
    ]
    let tablet = Tablet()
    tablet.open(Self.lists)
    MarkPart.all(of: marks.map { CommentedMark($0, comments: []) }).forEach(tablet.marks.setSaved)
    let hits = tablet.search(query, options: SearchOptions(), at: Timestamp())?.hits
    #expect(hits?.map { "\($0.text) \($0.certainty)" } == [found].compactMap { $0 })
  }

  @Test func theNumberInARoadsNameIsNoHouse() {
    var lists = Village.lists(["BUSINESS LOOP 70 W": [], "WEST BLVD": ["70"], "GARTH AV": []])
    lists.pages[0].pageStreets[2].lines = [[Point(300, 0), Point(300, 100)]]
    #expect(search("Business Loop 70 W & Garth", in: lists).surePlace?.title == "BUSINESS LOOP 70 W & GARTH AV")
  }

  @Test(arguments: [
    ("82127", ["82-127 likely"]), ("2145", ["214-5 likely"]), ("2143", ["21-43 possible", "214-3 possible"]),
  ])
  func aNumberWithoutItsHyphen(typed: String, found: [String]) {
    let lists = Village.lists(["ASH ST": ["82-127", "214-5", "21-43", "214-3"]])
    #expect(search(typed + " Ash St", in: lists).hits.map { "\($0.text) \($0.certainty)" } == found)
  }

  @Test func aTravelDirectionMayBePartOfAName() {
    let lists = Village.lists(["ASH AVE": ["9"], "Ash Ave Eastbound Roadbed": ["9"]])
    #expect(search("9 Ash Avenue EB Roadbed", in: lists).surePlace?.street == "Ash Ave Eastbound Roadbed")
  }

  @Test func aMisspelledStreetIsSuggested() { #expect(search("214 Cedra St").suggestions == ["CEDAR ST"]) }

  @Test func aPrefixFindsWhatIsStillBeingTyped() {
    #expect(search("21", isPrefix: true).hits.map(\.text) == ["210", "214"])
  }

  @Test func anAddressPointConfirmsALabel() {
    var lists = Self.lists
    let street = StreetName("Cedar Street")
    lists.hasAddressPoints = true
    lists.pointStreets = [street]
    lists.points = [
      KeyedPoint(AddressPoint(number: "214", street: street.text, place: Village.ground(152, 28)), street: street)
    ]
    #expect(search("214 Cedar St", in: lists).hits.map(\.certainty) == [.confirmed])
  }

  @Test(arguments: [(Village.ground(152, 400), false), (Village.ground(152, 28), true)])
  func aPointThatIsFarOffOrRoundedConfirmsNothing(place: LonLat, isRough: Bool) {
    var lists = Self.lists
    let street = StreetName("Cedar St")
    var point = AddressPoint(number: "214", street: street.text, place: place)
    point.doubt = isRough ? .rounded : nil
    lists.hasAddressPoints = true
    lists.pointStreets = [street]
    lists.points = [KeyedPoint(point, street: street)]
    let result = search("214 Cedar St", in: lists)
    #expect(result.hits.map(\.certainty) == (isRough ? [.likely] : [.likely, .possible]))
    #expect((result.message?.has("The address file puts it 36") ?? false) == !isRough)
  }

  @Test func theTabletAnswersTheSameFromWhatItIsSent() throws {
    let tablet = Tablet()
    #expect(tablet.search("214", options: SearchOptions(), at: Timestamp()) == nil)
    tablet.open(try #require(PlaceLists(packed: Self.lists.packed)))
    #expect(tablet.search("214 Cedar St", options: SearchOptions(), at: Timestamp()) == search("214 Cedar St"))
  }

  @Test func numberKeysAreStable() {
    var random = Seeded(10)
    for _ in 0..<3000 {
      guard let number = HouseNumber(random.text(from: ["1", "20", "-", " ", "A", "n", "W", "/", "½", "bis"], most: 5))
      else { continue }
      #expect(HouseNumber(number.key) == number)
    }
  }
}
