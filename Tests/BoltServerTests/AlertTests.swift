import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltServer
@testable import BoltStore
@testable import BoltSystem

/// The marks that plans leave.
struct Log {
  private var entries: [MarkEntry] = []

  var marks: [Mark] {
    entries.map(\.mark).distinct.map { id in
      var mark = Mark(history: entries.filter { $0.mark == id }, legend: Legend())
      mark.readExpiry()
      return mark
    }
  }

  mutating func add(_ plan: FeedPlan, author: String = "feed weather") {
    for (mark, change, time) in plan.changes {
      var entry = change.entry("entry-\(entries.count)", to: mark, by: author, at: time, legend: Legend())
      entry.sequence = entries.count + 1
      entries.append(entry)
    }
  }
}

let now = Timestamp("2026-03-14T12:00:00Z") ?? Timestamp()

struct AlertTests {
  private static let here = "<polygon>39,-91 39,-89 41,-89 41,-91 39,-91</polygon>"
  private let town = BinderGround(sheets: [Rect(-90.01, 40, -90, 40.01)])

  private static func info(
    _ headline: String = "Creek over the road", area: String = here, end: String = "2026-03-15T00:00:00-06:00",
    more: String = ""
  ) -> String {
    "<info>\(more)<event>Flood</event><severity>Severe</severity><expires>\(end)</expires><headline>\(headline)</headline><area><areaDesc>Lake</areaDesc>\(area)</area></info>"
  }

  private static func cap(
    _ id: String = "A", type: String = "Alert", status: String = "Actual", after: String? = nil, infos: String = info()
  ) -> String {
    let references = after.map { "<references>county,\($0),2026-03-14T10:00:00Z</references>" } ?? ""
    return
      "<alert xmlns='urn:oasis:names:tc:emergency:cap:1.2'><identifier>\(id)</identifier><sender>county</sender><status>\(status)</status><msgType>\(type)</msgType>\(references)\(infos)</alert>"
  }

  private func current(after documents: String..., zones: [String] = [], language: String = "en") throws -> (
    texts: [String], warnings: [String]
  ) {
    var (log, feed) = (Log(), FeedSettings(name: "weather"))
    (feed.zones, feed.language) = (zones, language)
    var (ended, warnings) = ([String](), [String]())
    for document in documents {
      var planner = AlertPlanner(feed: feed, ground: town, known: log.marks, now: now, ended: ended)
      let messages = try AlertMessage.all(in: XML.document(Array(document.utf8))) { link in
        try XML.document(Array((link == "a.cap" ? Self.cap("L", infos: Self.info("Linked")) : "<html/>").utf8))
      }
      let plan = planner.plan(messages)
      log.add(plan)
      (ended, warnings) = (planner.ended, plan.warnings)
    }
    return (log.marks.filter { $0.isAvailable(at: now) }.map(\.text), warnings)
  }

  @Test func onlyWhatIsActualCurrentAndHere() throws {
    #expect(try current(after: Self.cap(), Self.cap()).texts == ["Creek over the road"])
    let others = [
      Self.cap(status: "Exercise"), Self.cap(type: "Ack"), Self.cap(infos: Self.info(end: "2026-03-14T05:59:00-06:00")),
      Self.cap(infos: Self.info(more: "<effective>2026-03-14T13:00:00Z</effective>")),
      Self.cap(infos: Self.info(more: "<responseType>AllClear</responseType>")),
      // Its box holds the town, and it does not.
      Self.cap(infos: Self.info(area: "<polygon>39,-91 39,-89 40.5,-89 39,-91</polygon>")),
      Self.cap(infos: Self.info(area: "<circle>40.1,-90 9</circle>")),
    ]
    for other in others { #expect(try current(after: other).texts == [], "\(other)") }
    for area in [
      "<circle>40.1,-90 11</circle>", "<polygon>40.002,-90.006 40.002,-90.004 40.004,-90.005</polygon>",
      "<polygon>39,-90.002 41,-90.002 41,-90.001 39,-90.001</polygon>",
    ] {
      #expect(try current(after: Self.cap(infos: Self.info(area: area))).texts.count == 1, "\(area)")
    }
  }

  @Test func updatesAndCancellationsApplyInAnyOrder() throws {
    let (alert, cancel) = (Self.cap(), Self.cap("B", type: "Cancel", after: "A"))
    let update = Self.cap("C", type: "Update", after: "A", infos: Self.info("Bridge is out"))
    #expect(try current(after: alert, cancel, alert).texts == [])
    #expect(try current(after: cancel, alert).texts == [])
    #expect(try current(after: alert, update, alert).texts == ["Bridge is out"])
    #expect(
      try current(after: "<feed><entry>\(update)</entry><entry>\(alert)</entry></feed>").texts == ["Bridge is out"])
    #expect(try current(after: alert, Self.cap("B", type: "Cancel", status: "Test", after: "A")).texts.count == 1)
  }

  @Test func anUpdateEndsAnAlertOnlyOnceItIsKnownWhatFollows() throws {
    func texts(after infos: String) throws -> [String] {
      try current(after: Self.cap(), Self.cap("B", type: "Update", after: "A", infos: infos)).texts
    }
    for open in [
      "", Self.info("Later", more: "<effective>2026-03-14T13:00:00Z</effective>"),
    ] {
      #expect(try texts(after: open) == ["Creek over the road"])
    }
    for over in [Self.info(more: "<responseType>AllClear</responseType>"), Self.info(area: "<circle>10,10 1</circle>")]
    {
      #expect(try texts(after: over) == [])
    }
  }

  @Test func aPartThatIsElsewhereHidesNoneThatIsHere() throws {
    let far = "<circle>10,10 1</circle>"
    let areas = far + "</area><area><geocode><value>ORZ006</value></geocode>"
    let infos = Self.info("Far", area: far, more: "<language>en-US</language>") + Self.info("Near")
    #expect(try current(after: Self.cap(infos: Self.info(area: areas)), zones: ["ORZ006"]).texts.count == 1)
    #expect(try current(after: Self.cap(infos: infos)).texts == ["Near"])
  }

  @Test func zonesAndLanguages() throws {
    let zoned = Self.cap(
      infos: Self.info(area: "<polygon/><geocode><valueName>UGC</valueName><value>ORZ006</value></geocode>"))
    let unsure = try current(after: zoned)
    #expect(unsure.texts == ["Creek over the road (may not be here: Lake)"])
    #expect(unsure.warnings[0].has("1 alert shown, though"))
    #expect(unsure.warnings[0].has("ORZ006"))
    #expect(try current(after: zoned, zones: ["orz006"]).texts.count == 1)
    #expect(try current(after: zoned, zones: ["ORZ001"]) == ([], []))
    let both = Self.cap(
      infos: Self.info("Crue", more: "<language>fr-CA</language>")
        + Self.info("Flood", more: "<language>en-CA</language>"))
    #expect(
      try ["en", "fr", "de"].flatMap { try current(after: both, language: $0).texts } == ["Flood", "Crue", "Crue"])
  }

  /// Nil where it may be here.
  @Test(
    arguments: [
      ("SAME 041071", "041071", true), ("SAME 041000", "041071", true), ("SAME 000000", "041071", true),
      ("SAME 141071", "041071", true),
      ("SAME 041005", "041071", false), ("SAME 053000", "041071", false), ("SAME 241071", "141071", false),
      ("UGC ORC071", "041071", true),
      ("SAME 041071", "ORC071", true), ("UGC ORZALL", "041071", true), ("UGC ORZ006", "ORC071", nil),
      ("UGC ORC071", "ORZ006", nil),
      ("UGC WAZ006", "ORC071", false), ("UGC ORZ006,SAME 041005", "ORC071", false),
      ("UGC ORZ006", "ORC071 WAZ001", nil),
      ("UGC WYC001", "056001", true), ("profile:CAP-CP:Location:0.3 35", "3506008", true),
      ("CLC 048000", "048100", false),
      ("SHN 081250000000", "081255007063", true), ("EMMA_ID DE123", "041071", nil),
    ] as [(String, String, Bool?)])
  func codesNest(codes: String, own: String, expected: Bool?) {
    let given = codes.parts(",").map { AreaCode($0.words[1], scheme: $0.words[0]) }
    #expect(AreaCode.meet(given, own.words.map { AreaCode($0) }, hasOwnZones: false) == expected)
  }

  @Test func fireWeatherZonesAreNotTheForecastZones() {
    #expect(AreaCode.meet([AreaCode("ORZ604")], [AreaCode("ORZ006")], hasOwnZones: true) == nil)
  }

  @Test func anAlertThatCannotAllBeReadIsShown() throws {
    let spoiled = [
      Self.cap(infos: Self.info(area: "<polygon>north,west</polygon>")), Self.cap(infos: Self.info(end: "tonight")),
      Self.cap(status: ""),
      Self.cap(type: "Warnung"), Self.cap(""),
      Self.cap(infos: Self.info(area: "<circle>10,10 1</circle><polygon>1,2</polygon>")),
    ]
    for alert in spoiled { #expect(try current(after: alert).texts.count == 1, "\(alert)") }
  }

  @Test func whatIsNoFeedFails() throws {
    let entity = "<!DOCTYPE alert [<!ENTITY x SYSTEM 'secret.txt'>]>" + Self.cap(infos: Self.info("&x;"))
    let deadLink = "<feed><entry>\(Self.cap())</entry><entry><link href='page.html'/></entry></feed>"
    for refused in [
      entity, deadLink, "", "<html/>", "<alert/>", String(Self.cap().dropLast(3)), String(repeating: "<a>", count: 100),
    ] {
      #expect(throws: BoltError.self) { try current(after: refused) }
    }
  }

  @Test(arguments: [
    ("<feed/>", []), ("<alerts/>", []), ("<rss><channel><title>Alerts</title></channel></rss>", []),
    (
      "<feed><entry><title>There are no active watches, warnings or advisories</title><link href='x'/></entry></feed>",
      []
    ),
    ("<feed><entry><link href='page.html'/><link type='application/cap+xml' href='a.cap'/></entry></feed>", ["Linked"]),
    ("<rss><channel><item><link>a.cap</link></item></channel></rss>", ["Linked"]),
  ])
  func aListMayBeEmptyOrOnlyLink(document: String, texts: [String]) throws {
    #expect(try current(after: document).texts == texts)
  }

  @Test(arguments: [
    ("a.cap", "https://a.example/x/a.cap"), ("/a.cap", "https://a.example/a.cap"),
    ("//b.example/a", "https://b.example/a"),
    ("file:///a", "file:///a"),
  ])
  func aLinkMayBeRelative(link: String, address: String) {
    #expect(Download.resolve(link, against: "https://a.example/x/index.atom?key=1") == address)
  }

  @Test func theWeatherServicesListEndsWhatLeavesIt() throws {
    var (log, feed) = (Log(), FeedSettings(name: "weather"))
    feed.source = "https://weather.example/alerts/active?zone=ORZ006"
    let alert =
      #"{"geometry":null,"properties":{"id":"a","sender":"s","status":"Actual","messageType":"Alert","event":"Wind","severity":"Moderate","expires":"2026-03-14T11:00:00Z","ends":"2026-03-14T18:00:00Z"}}"#
    for (features, texts) in [(alert, ["Wind"]), ("", []), (alert, ["Wind"])] {
      var planner = AlertPlanner(feed: feed, ground: town, known: log.marks, now: now, ended: [])
      log.add(
        planner.plan(
          try AlertMessage.all(
            in: JSON(parsing: Array(#"{"type":"FeatureCollection","features":[\#(features)]}"#.utf8)))))
      #expect(log.marks.filter { $0.isAvailable(at: now) }.map(\.text) == texts)
      #expect(log.marks[0][field: "priority"] == "medium")
    }
  }

  @Test func aDamagedAlertIsRefusedOrAddsAtMostItself() {
    var random = Seeded(21)
    var refusals = 0
    for _ in 0..<300 {
      var bytes = Array(Self.cap().utf8)
      bytes[.random(in: bytes.indices, using: &random)] = random.pick(Array("<>&, -9\0".utf8))
      let found = try? current(after: String(utf8: bytes))
      #expect(found?.texts.count ?? 0 <= 1)
      if found == nil { refusals += 1 }
    }
    #expect(refusals > 100)
  }

  @Test func onlyTheSourcesOwnHostIsFollowed() {
    let source = "https://a.example/x?y"
    #expect(Download.isOnSameHost("https://A.example?page=2", as: source))
    #expect(Download.isOnSameHost(source, as: "http://a.example/"))
    for other in [
      "http://a.example/x", "https://a.example.b.example/", "https://a.example@b.example/", "https://a.example:8/",
      "file:///x", "",
    ] {
      #expect(!Download.isOnSameHost(other, as: source), "\(other)")
    }
    #expect(Download.withoutSecrets("https://me:word@a.example/x?api_key=1") == "https://a.example/x")
  }
}
