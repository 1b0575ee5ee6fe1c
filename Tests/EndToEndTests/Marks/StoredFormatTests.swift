import Testing

@testable import BoltBase
@testable import BoltKit
@testable import BoltMarks
@testable import BoltServer
@testable import BoltStore
@testable import BoltSync
@testable import BoltSystem
@testable import BoltViewModel

/// The samples in Formats/ are as a release wrote them, and must never change.
struct StoredFormatTests {
  private let formats = Workspace.project / "Tests/EndToEndTests/Formats"

  @Test(arguments: ["1.0", "1.1", "1.2"]) func theStateOfSyncing(release: String) throws {
    let space = try Workspace()
    try Files.copy(formats / "Sync1/release-\(release).json", to: space.root / ".bolt/sync.json")
    let state = SyncState(root: space.root)
    #expect(state.remote == "/srv/maps")
    #expect(state.edition == state.manifest?.edition)
    #expect(state.files["A1.pdf"]?.hash.count == 64)
    #expect(state.settled.has("Marks/20260314-093000-312c5b2d122e69e4.jsonl") == (release == "1.1"))
    #expect((state.formerRemotes == ["/srv/stick"] && state.history.count > 1) == (release == "1.2"))
  }

  @Test func aManifestWithItsHistory() throws {
    let manifest = try #require(try Manifest(bytes: Files.read(formats / "Manifest1/release-1.2.json"), remote: "maps"))
    #expect(manifest.lineage.history == ["c033947ed6d4c770-fc82544e", "fe51d1025557cabf-6527f306"])
    #expect(manifest.edition == Manifest.edition(of: manifest.files))
    #expect(manifest.lineage.size?.sheets == 5)
    #expect(manifest.withdrawn["Documents/Old.pdf"] != nil)
    #expect(manifest.previous.values.allSatisfy(manifest.hasSuperseded))
  }

  @Test func changesMadeApartAndTheirWayToTheNextEdition() throws {
    let space = try Workspace(.small)
    try space.shell("cp -r Maps Next; cp -r '\(formats)/1.2/.' Maps")
    for folder in ["Maps", "Next"] {
      let relay = try Files.readUTF8(formats / "Relay1/\(folder).json")
      try space.write(relay.replacing("/srv", with: Files.resolved(space.root)), folder / ".bolt/relay.json")
    }
    try MarkRelay.catchUp(space.root / "Next")
    let mark = try space.binder("Next").marks().mark(named: "cd052de2").mark
    #expect(mark.conflicts.map { $0.inWords(hidingValues: false) } == ["code: Office said 2222, and E1 said 1111"])
  }

  @Test func filledInFormsAndPushSubscriptions() throws {
    let space = try Workspace(.small)
    try space.run("cp", ["-r", formats / "Records1/.", "Maps"])
    let hydrant = try space.binder().marks().mark(named: "H-1").mark
    #expect(
      hydrant.records.map { $0.result(inFeet: true) } == [
        "1007 gpm flowed, 1822 gpm at 20 psi", "FAILED: Caps come off",
      ])
    #expect(hydrant[field: "flow"] == "1822 gpm" && hydrant.isReportedFaulty)
    let subscriptions = Subscriptions(folder: space.root / "Maps")
    #expect(try subscriptions.change { $0.devices.flatMap(\.followed) } == ["0123456789abcdef"])
    #expect(try subscriptions.key().publicKey.count == 65)
  }

  @Test func theRecordsOfTheFieldJobsAndWhatLiesBesideTheIndex() throws {
    let space = try Workspace(.small)
    try space.run("cp", ["-r", formats / "Jobs1/.", "Maps"])
    let binder = try space.binder()
    let marks = try binder.markLog.currentMarks()
    let comments = try binder.markLog.comments(on: marks)
    let tablet = Tablet()
    MarkPart.all(of: marks.map { CommentedMark($0, comments: comments[$0.id] ?? []) }).forEach(tablet.marks.setSaved)
    let map = tablet.map(at: Timestamp("2026-03-14T12:00:00Z") ?? .now)
    func mark(_ kind: String) throws -> Mark { try #require(marks.first { $0.kind == kind }) }
    let (fleet, survey) = (BoltViewModel.Fleet(on: map, inFeet: false), FieldSurvey(try mark("survey-legend")))
    #expect(fleet.totals(by: "incident").map { "\($0.name) \($0.inWords(inFeet: false))" } == ["F26-1 1.2 km, 45 min"])
    #expect(try fleet.messages(to: mark("vehicle")).map(\.text) == ["Use the alley"])
    #expect(tablet.marks.photos.count == 1)
    #expect(survey.round == 2)
    #expect(survey.legend.count == 2)
    #expect(survey.entries(inRound: 1, on: map).map(\.time.text) == ["2026-03-14T08:00:00Z"])
    #expect(try LevelHistory.all(of: map.placed(mark("water-source")), at: map.now)[0].forecast.map(\.value) == [4.5])

    try space.run("cp", ["-r", formats / "Live1/.", binder.loader.spareFolder])
    #expect(try binder.marks().mark(named: "E2").ground?.lon == -123.416)
    #expect(PositionFolder(binder.loader).all().map(\.odometer.whole) == [78])
    #expect(FeedStates(in: binder.loader.spareFolder)["cap"].problem == "there is no such file")
  }
}
