import Testing

@testable import BoltBase
@testable import BoltKit
@testable import BoltRouting
@testable import BoltSamples
@testable import BoltStore
@testable import BoltSync
@testable import BoltSystem

extension Fleet {
  static let folder = "cloud/Bolt/Maps"

  /// The sheet with one more name on its map.
  func redraw(_ sheet: String, in folder: String, as file: String? = nil, _ text: String = "NEW SCHOOL") throws {
    var page = book.page(sheet)
    page.text(text, centeredAt: Point(330, 330), size: 9)
    try space.write(page, folder / (file ?? sheet + ".pdf"))
  }

  func publish(_ words: String...) throws {
    let run = try space.run(Workspace.program, ["publish"] + words + [remote, "Maps"])
    #expect(run.status == 0, "\(run.errors)")
  }

  /// As release 1.1 would have left them.
  func forgetHistory(in files: String...) throws {
    func stripped(_ json: JSON) -> JSON {
      let later = [
        "id", "follows", "size", "withdrawn", "held", "published_settings", "replaced_drawings", "drawings",
        "superseded", "forced",
      ]
      return .object(
        json.members.filter { !later.contains($0.key) }.map {
          $0.key == "manifest" ? .init($0.key, stripped($0.value)) : $0
        })
    }
    for file in files { try space.write(stripped(JSON(parsing: space.read(file))).bytes, file) }
  }
}

/// What reaches the engines, and what does not.
struct EditionTests {
  @Test func aPublishWhoseClaimWasBrokenDoesNotFinish() throws {
    let fleet = try Fleet(.folder)
    let remote = FolderRemote(name: fleet.space.root / Fleet.folder) { _ in }
    let folder = try fleet.space.binder().folder
    func list() throws -> Exchange { try Exchange(folder, remote: remote, state: SyncState(), isDryRun: false) }
    try PublishClaim.holding(remote, breakingOthers: false, listAgain: list) { _, claim in
      try claim.requireUnbroken()
      try fleet.publish("--force")
      #expect(throws: BoltError.self) { try claim.requireUnbroken() }
    }
  }

  @Test func aSheetThatWasDroppedInByMistakeCanBeTakenBack() throws {
    let fleet = try Fleet(.folder)
    try fleet.sync("engine")
    try fleet.redraw("A1", in: Fleet.folder, "WRONG")
    try fleet.sync("engine")
    #expect(try fleet.sheets("engine") != fleet.sheets("Maps"))
    try fleet.space.shell("cp Maps/A1.pdf \(Fleet.folder)")
    try fleet.sync("engine")
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
  }

  @Test(arguments: ["grid", "A1"]) func neitherARawOverviewNorAStrangeMapIsTaken(sheet: String) throws {
    let fleet = try Fleet(.folder)
    try fleet.sync("engine")
    var strange = PageDraft(width: 400, height: 400)
    strange.text("ELSEWHERE", centeredAt: Point(200, 200), size: 9)
    let raw = fleet.book.with { $0.hasLinks = false }.page("grid")
    try fleet.space.write(sheet == "grid" ? raw : strange, Fleet.folder / (sheet + ".pdf"))
    #expect(try fleet.space.bolt("sync", "engine").status == 1)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
  }

  @Test func anUnpluggedStickGivesWayToTheRemoteBeforeIt() throws {
    let fleet = try Fleet(.folder)
    try fleet.space.shell("bolt publish usb Maps; bolt publish stick Maps; rm -r stick usb; mkdir usb")
    try fleet.redraw("A1", in: "Maps")
    #expect(try fleet.space.bolt("publish", "Maps").status == 0)
    #expect(!fleet.space.exists("stick"))
    #expect(try fleet.sheets(Fleet.folder) == fleet.sheets("Maps"))
    #expect(try fleet.space.shell("mv cloud away; bolt publish Maps").status == 2)
    #expect(!fleet.space.exists("cloud"))
  }

  @Test func aStickThatWasForcedOutranksNoOtherRemote() throws {
    let fleet = try Fleet(.folder)
    try fleet.space.shell("cp -r Maps Laptop")
    try fleet.redraw("A1", in: "Maps")
    try fleet.publish()
    try fleet.sync("engine")
    try fleet.space.shell("cp -r Laptop Stale; bolt publish stick Stale; bolt publish --force stick Laptop")
    #expect(try fleet.space.bolt("sync", "stick", "engine").status == 1)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
    try fleet.space.shell("bolt publish --force stick Maps; bolt sync stick engine")
    #expect(try fleet.space.bolt("sync", fleet.remote, "engine").status == 0)
  }

  @Test func anOfficeThatWasRestoredWinsTheEnginesBackByForce() throws {
    let fleet = try Fleet(.folder)
    try fleet.space.shell("mkdir backup; cp -a cloud Maps backup")
    try fleet.redraw("A1", in: "Maps")
    try fleet.publish()
    try fleet.sync("engine")
    try fleet.space.shell("rm -r cloud Maps; mv backup/* .")
    try fleet.redraw("A2", in: "Maps")
    try fleet.publish()
    #expect(try fleet.space.bolt("sync", "engine").status == 1)
    try fleet.publish("--force")
    try fleet.sync("engine")
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
  }

  @Test(arguments: [false, true]) func anotherBindersRemoteIsRefusedBothWays(isFromEarlierRelease: Bool) throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try space.mark("add --kind key-box --sheet A1 --field code=4711")
    // The same names for other ground, or even the same sheets.
    let other = isFromEarlierRelease ? fleet.book.with { $0.paper = Rect(0, 0, 300, 260) } : fleet.book
    try other.write(to: space.root / "Other")
    try space.shell("echo dpi = 20 > Other/bolt.ini; bolt publish --force theirs Other")
    if isFromEarlierRelease { try fleet.forgetHistory(in: "theirs/bolt-manifest.json", "Maps/.bolt/sync.json") }
    let before = try ["theirs", "Maps"].map { try space.contents($0) }
    for command in ["sync", "sync --force", "publish", "publish --force"] {
      let run = try space.shell("bolt \(command) theirs Maps")
      #expect(run.status == 2, "\(command): \(run.errors)")
      #expect(run.errors.has("it holds another binder"), "\(command): \(run.errors)")
    }
    #expect(try ["theirs", "Maps"].map { try space.contents($0) } == before)
    #expect(try space.bolt("sync", "Maps").status == 0)
  }

  @Test(arguments: ["true", "rm stick/bolt-manifest.json", "rm -r engine/.bolt", "earlier release"])
  func anOldStickRollsNothingBackAndUndeletesNothing(mishap: String) throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.redraw("A1", in: "Maps", as: "Documents/Old.pdf")
    try fleet.publish("--force")
    try space.shell("cp -r \(Fleet.folder) stick; rm -r Maps/Documents; sleep 1")
    try fleet.redraw("B1", in: "Maps")
    try fleet.publish("--delete")
    try fleet.sync("engine")
    if mishap == "earlier release" {
      try fleet.forgetHistory(in: "stick/bolt-manifest.json", "engine/.bolt/sync.json")
    } else {
      try space.shell(mishap)
    }
    #expect(try space.bolt("sync", "stick", "engine").status == (mishap.has("manifest") ? 2 : 1))
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
    #expect(try fleet.sync("engine").status == 0)
  }

  @Test func aRestoredRemoteIsMendedByTheNextPublish() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try space.shell("cp -r cloud backup; cp -r Maps Stale")
    try fleet.newEdition(2027)
    try fleet.publish()
    try fleet.sync("engine")
    try space.mark("add --sheet A1 --text kept", in: "engine")
    try space.shell("rm -r cloud; cp -r backup cloud")
    #expect(try fleet.sync("engine").errors.has("is older than the one here"))
    #expect(try space.contents(Fleet.folder / "Marks").count == 1)
    #expect(try space.shell("bolt publish stick Stale && bolt sync stick engine").status == 1)
    #expect(try space.bolt("status", "--json", "--offline", "engine").json["remote"].plainText.hasSuffix(Fleet.folder))
    try fleet.publish()
    #expect(try fleet.sync("engine").status == 0)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
    try space.shell("bolt publish --force \(fleet.remote) Stale")
    #expect(try fleet.sync("engine").status == 0)
    #expect(try fleet.sheets("engine") == fleet.sheets("Stale"))
  }

  @Test func copiesFromAnEarlierReleaseGoOnWithNoStep() throws {
    let fleet = try Fleet(.folder)
    try fleet.sync("engine")
    try fleet.newEdition(2027)
    try fleet.publish()
    try fleet.forgetHistory(
      in: Fleet.folder / PublishingFile.manifest, "Maps/.bolt/sync.json", "engine/.bolt/sync.json")
    try fleet.newEdition(2028)
    try fleet.publish()
    #expect(try fleet.sync("engine").status == 0)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
  }

  @Test(arguments: Fleet.Kind.allCases) func ofTwoPublishesAtOnceOneIsRefused(kind: Fleet.Kind) throws {
    let fleet = try Fleet(kind)
    let space = fleet.space
    try fleet.sync("Second")
    try fleet.redraw("A1", in: "Maps")
    try fleet.redraw("B2", in: "Second")
    let runs = try ["Maps", "Second"].map {
      try ChildProcess("env", space.command(Workspace.program, ["publish", $0]))
    }
    let endings = runs.map { $0.wait() }
    #expect(endings.count { $0 == .exited(0) } == 1)
    #expect(try fleet.sheets(Fleet.folder) == fleet.sheets(endings[0] == .exited(0) ? "Maps" : "Second"))
    #expect(try space.shell("ls \(Fleet.folder) | grep claim").output == "")
  }

  @Test func anEngineHoldsTheEditionAndNothingElse() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.redraw("A1", in: Fleet.folder, as: "Extra.pdf")
    try space.write(page { $0.text("Mall", centeredAt: Point(99, 99), size: 9) }, Fleet.folder / "Mall.pdf")
    try fleet.sync("engine")
    try space.shell("cp engine/Mall.pdf engine/Stray.pdf")
    try fleet.publish()
    for device in ["engine", "new"] {
      #expect(try fleet.sync(device).status == 0)
      #expect(try fleet.sheets(device) == fleet.sheets("Maps"))
      #expect(try space.bolt("status", device).status == 0)
    }
    #expect(space.exists(Fleet.folder / "Mall.pdf"))
    try space.write(page { $0.text("New mall", centeredAt: Point(99, 99), size: 9) }, Fleet.folder / "Mall.pdf")
    #expect(try fleet.sync("engine")["downloaded"].map(\.plainText) == ["Mall.pdf"])
  }

  @Test func aSheetDroppedByHandMustBeItsOwnAndNew() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.sync("engine")
    try space.shell("cp -r \(Fleet.folder) stick")
    for text in ["FIRST", "SECOND"] {
      try fleet.redraw("B2", in: Fleet.folder, text)
      #expect(try fleet.sync("engine")["downloaded"].map(\.plainText) == ["B2.pdf"])
    }
    let right = try fleet.sheets("engine")
    try fleet.redraw("B2", in: Fleet.folder, "FIRST")
    try fleet.redraw("A2", in: Fleet.folder, as: "A1.pdf")
    let problems = try fleet.sync("engine")["problems"].map(\.plainText)
    try #require(problems.count == 2)
    #expect(problems[0].has("it shows the map of A2"))
    #expect(problems[1].has("replaced or removed before"))
    try space.bolt("sync", "stick", "engine")
    #expect(try fleet.sheets("engine") == right)
  }

  @Test(arguments: [0, 10]) func aShortAddressFileReplacesNoGoodOne(rowCount: Int) throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try space.write("dpi = 20\n[addresses]\nfile = points.csv\n", "Maps/bolt.ini")
    try space.write(fleet.book.addressTable, "Maps/points.csv")
    try fleet.publish()
    try fleet.sync("engine")
    let lines = fleet.book.addressTable.lines
    let short = (lines.prefix(1) + lines.suffix(rowCount)).joined(separator: "\n")
    for folder in ["Maps", Fleet.folder] { try space.write(short, folder / "points.csv") }
    for remote in [fleet.remote, "stick"] {
      #expect(try space.bolt("publish", remote, "Maps").errors.has("usable address points"))
    }
    #expect(try fleet.sync("engine").errors.has("points.csv was not taken"))
    #expect(try space.text("engine/points.csv") == fleet.book.addressTable)
    #expect(try space.bolt("diff", "--json", "engine", "Maps")["tables"]["table"] == ["addresses"])
  }

  @Test func aSheetThatIsStillOldIsAwaitedForADayAndThenLeftOut() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.sync("engine")
    let late = try space.read("Maps/B1.pdf")
    try fleet.newEdition(2027)
    try fleet.publish()
    try space.write(late, Fleet.folder / "B1.pdf")
    #expect(try fleet.sync("engine").errors.has("has not wholly arrived (B1.pdf)"))
    var state = SyncState(root: space.root / "engine")
    state.manifestSeen = Timestamp(seconds: Timestamp.now.seconds - 2 * Timestamp.day)
    try state.save(root: space.root / "engine")
    #expect(try fleet.sync("engine")["downloaded"].map(\.plainText).contains("A1.pdf"))
    try space.write(space.read("Maps/B1.pdf"), Fleet.folder / "B1.pdf")
    #expect(try fleet.sync("engine").status == 0)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
  }

  @Test(arguments: [Fleet.Kind.folder, .rcloneLocal], ["Maps", Fleet.folder, "engine"])
  func twoSpellingsOfANameAreOneFile(kind: Fleet.Kind, respelledIn folder: String) throws {
    let fleet = try Fleet(kind)
    let (composed, combining) = ("Documents/M\u{FC}hle.pdf", "Documents/Mu\u{308}hle.pdf")
    try fleet.space.write(page { $0.text("Mill", centeredAt: Point(99, 99), size: 9) }, "Maps" / composed)
    try fleet.publish()
    try fleet.sync("engine")
    try fleet.space.move(folder / composed, folder / combining)
    let own = "Maps" / (folder == "Maps" ? combining : composed)
    try fleet.space.write(page { $0.text("New mill", centeredAt: Point(99, 99), size: 9) }, own)
    try fleet.publish()
    #expect(try fleet.sync("engine").status == 0)
    for place in [Fleet.folder, "engine"] {
      let names = try Files.names(in: fleet.space.root / place / "Documents")
      #expect(try names.map { try fleet.space.read(place / "Documents" / $0) } == [fleet.space.read(own)])
    }
  }

  @Test func anEnginesOwnSettingsOutliveTheOfficesAndAKeyStaysHome() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.sync("engine")
    try space.write("dpi = 20\n[roads]\nstation = 110 Alder St\n", "engine/bolt.ini")
    for title in ["Heron", "Heron Lake"] {
      try space.write(
        "dpi = 20\ntitle = \(title)\n[feed river]\nsource = https://example.org/items?api_key=K3Y\n", "Maps/bolt.ini")
      try fleet.publish()
      #expect(try fleet.sync("engine").errors.has("own settings are kept"))
      let settings = try space.binder("engine").settings
      #expect(settings.title == title)
      #expect(settings.roads.station == "110 Alder St")
    }
    #expect(try space.shell("grep -rl K3Y cloud engine cache Maps/.bolt").output == "")
    #expect(try fleet.sync("Maps")["downloaded"] == [])
    #expect(try space.bolt("status", "--json", "Maps")["changed_here"] == [])
    #expect(try space.text("Maps/bolt.ini").has("K3Y"))
  }

  @Test func marksMadeAfterLinkingReachTheLinkedEdition() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.book.with { $0.year = 2027 }.write(to: space.root / "Raw")
    try space.bolt("link", "--from", "Maps", "--out", "Next", "Raw")
    try space.shell(
      "cp -r Maps Elsewhere; bolt mark add --sheet A1 --text copied Elsewhere; cp -r Elsewhere/Marks Maps")
    try space.bolt("publish", "Next")
    try space.mark("add --sheet A1 --text late")
    try space.shell("mv Maps Archive; mv Next Maps")
    #expect(try space.mark("list")["marks"]["text"].sorted() == ["copied", "late"])
  }
}
