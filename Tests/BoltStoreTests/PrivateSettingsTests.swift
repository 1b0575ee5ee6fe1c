import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltRouting
@testable import BoltStore

struct PrivateSettingsTests {
  @Test(arguments: [
    "[kind gate]\nprivat = yes", "[kind gate]\nis_private = 1", "[kinds gate]\nprivate = yes", "Privte = yes",
  ])
  func aMistypedPrivacyIsAnError(text: String) {
    #expect(throws: BoltError.self) { try Settings(text: text, path: "bolt.ini") }
  }

  @Test func aSwitchThatIsNotUnderstoodKeepsItsKindPrivate() throws {
    let settings = try Settings(
      text: "[kind gate]\nsecret = yes\n[kind pond]\nbands.private_share = 0 low", path: "bolt.ini")
    #expect(["gate", "pond"].map { settings.legend[$0].isPrivate } == [true, false])
  }

  @Test(arguments: [
    "source = https://example.org/items?limit=9&api_key=K", "source = \"https://example.org/a?whatever=K\"",
    "source = https://me:K@example.org/a", "source = https://example.org/feeds/x7Kq93mZ/cap.xml",
    "; source = https://example.org/?token=K", "api_key = K",
    "source = https://example.org/K/A7F3-9B2C-11D4-E8A0/cap.xml", "source = https://example.org/K/qzkxvbnmtrwplhg",
    "# api_key=Zq81K0pQr\n[binder]\n# api_key=Zq81K0pQr", "# api_key = K", "# ours is 7f3K99ab01",
    "source = https://example.org/api/alerts?code=K", "source = https://example.org/K/839201748392",
    "source = https://c9f8K2aa1.example.org/alerts", "source = https://api.weather.gov.example.org/a?zone=K",
  ])
  func whatMayBeAKeyIsNotPublished(line: String) throws {
    let published = try #require(Settings.withoutKeys("[feed river]\nformat = usgs\n\(line)\n"))
    #expect(published.hasPrefix("[feed river]\nformat = usgs\n#"))
    #expect(!published.has("K"))
  }

  @Test(arguments: [
    "https://api.weather.gov/alerts/active?point=45.307,-123.417", "https://api.weather.gov/alerts/active/zone/ORZ006",
    "https://api.water.noaa.gov/nwps/v1/gauges/14197000/stageflow", "../alerts.xml",
    "https://api.waterdata.usgs.gov/ogcapi/v0/collections/continuous/items?monitoring_location_id=USGS-14197000&time=P1D",
  ])
  func aPublicSourceIs(source: String) { #expect(Settings.withoutKeys("[feed a]\nsource = \(source)") == nil) }

  @Test func aDeviceKeepsWhatItAddedChangedAndDeleted() throws {
    let merged = try DeviceSettings(
      own: "title = Old\ndpi = 99\n[roads]\nstation = Here", base: "title = Old\ndpi = 50\nunits = feet",
      published: "title = New\ndpi = 60\nunits = feet\n[kind gate]\nprivate = yes")
    let settings = try Settings(text: merged.text, path: "bolt.ini")
    #expect(settings.title == "New")
    #expect(settings.legend["gate"].name == "gate")
    #expect(settings.dpi == 99)
    #expect(settings.roads.station == "Here")
    #expect(settings.usesFeet == nil)
    #expect(merged.overruling == ["dpi under [binder]"])
  }
}
