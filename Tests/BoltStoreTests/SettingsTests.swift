import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltRouting
@testable import BoltStore

struct SettingsTests {
  private func settings(_ text: String) throws -> Settings { try Settings(text: text, path: "Maps/bolt.ini") }

  @Test(arguments: ["scale = 1:2400", "[Binder]\nSCALE=1 : 2,400 ; as printed", "scale = \"2400\"\r\n"])
  func aScaleAsPeopleWriteIt(text: String) throws {
    #expect(try settings(text).metersPerPoint?.rounded(places: 4) == 0.8467)
  }

  @Test(arguments: [
    ("dpi = 1,200", "dpi cannot be"), ("\nunits = miles", "bolt.ini:2"), ("version = 2", "Upgrade Bolt"),
    ("[kind]\nname = x", "has no name"), ("[kind pump]\ncolor = teal", "#1e88e5"),
    ("just words", "neither a [section]"),
  ])
  func aBadValueIsRefusedByItsLine(text: String, message: String) {
    #expect(#expect(throws: BoltError.self) { try settings(text) }?.description.has(message) == true)
  }

  @Test(arguments: [("titel = x", "Did you mean title?"), ("[gird]\nskip = I", "Did you mean grid?")])
  func anUnknownNameOnlyWarns(text: String, advice: String) throws {
    #expect(try settings(text).warnings.map { $0.has(advice) } == [true])
  }

  @Test(arguments: [("50 ft", 15.24), ("15m", 15), ("100 feet", 30.48)])
  func aHoseLengthHasAUnit(text: String, meters: Double) throws {
    #expect(try settings("[roads]\nhose_length = \(text)").roads.hoseMeters?.rounded(places: 2) == meters)
  }

  @Test func aKindIsAddedWithItsBands() throws {
    let kind = try settings("[kind River Gauge]\nbands.stage = 6 flood red, 0 low").legend["river-gauge"]
    #expect(kind.name == "River Gauge")
    #expect(!kind.isPrivate)
    #expect(kind.scales.flatMap(\.bands).map(\.name) == ["low", "flood"])
  }
}

extension SettingsTests {
  @Test(arguments: [
    ("https://web.push.apple.com/abc", true), ("https://fcm.googleapis.com/fcm/send/a:b", true),
    ("http://fcm.googleapis.com/a", false), ("https://fcm.googleapis.com.town.example/a", false),
    ("https://notfcm.googleapis.com/a", false), ("https://fcm.googleapis.com@town.example/a", false),
    ("https://town.example?.push.apple.com/a", false), ("https://fcm.googleapis.com:8443/a", false),
    ("https://fcm.googleapis.com/a\nurl = b", false), ("file:///a/b", false),
  ]) func onlyABrowsersPushServiceIsPostedTo(endpoint: String, isAllowed: Bool) {
    #expect((PushSettings().origin(of: endpoint) != nil) == isAllowed)
  }
}
