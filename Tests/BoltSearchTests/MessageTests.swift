import TestSupport
import Testing

@testable import BoltBase
@testable import BoltPlaces
@testable import BoltSearch

struct MessageTests {
  private let searcher = Downtown.searcher()

  @Test(arguments: [
    "STRUCTURE FIRE 214 CEDAR ST X: 2ND AVE / 3RD AVE", "214 CEDAR ST (2ND/3RD)", "Hill Market, 214 Cedar St",
    "26-004411 14:32 ALARM-COMMERCIAL 214 CEDAR ST STE 2 XSTS: 2ND AVE/3RD AVE E2 L1", "#210 214 Cedar St",
    "“214 Cedar St”",
    "TYPE: FALL; LOC: 214 CEDAR ST; UNIT: M3; NOTES: 67 YOM, CB 555-1234", "214 CEDAR ST 67 YOM CHEST PAIN",
    "ENGINE 2 RESPOND TO 214 CEDAR ST FOR A LIFT ASSIST", "SMOKE IN BUILDING 214 CEDAR ST", "FIRE-214 CEDAR ST-APT 3",
    "E2/214 CEDAR ST/2ND AVE/3RD AVE", "MED-214 CEDAR ST-HERON LAKE", "214 CEDAR ST 2ND FLOOR",
    "214 CEDAR ST W/ ENTRAPMENT",
    "214 CEDAR STREET.CALLER STATES SMOKE", "214 CEDAR ST 1.0027 -0.0004", "214 APT 2 CEDAR ST",
    "214 CEDAR ST NO INJURIES", "214 CEDAR ST FALL VICTIM", "214 CEDAR ST PT IS ALERT",
    "MEDICAL\n214 CEDAR ST\nBETWEEN 2ND AVE AND 3RD AVE", "PRIORITY 2 214 CEDAR X 2ND & 3RD", "214 CEDAR ST & 2ND AVE",
    "FIRE 214 CEDAR ST SMOKE ON 2ND AND 3RD FLOOR", "214 CEDAR ST ENGINES 1 AND 4 RESPOND",
    "214 CEDAR ST X-ST: WALNUT ST / 3RD AVE",
    "FIRE 214 CEDAR ST ** REPEAT ** 214 CEDAR STREET", "12/27/2026 1432 214 CEDAR ST -0.0004, 1.0027",
    "1:214 CEDAR ST", "FIRE214CEDAR ST", "ALARM 000214 CEDAR ST", "Loc: 214.00 CEDAR ST", "Loc:~214~CEDAR~ST~ Name:",
    "FIRE|214|CEDAR|ST|",
    "214, CEDAR ST", "FIRE 202601141432001234-01, 214 Cedar St", "DIABETIC 214 CEDAR ST BLOOD SUGAR IS 310",
    "214 CEDAR ST ADDRESS IS CORRECT 14:32", "214 CEDAR ST UPDATE: 214 CEDAR ST X: 2ND AVE / 3RD AVE",
    "PARK VIEW APTS 214 CEDAR ST", "214 Cedar St EB", "Run 58237/214 CEDAR ST/FALL", "3/214 Cedar St",
    "BLDG 3,214 CEDAR ST",
    "214 CEDAR ST WEST GASTON",
    "214 CEDAR ST ST HELENS", "County Dispatch 102 Fox Run Type: FIRE Address: 214 CEDAR ST",
    "Street: Cedar St | Number: 214",
    "Address: Cross: 214 CEDAR ST", "214 CEDAR ST RM 216", "214 CEDAR ST 47.1234, -120.1234",
  ])
  func theHouseIsFoundAmongOtherWords(message: String) {
    #expect(searcher.search(message).surePlace?.title == "214 CEDAR ST", "\(searcher.search(message).message ?? "")")
  }

  @Test func aPrintedNameIsNoSurveyAndAStreetHasNoFlats() {
    #expect(searcher.search("Hickman High School").surePlace?.caveat != nil)
    #expect(searcher.search("214 Cedar St").surePlace?.caveat == nil)
    #expect(searcher.search("Broadway #1").hits.map(\.certainty) == [.possible])
  }

  @Test(arguments: [
    ("FIRE 20 BROADWAY TRUCKS STAGE OUTSIDE", "20 BROADWAY"), ("ALARM 8941 219TH ST UNITS: E2", "89-41 219TH ST"),
    ("89 41 219 St", "89-41 219TH ST"), ("B3 PRIO 1 HAUPTSTRASSE 12 BRAND", "12 Hauptstraße"),
    ("Brand Wohnung Hauptstr.12 Ecke 2nd Ave", "12 Hauptstraße"), ("MVA 102 US HWY 9 2 CARS", "102 US 9"),
    ("100 MAIN ST X: 1ST AVE / 2ND AVE", "100 N MAIN ST"), ("100 MAIN ST (3RD AVE/4TH AVE)", "100 S MAIN ST"),
    ("200 BLK CEDAR ST", "200 block of CEDAR ST"), ("FIRE 2XX CEDAR", "200 block of CEDAR ST"),
    ("Cedar St 210 block", "200 block of CEDAR ST"), ("8900 block of 219th St", "8900 block of 219TH ST"),
    ("CEDAR ST BTWN 2ND AND 3RD", "CEDAR ST between 2ND AVE and 3RD AVE"),
    ("MVA CEDAR ST/2ND AVE 2 CARS", "CEDAR ST & 2ND AVE"),
    ("ENGINE 2 CEDAR ST & 3RD AVE", "CEDAR ST & 3RD AVE"), ("Cedar x Second", "CEDAR ST & 2ND AVE"),
    ("2 CAR MVA AT CROSS ISLAND PKWY AND 2ND AVE", "CROSS ISLAND PKWY & 2ND AVE"), ("US-9 @ 4th", "US 9 & 4TH AVE"),
    ("FIRE ALARM HICKMAN HIGH SCHOOL E2", "Hickman High School"), ("hickman high sch", "Hickman High School"),
    ("CEDAR ST EB AT 2ND AVE", "CEDAR ST & 2ND AVE"), ("MEDIC 2 CEDAR ST / 2ND AVE", "CEDAR ST & 2ND AVE"),
    ("RTC CEDAR ST JUNCTION WITH 2ND AVE", "CEDAR ST & 2ND AVE"), ("MVA BROADWAY - 2ND AVE", "BROADWAY & 2ND AVE"),
    ("PRIORITY 1, 8 HILL RD", "8 HILL RD"), ("MVA CEDAR ST &amp; 2ND AVE", "CEDAR ST & 2ND AVE"),
    ("MVA;CEDAR ST;2ND AVE", "CEDAR ST & 2ND AVE"),
    ("1:89-41 219 ST", "89-41 219TH ST"), ("BLS 2 - 8941 219 ST", "89-41 219TH ST"),
    ("FALL 5 CROSS ISLAND PY OAKTON", "5 CROSS ISLAND PKWY"),
    ("Straße: Hauptstraße Haus-Nr.: 12 Ort: Bühl", "12 Hauptstraße"),
    ("THL 1 Hauptstraße Nr. 12", "12 Hauptstraße"), ("Florian 40/1 Hauptstraße 12", "12 Hauptstraße"),
    ("FALL 12 HAUPTSTRASSE #1 PT IN THE STREET", "12 Hauptstraße"), ("plate 1", "Plate1"),
  ])
  func otherPlacesAsTheyAreSaid(message: String, title: String) {
    #expect(searcher.search(message).surePlace?.title == title, "\(searcher.search(message).message ?? "")")
  }

  @Test(arguments: [
    ("214 CEDAR ST X: 3RD AVE / 4TH AVE", "cross streets do not fit"),
    ("214 CEDAR ST X: SHORE RD", "cross streets do not fit"),
    ("FIRE 214 CEDAR ST 102 FOX RUN", "also mean 102 FOX RUN"), ("214 & 216 CEDAR ST", "also mean 214 CEDAR ST"),
    ("FIRE 500 WALNUT ST CALLER AT 214 CEDAR ST", "No street named \"walnut st\""),
    ("FIRE 500 WALNUT X: CEDAR ST / 2ND AVE", "only as a cross street"),
    ("BRUSH FIRE BEHIND 214 CEDAR ST", "\"behind\""),
    ("MVA CEDAR ST / WALNUT ST", "No street named \"walnut st\""), ("100 N Main St So", ""),
    ("100 Fox Run Point", "may not be"),
    ("APT 214 CEDAR ST", "may not be"), ("MVA OLD HILL RD & 2ND AVE", ""), ("Alte Hauptstraße 12", "may not be"),
    ("FALL 1 HAUPTSTRASSE #12", "may not be"), ("FALL 12 HAUPTSTRASSE 1 ELEVEN", "may not be"),
    ("MVA CEDAR ST 2 INJURED", ""), ("3034 Hill Rd", "3034 is not on"), ("89 47 219th St", "89-47 is not on"),
    ("FIRE 214 CEDAR ST 0.0555, 1.0555", "coordinates lie"), ("10:14:67 CEDAR ST", "a time"),
    ("Cedar St north of 2nd", "This is the corner"),
    ("Cedar St 50 m north of 2nd", "straight line"), ("Hickman", ""), ("MM 102 US 9", ""),
    ("MVA TWENTY SECOND AVE & CEDAR ST", ""), ("MVA RED CEDAR ST & 2ND AVE", "\"red\" may be part"),
    ("FIRE CEDAR ST / 2ND FLOOR", ""),
    ("MEDIC 214 CEDAR ST / 2ND AVE", "could also mean"), ("FIRE 214 CEDAR ST SORRY MAKE THAT 216", "216 CEDAR ST"),
    ("FIRE 214 CEDAR ST THE ADDRESS IS 110", "110 CEDAR ST"),
    ("FIRE 214 CEDAR ST WRONG ADDRESS", "calls an address wrong"),
    ("LOC: 214 CEDAR ST X: 2ND AVE / 3RD AVE NOW AT 102 FOX RUN", "102 FOX RUN"),
    ("214 CEDAR ST FIRE OWNER ADDRESS: 102 FOX RUN", "214 CEDAR ST"),
    ("FIRE 89-25 WALNUT RD CEDAR ST / 2ND AVE", "walnut rd"),
    ("FIRE SHORE RD TOWN CEDAR ST / 2ND AVE", "cross streets of a place"),
    ("LOC: 950 BOWERY KEYHOLDER 214 CEDAR ST", "950 BOWERY"), ("E214 CEDAR ST / 2ND AVE", "214 CEDAR ST"),
    ("214B Cedar St", "214B"),
    ("MVA I-67 / CEDAR ST", "may belong to"), ("MVA US 67 / CEDAR ST", "may belong to"),
    ("FIRE 89-41 AND 89-43 219TH ST", "89-41"),
    ("FIRE 214 CEDAR ST AND 310", "310"), ("FIRE 110, 210 AND 310 CEDAR ST", "110"),
    ("FIRE 214 CEDAR ST SHOULD BE 310", "310"),
    ("FIRE 214 CEDAR ST CHANGED TO HILL RD / 2ND AVE", "correct itself"),
    ("FIRE 214 CEDAR ST ACTUALLY NEXT DOOR AT 218", "218"),
    ("FIRE 102 US 9 1/2", "may be part"), ("FIRE 214 CEDAR TREE LN", "cedar tree ln"),
    ("CALLER AT 214 CEDAR ST SAYS BLOOD SUGAR IS 310", "caller at"), ("FIRE 214 CEDAR ST. NEW ADDRESS: 310", "310"),
    ("214 Cedar St, sorry, 310", "310"),
    ("214 Cedar St or Hill Rd", "correct itself"), ("FIRE 214 CEDAR ST, MAKE THAT HILL RD", "correct itself"),
    ("FIRE 214 CEDAR ST ADDRESS IS WRONG", "wrong"),
    ("FIRE 110/310 CEDAR ST", "110"), ("FIRE 89-41 & 45 219 ST", "joined"),
    ("FIRE 1/2 MILE FROM 214 CEDAR ST", "mile from"), ("FIRE 214 CEDAR ST NOW AT 950 ELM AVE", "950 ELM AVE"),
    ("ACROSS THE STREET FROM 214 CEDAR ST", "across the street"), ("B 1 Hauptstraße", ""), ("Hauptstraße 1. OG", ""),
    ("200 BLK CEDAR ST X: SHORE RD", "do not fit"), ("Brand Lindenweg 7 Anrufer Hauptstraße 12", "lindenweg"),
    ("214 CEDAR ST CORRECTION 216", "correct itself"), ("214, 216 CEDAR ST", "also mean 214"),
    ("Hauptstraße 1 und 12", "also mean 12"), ("214 and 310 Cedar St", "also mean 214"),
  ])
  func whatIsInDoubtIsNeverSure(message: String, reason: String) {
    let result = searcher.search(message)
    #expect(!result.hits.contains { $0.certainty != .possible && $0.kind != .street })
    #expect(result.hits != [] || result.message != nil)
    #expect((result.message ?? "").has(reason), "\(result.message ?? "")")
  }

  @Test func aCallersAddressIsNamedAndDoesNotDisplaceTheFire() {
    for message in ["FIRE 214 CEDAR ST CALLER AT 102 FOX RUN", "CALLER AT 102 FOX RUN SEES FIRE AT 214 CEDAR ST"] {
      let result = searcher.search(message)
      #expect(result.hits.map { "\($0.title) \($0.certainty)" } == ["214 CEDAR ST likely", "102 FOX RUN possible"])
      #expect(result.message == "The message also names 102 FOX RUN.")
      #expect(result.surePlace?.title == "214 CEDAR ST")
      #expect(result.surePlace?.caveat == result.message)
    }
  }

  @Test func whatWasUnderstoodIsShown() {
    let result = searcher.search("FIRE 214 CEDAR ST APT 3B, GASTON X: 2ND/3RD")
    #expect(result.reading == "Read as 214 CEDAR ST; unit 3B; GASTON not checked; near 2ND AVE; near 3RD AVE.")
    #expect(
      result.evidence
        == "For: the street is named in full; the number is on that street; the cross streets meet it on both sides.")
    #expect(searcher.search("214 Cedar St").reading == nil)
  }

  @Test(arguments: [
    ("214 Cedar St", true), ("214 Cedar St, Heron Lake, OR 97000", true), ("FIRE 214 CEDAR ST HERON LK E2", true),
    ("214 Cedar St, 1234 AB Heron Lake", true), ("FALL 214 CEDAR ST CALLER JOHN GASTON", true),
    ("214 CEDAR ST, HRLK", true), ("214 Cedar St, smoke showing", true), ("216 Cedar St Heron Lake", true),
    ("214 Cedar St, Gaston", false), ("GASTON: 214 CEDAR ST", false), ("216 Cedar St Gaston", false),
    ("214 Cedar St, Salem", false), ("ADDR: 214 CEDAR ST; CITY: SALEM", false), ("Cedar & 2nd, Gaston", false),
    ("HERON LAKE FD: 214 CEDAR ST, SALEM", false), ("214 Cedar St, West Heron Lake", false),
    ("214 CEDAR ST, FALL RIVER", false), ("MUTUAL AID TO SALEM 214 CEDAR ST", false),
  ])
  func aTownMustFitWhereTheAddressPointsNameTowns(query: String, isSure: Bool) {
    let result = Downtown.searcher(Downtown.listsWithTowns).search(query)
    #expect(result.hits.map { $0.certainty != .possible } == [isSure])
    #expect(isSure || result.message?.has("is in Heron Lake, not") == true)
  }

  @Test(arguments: [
    "214 Cedar St, Gaston", "-0.000315, 1.081", "FIRE 9 ELM ST -0.000315, 1.081",
  ])
  func aPlaceBeyondTheBookIsGivenWithTheNearestEdge(query: String) {
    let result = Downtown.searcher(Downtown.listsWithTowns).search(query)
    #expect(result.surePlace == nil)
    #expect((result.message ?? "").has("lies beyond this book, 4.1 mi (6.6 km) east of the edge of Plate1"))
    #expect(result.nearby.first?.rect.center.x == 600)
  }

  @Test(arguments: [
    "X:-89.910456 Y:40.045123", "LAT: 40.045123 UNC: 20 LON: -89.910456", "?q=40.045123%2C-89.910456",
    "LL(-89:54:37.64,40:02:42.44)",
    "N40 02.707 W089 54.627", "40045123 -89910456", "40,045123 89,910456", "40.0001,-89.9999 NOW 40.045123,-89.910456",
  ])
  func coordinatesNearAHouseAreReadInAnyForm(text: String) {
    let query = Query("FIRE 214 CEDAR ST " + text, in: Gazetteer(MemoryTables(PlaceLists())))
    let gaps = query.positions(around: LonLat(lon: -90, lat: 40)).map(LonLat(lon: -89.910456, lat: 40.045123).meters)
    #expect(gaps.last ?? .infinity < 2)
  }

  @Test func coordinatesThatNoEngineCouldReachAreNamedAsFaulty() {
    #expect(searcher.search("214 CEDAR ST 47.1234, -120.1234").message?.has("taken as faulty") == true)
  }

  @Test(arguments: [
    ("0 00 10 S 1 00 10 E", 309, 309), ("Cedar St 100 m east of 2nd", 300.0, 50.0),
    ("BRUSH FIRE 328' W/O CEDAR ST & 2ND AVE", 100, 50),
    ("MVA CEDAR ST & 2ND AVE, 100 M EAST OF INTERSECTION", 300, 50), ("250m E of 2nd Ave on Cedar", 450, 50),
    ("2nd Ave approx 1/10 km south of Cedar St", 200, 150),
    ("S 0° 00' 09.72\" E 1° 00' 09.72\"", 300, 300), ("0 0.162 S, 1 0.162 E", 300, 300),
    ("HIKER DOWN LAT: -0.00270 LON: 1.00270 E2", 300, 300), ("1°00'09.72″E 0°00'09.72″S", 300, 300),
  ])
  func offsetsAndCoordinates(query: String, x: Double, y: Double) throws {
    let hit = try #require(searcher.search(query).surePlace, "\(searcher.search(query).message ?? "")")
    #expect(hit.kind == .place)
    #expect(hit.rect.center.distance(to: Point(x, y)) < 2)
  }

  @Test func aNumberThatIsNotFoundStillLeadsToItsStreetAndCorners() {
    #expect(searcher.search("1200 Shore Rd").nearby.map(\.kind) == [.street])
    let nearby = searcher.search("212 CEDAR ST X: 2ND AVE").nearby
    #expect(nearby.map(\.text) == ["210", "214", "CEDAR ST", "CEDAR ST & 2ND AVE"])
  }

  @Test func aQueryPastTheLimitIsRefused() {
    #expect(searcher.search(String(repeating: "a&", count: 8193)).message?.has("limit of 16384") == true)
  }

  private static let noise = """
    FIRE SMOKE ALARM MVA E2 L1 M3 14:32 1432 F26-0123 555-1234 12/27/2026 APT UNIT: ENGINE PRIORITY 1 2 12 20 67 100 YOM HILL \
    MARKET MAIN FOX CROSS X X: / & AT AND , ; ( ) # - N NO OF CALLER BLK FT ST AVE 2ND 3RD
    """.words

  @Test func noiseAroundAnAddressNeverMakesAnotherHouseSure() {
    var random = Seeded(22)
    var found = 0
    for _ in 0..<1500 {
      let street = random.pick(Downtown.streets)
      let number = random.pick(street.numbers.keys.sorted())
      let address = street.name == "Hauptstraße" ? "\(street.name) \(number)" : "\(number) \(street.name)"
      let sides = (0..<2).map { _ in random.text(from: Self.noise.map { $0 + " " }, most: 5) }
      let message = "\(sides[0])\(address) \(sides[1])"
      guard let hit = searcher.search(message).surePlace, hit.kind == .address else { continue }
      found += 1
      #expect(hit.title == "\(number) \(street.name)", "\(message)")
    }
    #expect(found > 750)
  }

  @Test func anySeparatorsAndFieldsAroundAnAddressLeaveItSure() {
    var random = Seeded(24)
    let fields = ["STRUCTURE FIRE", "F26-0123", "14:32:07", "E2 L1", "GASTON", "PRI 2", "BOX 8941", "Sunrise Deli"]
    for _ in 0..<600 {
      let separator = random.pick([" ", ";", "; ", "|", " * ", "/", "~", ":", " - ", "\t", "..."])
      let address = random.pick(["214 CEDAR ST", "00214 Cedar Street", "214CEDAR ST", "214 CEDAR ST APT 3"])
      let parts = [random.pick(fields), random.pick(fields), address, "2ND AVE & 3RD AVE", random.pick(fields)]
      let message = parts.joined(separator: separator)
      #expect(searcher.search(message).surePlace?.title == "214 CEDAR ST", "\(message)")
    }
  }

  @Test func anyWordsGetAnAnswer() {
    var random = Seeded(23)
    let pieces = Self.noise + ["CEDAR", "214", "2XX", "north", "US", "9", "0.0027", "°", "'", "é", "\n", "N/O", "."]
    let searchers = [
      searcher, Searcher(Gazetteer(MemoryTables(Downtown.listsWithTowns)), options: SearchOptions(isPrefix: true)),
    ]
    for _ in 0..<500 {
      let result = random.pick(searchers).search(random.text(from: pieces.flatMap { [$0, $0 + " "] }, most: 9))
      #expect(!result.hits.isEmpty || result.message != nil)
    }
  }
}
