import BoltBase
import BoltKit
import BoltPlaces
import BoltSamples
import BoltSearch
import BoltSystem
import TestSupport
import Testing

extension PageDraft {
  /// Level streets down the page, each with one row of these numbers above it.
  static func streets(_ streets: KeyValuePairs<String, [String]>) -> PageDraft {
    var page = PageDraft(width: 600, height: Double(streets.count) * 120 + 60)
    for (row, (name, numbers)) in streets.enumerated() {
      let y = Double(row) * 120 + 80
      page.color(stroke: 0xCCCCCC, width: 10)
      page.path([Point(10, y), Point(590, y)], "S")
      page.text(name, centeredAt: Point(300, y), size: 8)
      for (column, number) in numbers.enumerated() {
        page.text(number, centeredAt: Point(60 + Double(column) * 60, y - 22), size: 6)
      }
    }
    return page
  }

  /// With one more street, down the right side.
  func crossed(by name: String) -> PageDraft {
    var page = self
    page.path([Point(520, 10), Point(520, bounds.height - 10)], "S")
    page.text(name, centeredAt: Point(520, 140), size: 8, degrees: 90)
    return page
  }
}

struct SearchTests {
  static let oddStreets = PageDraft.streets([
    "219TH ST": ["112-10", "112-12", "112-14"], "North Avenue": ["412", "412A", "414"],
    "St Marks Pl": ["208", "208½", "210"], "E 1700 S": ["840", "842", "844"],
    "39.2 RD": ["N6W23001", "N6W23003"], "Hauptstraße": ["11", "13", "13 B"],
    "Rue Émile Zola": ["28", "30-34", "36", "38"], "N MAIN ST": ["100", "102", "104"],
    "S MAIN ST": ["100", "106", "108"], "ASH CT": ["8", "10S", "12"], "S ASH CT": ["6", "8", "12"],
    "BROADWAY": ["20", "22", "24"], "COUNTY ROAD 12": ["502", "504"], "LOT LN": ["2", "4", "6", "2", "4", "6"],
  ]).crossed(by: "UNION AVE")

  static let typed = [
    "112-10 219 street": "112-10 219TH ST", "112 10 219th St., Queens, NY 11427": "112-10 219TH ST",
    "219th st 112-12": "112-12 219TH ST", "112-14 219": "112-14 219TH ST",
    "412a north ave apt 3": "412A North Avenue", "412 N Av #2 Springfield": "412 North Avenue",
    "208 1/2 saint marks place": "208½ St Marks Pl", "208 St. Mark's Pl": "208 St Marks Pl",
    "842 East 1700 South": "842 E 1700 S", "n6 w23001 39.2 road": "N6W23001 39.2 RD",
    "Hauptstr. 13b": "13 B Hauptstraße", "haupt strasse 13, 91472 Ipsheim": "13 Hauptstraße",
    "30-34 rue emile zola": "30-34 Rue Émile Zola", "20 broadway": "20 BROADWAY", "502 CR 12": "502 COUNTY ROAD 12",
    "100 south main street": "100 S MAIN ST", "10S Ash Ct": "10S ASH CT", "8 S Ash Ct": "8 S ASH CT",
    "13 b hauptstrasse": "13 B Hauptstraße",
  ]

  static let doubtful = [
    "32 rue emile zola", "100 main st", "102 S Main St", "412 Nort Avenue", "208 St Marks Ave",
    "112-10 219th Street Bridge Road", "414B North Ave", "412 North Ave Spur", "412 North Ave 1/2",
    "208 St Marks Pl, NW", "208 St Marks, Ave", "Broadway & 20", "20 and Broadway", "20 Broadway Ct", "6 Lot Ln",
    "10 S Ash Ct", "Broadway + 20", "20 / Broadway", "Main & Union",
  ]

  @Test func aDirectionMarksAStreetThatLiesOnNoLine() throws {
    var sheet = PageDraft.streets(["ASH ST W": []])
    sheet.text("ABILENE ACRES N", centeredAt: Point(200, 150), size: 8)
    sheet.text("BALL FIELD N", centeredAt: Point(400, 150), size: 11)
    let space = try Workspace()
    try space.write(sheet, "Maps/A1.pdf")
    #expect(try space.bolt("streets", "--json", "Maps")["streets"]["name"] == ["ABILENE ACRES N", "ASH ST W"])
  }

  @Test(arguments: [(6.0, "likely"), (18, "possible")])
  func aNumberInLargeLetteringMayNameASheet(size: Double, certainty: String) throws {
    var sheet = PageDraft.streets(["RANGELINE ST N": []])
    for (number, x) in [("1112", 200.0), ("1114", 300), ("1116", 400)] {
      sheet.text(number, centeredAt: Point(x, 58), size: size)
    }
    let space = try Workspace()
    try space.write(sheet, "Maps/A1.pdf")
    #expect(try space.binder().search("1114 Rangeline St N").hits.map(\.certainty.rawValue) == [certainty])
  }

  @Test func addressesAsPeopleTypeThem() throws {
    let space = try Workspace()
    try space.write(Self.oddStreets, "Maps/A1.pdf")
    let find = try space.binder().finder()
    for (query, title) in Self.typed {
      #expect(try find(query).hits.map { "\($0.title) \($0.certainty)" }.first == title + " likely", "\(query)")
    }
    for query in Self.doubtful {
      let result = try find(query)
      // It offers something, so it did not pass by failing to read the query.
      #expect(!result.hits.isEmpty || !result.nearby.isEmpty || result.message != nil, "\(query)")
      #expect(!result.hits.contains { $0.certainty != .possible }, "\(query)")
    }
    #expect(try find("32 rue emile zola").hits.map(\.text) == ["30-34"])
    #expect(try find("10 S Ash Ct").hits.map(\.title) == ["10S ASH CT"])
    #expect(try find("Main & Union").hits.map(\.text).sorted() == ["N MAIN ST & UNION AVE", "S MAIN ST & UNION AVE"])
    #expect(try find("S Main & Union").hits.map(\.certainty) == [.likely])
    #expect(try find("208 St Makrs Pl").suggestions == ["St Marks Pl"])
  }

  @Test(arguments: [true, false]) func everyHouseOfTheTownIsFoundAndNoneIsInvented(isGeoreferenced: Bool) throws {
    let book = SampleBook().with { $0.isGeoreferenced = isGeoreferenced }
    let space = try Workspace(book)
    let find = try space.binder().finder()
    let houses = book.houses.filter(\.isLabeled)
    let real = Set(book.houses.map { "\($0.number) \($0.street)" })
    var likely = 0
    for house in houses {
      guard let hit = try find("\(house.number) \(house.street)").hits.first, hit.certainty == .likely else { continue }
      likely += 1
      #expect(hit.place.map { $0.meters(to: Town.place(of: house.center)) < 1 } ?? !isGeoreferenced)
    }
    #expect(likely * 100 >= houses.count * 95)
    var random = Seeded(9)
    let madeUp = houses.map { "\($0.number) \(random.pick(houses).street)" }.filter { !real.contains($0) }
    #expect(try Set(madeUp.flatMap { try find($0).hits.map(\.certainty) }) == [.possible])
  }

  @Test func numbersStreetsCrossingsAndPlaces() throws {
    let space = try Workspace(SampleBook())
    let binder = try space.binder()
    #expect(try binder.search("21").hits.isEmpty)
    #expect(try binder.search("2026").hits.isEmpty)
    #expect(
      try binder.search("21", sheet: "A1", prefix: true).hits.map(\.text).distinct == [
        "210", "211", "214", "215", "218",
      ])
    #expect(try binder.search("214 ced", prefix: true).hits.first?.title == "214 CEDAR ST")
    #expect(try binder.search("cedar street").hits.map(\.sheet).prefix(3) == ["A1", "A2", "A3"])
    #expect(
      try binder.search("115 Cedar St").hits.map { [$0.sheet, $0.plate] } == [["A1", "Plate1"], ["Plate1", nil]])
    let crossing = try #require(binder.search("Cedar & 2nd").hits.first)
    for sign in ["&", "and", "at", "@", "+", "/"] {
      #expect(try binder.search("Cedar \(sign) 2").hits.first == crossing, "\(sign)")
    }
    #expect(
      try binder.search("214 N Cedar St").message
        == "214 CEDAR ST may not be the place: the street has another suffix or direction.")
    let place = try #require(crossing.place)
    #expect(crossing.text == "CEDAR ST & 2ND AVE")
    #expect(crossing.sheet == "A1")
    #expect(
      try binder.search("\(place.lat), \(place.lon)").hits[0].rect.center.distance(to: crossing.rect.center) < 0.1)
    let absent = try binder.search("212 Cedar St")
    #expect(absent.hits.isEmpty)
    #expect(absent.nearby.map(\.text) == ["210", "214", "CEDAR ST"])
    #expect(absent.message == "212 is not on CEDAR ST on these maps.")
    #expect(
      try space.bolt("search", "214", "Cedar", "St", "--image", "house.png", "Maps").output.has("214 CEDAR ST  likely"))
    #expect(try space.read("house.png").count > 9000)
  }

  @Test func oneMessageServesEveryCommand() throws {
    let space = try Workspace.withHydrants(.small)
    let message = "F26-01234 STRUCTURE FIRE 214 CEDAR ST APT 3 X: 2ND AVE / 3RD AVE E2 L1"
    let found = try space.bolt("search", message, "--json", "Maps")
    #expect(found["hits"]["certainty"] == ["likely"])
    #expect(found.json["query"].string == message)
    #expect(found["understood"]["text"].prefix(4) == ["214 CEDAR ST", "3", "2ND AVE", "3RD AVE"])
    #expect(try space.bolt("nearest", message, "--json", "Maps").json["from"]["text"].string == "214")
    #expect(
      try space.bolt("route", message, "--from", "Alder St 100 ft east of 1st", "Maps").output.has("214 CEDAR ST is on")
    )
    let contradicted = try space.bolt("runsheet", "214 CEDAR ST X: 4TH AVE / 5TH AVE", "--out", "run.pdf", "Maps")
    #expect(contradicted.status == 1)
    #expect(contradicted.errors.has("cross streets do not fit"))
    #expect(!space.exists("run.pdf"))
    let ref = SampleBook.small.hydrants[0].id
    #expect(try space.bolt("search", "hydrant", ref.lowercased(), "--json", "Maps")["hits"]["kind"].first == "mark")
  }

  @Test func aNameIsCarriedAcrossASheetThatLacksIt() throws {
    let space = try Workspace()
    try space.write(.streets(["MILL RD": ["2", "4", "6"]]), "Maps/A1.pdf")
    try space.write(.streets(["": ["20", "22", "24"]]), "Maps/A2.pdf")
    for name in ["A1", "A2"] {
      try space.write(
        space.text("Maps/\(name).pdf").replacing("10 100 m 590 100 l", with: "-9 100 m 609 100 l"), "Maps/\(name).pdf")
    }
    #expect(try space.binder().search("22 Mill Rd").hits.map { "\($0.sheet) \($0.certainty)" } == ["A2 likely"])
  }

  @Test func shieldsAndPageReferencesAreNoAddresses() throws {
    var drawn = PageDraft.streets(["MILL RD": ["2", "4", "6", "8"]])
    drawn.path(Rect(around: Point(450, 80), width: 16, height: 14).corners, "f")
    drawn.text("47", centeredAt: Point(450, 80), size: 7)
    drawn.text("SEE MAP", centeredAt: Point(500, 140), size: 6)
    drawn.text("1603", centeredAt: Point(500, 147), size: 6)
    let space = try Workspace()
    try space.write(drawn, "Maps/A1.pdf")
    #expect(try ["47", "1603", "8"].map { try space.binder().search($0).hits.count } == [0, 0, 1])
  }

  @Test func theIndexFollowsTheFolderAndMendsItself() throws {
    let space = try Workspace(SampleBook())
    try space.write(SampleBook().houses.map { "\($0.number) \($0.street)\n" }.joined(), "queries")
    func answers() throws -> String { try space.bolt("search", "--batch", "queries", "--json", "Maps").output }
    let whole = try answers()
    try space.move("Maps/A2.pdf", "A2.pdf")
    #expect(try !answers().has("\"sheet\":\"A2\""))
    try space.move("A2.pdf", "Maps/A2.pdf")
    #expect(try answers() == whole)
    #expect(try space.shell("BOLT_CACHE=/dev/null bolt search --batch queries --json Maps").output == whole)
    for damage in [
      "echo junk > $f", "truncate -s 50000 $f", "head -c 200000 /dev/zero | dd of=$f bs=16384 seek=8 conv=notrunc",
      "printf '\\1' | dd of=$f bs=1 seek=61 conv=notrunc",
    ] {
      try #require(space.shell("f=$(ls cache/*/*.sqlite) && " + damage).status == 0)
      #expect(try answers() == whole, "\(damage)")
    }
  }

  @Test func aMissingAddressFileDoesNotStopACrew() throws {
    let space = try Workspace(.small)
    try space.write("[addresses]\nfile = gone.csv", "Maps/bolt.ini")
    let run = try space.bolt("search", "110 Alder St", "Maps")
    #expect(run.output.has("likely"))
    #expect(run.errors.has("gone.csv"))
    #expect(try space.binder().faults() == ["missing-addresses -"])
    #expect(try space.bolt("audit", "Maps").status == 2)
  }
}
