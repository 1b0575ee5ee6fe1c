import TestSupport
import Testing

@testable import BoltBase
@testable import BoltKit
@testable import BoltMarks
@testable import BoltSamples
@testable import BoltStore
@testable import BoltSync
@testable import BoltSystem

/// An office with a published binder, and a remote of one of the kinds that Bolt supports.
final class Fleet {
  enum Kind: CaseIterable { case folder, rcloneLocal, webDAV }

  let space: Workspace, remote: String, book = SampleBook.small.with { $0.columns = 2 }
  var server: ChildProcess?

  init(_ kind: Kind) throws {
    space = try Workspace(book)
    remote = kind == .folder ? "cloud/Bolt/Maps" : "test:Bolt/Maps"
    try space.write("dpi = 20\n", "Maps/bolt.ini")
    try Files.makeFolder(space.root / "cloud")
    try space.write("[test]\ntype = alias\nremote = \(space.root)/cloud\n", "rclone.conf")
    if kind == .webDAV { try startServer() }
    #expect(try space.bolt("publish", remote, "Maps").status == 0)
  }

  func startServer(_ options: String...) throws {
    let (process, line) = try space.start(
      "rclone", ["serve", "webdav", "cloud", "--addr", "127.0.0.1:0", "--dir-cache-time", "0s"] + options,
      until: "started on")
    let port = line.split(separator: "127.0.0.1:")[1].prefix(while: \.isNumber)
    try space.write("[test]\ntype = webdav\nvendor = other\nurl = http://127.0.0.1:\(port)\n", "rclone.conf")
    server = process
  }

  @discardableResult func sync(_ device: String) throws -> Workspace.Run {
    try space.bolt("sync", remote, device, "--json")
  }
  func sheets(_ folder: String) throws -> [String: String] { try space.contents(folder, "pdf") }
  func newEdition(_ year: Int) throws { try book.with { $0.year = year }.write(to: space.root / "Maps") }
  func trash(_ device: String) throws -> [String] {
    try space.contents(device / ".bolt/Trash").keys.map(\.fileName).sorted()
  }
}

struct SyncTests {
  @Test(arguments: Fleet.Kind.allCases) func threeDevicesEditApartAndConverge(kind: Fleet.Kind) throws {
    let fleet = try Fleet(kind)
    let space = fleet.space
    let devices = ["one", "two", "three"]
    let id = try space.addMark("--sheet A1 --text shared")
    try fleet.sync("Maps")
    for device in devices { try fleet.sync(device) }
    for device in devices {
      try space.mark("add --sheet A1 --at 99,99 --text \(device)", in: device)
      try space.mark("edit \(id) --text 'by \(device)'", in: device)
    }
    #expect(try space.bolt("status", "--json", "one")["waiting"].count == 2)
    for device in devices + devices { #expect(try space.bolt("sync", device).status == 0) }
    let lists = try devices.map { try space.mark("list", in: $0)["marks"] }
    #expect(lists[0].count == 4)
    #expect(lists[0] == lists[1])
    #expect(lists[1] == lists[2])
    #expect(try space.mark("show \(id)", in: "one")["history"].count == 4)
    #expect(try fleet.sheets("three") == fleet.sheets("Maps"))
    #expect(try space.bolt("render", "--json", "two")["sheets"]["status"].distinct == ["cached"])
    #expect(try space.bolt("status", "one").status == 0)
  }

  @Test(arguments: Fleet.Kind.allCases) func editsRenamesAndLeftovers(kind: Fleet.Kind) throws {
    let fleet = try Fleet(kind)
    let space = fleet.space
    try fleet.sync("engine")
    try space.shell("touch Maps/A1.pdf")
    #expect(try space.bolt("publish", "--json", "Maps")["uploaded"] == [])

    try space.write(fleet.book.with { $0.year = 2027 }.page("A1"), "Maps/A1.pdf")
    #expect(try space.bolt("publish", "--json", "Maps")["uploaded"].map(\.plainText) == ["A1.pdf", "Renders/A1.png"])
    #expect(try space.bolt("status", "--json", "engine").json["current"] == .bool(false))
    #expect(try fleet.sync("engine")["downloaded"].map(\.plainText) == ["A1.pdf", "Renders/A1.png"])
    #expect(try fleet.trash("engine") == ["A1.pdf"])

    try space.write(fleet.book.with { $0.year = 2028 }.page("A2"), "cloud/Bolt/Maps/A2.pdf")
    try space.write(fleet.book.page("B2"), "cloud/Bolt/Maps/B2 (conflicted copy 2026-01-05).pdf")
    try space.write("%PDF-1.7 half", "cloud/Bolt/Maps/B1.pdf")
    let troubled = try fleet.sync("engine")
    #expect(troubled.status == 1)
    #expect(troubled["problems"].count == 2)
    #expect(troubled["downloaded"].map(\.plainText) == ["A2.pdf"])
    #expect(try fleet.sheets("engine")["B1.pdf"] == fleet.sheets("Maps")["B1.pdf"])
    #expect(try fleet.sheets("engine").count == 5)

    try space.move("Maps/B2.pdf", "Maps/b2.pdf")
    #expect(try space.bolt("publish", "--delete", "Maps").status == 0)
    #expect(try fleet.trash("Maps").contains("A2.pdf"))
    #expect(try fleet.sync("engine").status == 0)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
  }

  @Test func anUnchangedSyncIsOneListing() throws {
    let fleet = try Fleet(.rcloneLocal)
    let space = fleet.space
    try fleet.sync("engine")
    try space.write("#!/bin/sh\necho $1 >> calls\nexec /usr/bin/rclone \"$@\"\n", "bin/rclone")
    #expect(try space.shell("chmod +x bin/rclone; PATH=bin:$PATH bolt sync engine").status == 0)
    #expect(try space.text("calls") == "lsjson\n")
  }

  @Test func aDeviceWaitsForAWholeEdition() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.sync("engine")
    let (old, late) = (try fleet.sheets("engine"), try space.read("Maps/B1.pdf"))
    try fleet.newEdition(2027)
    try space.bolt("publish", "Maps")
    try space.write(late, "cloud/Bolt/Maps/B1.pdf")
    #expect(try fleet.sync("engine").status == 1)
    #expect(try fleet.sheets("engine") == old)
    try space.write(space.read("Maps/B1.pdf"), "cloud/Bolt/Maps/B1.pdf")
    try space.write("{}", "cloud/Bolt/Maps/" + Manifest.underWay)
    #expect(try fleet.sync("engine").status == 1)
    #expect(try fleet.sheets("engine") == old)
    try space.bolt("publish", "Maps")
    #expect(try fleet.sync("engine").status == 0)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))

    space.remove("cloud/Bolt/Maps/A1.pdf")
    #expect(try fleet.sync("engine").errors.has("The remote lacks A1.pdf"))
    #expect(space.exists("engine/A1.pdf"))
    for damage in ["rm cloud/Bolt/Maps/[AB]*.pdf", "rm cloud/Bolt/Maps/*.pdf", "rm -r cloud"] {
      try space.shell(damage)
      #expect(try fleet.sync("engine").status != 0)
      #expect(try fleet.sheets("engine").count == 5)
    }
  }

  @Test func workHereIsKeptAndDamageIsMended() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try space.mark("add --sheet A1 --text kept")
    for device in ["Maps", "Maps", "engine"] { try fleet.sync(device) }
    try fleet.newEdition(2027)
    let edited = try fleet.sheets("Maps")
    try space.shell(
      "touch cloud/Bolt/Maps/A1.pdf; for f in cloud/Bolt/Maps/Marks/*; do head -c $(stat -c %s $f) /dev/zero > zeros; cp zeros $f; done"
    )
    #expect(try fleet.sync("Maps").status == 0)
    #expect(try fleet.sheets("Maps") == edited)
    #expect(try space.contents("cloud/Bolt/Maps/Marks") == space.contents("Maps/Marks"))
    try space.write("[binder", "engine/bolt.ini")
    #expect(try fleet.sync("engine").status == 0)
    #expect(try space.text("engine/bolt.ini") == "dpi = 20\n")
    try space.write("dpi", "cloud/Bolt/Maps/bolt.ini")
    #expect(try fleet.sync("engine").status == 1)
    #expect(try space.text("engine/bolt.ini") == "dpi = 20\n")
    #expect(try space.bolt("publish", "Maps").status == 0)
    #expect(try space.bolt("publish", "engine").errors.has("has not seen"))
  }

  @Test func aBinderWithErrorsIsNotPublished() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    let before = try space.contents("cloud")
    try fleet.newEdition(2027)
    #expect(try space.bolt("publish", "--dry-run", "--json", "Maps")["uploaded"].last == .string("grid.pdf"))
    space.remove("Maps/A1.pdf")
    #expect(try space.bolt("publish", "Maps").status == 1)
    #expect(try space.contents("cloud") == before)
    #expect(try space.bolt("publish", "--force", "Maps").status == 0)
    #expect(space.exists("cloud/Bolt/Maps/A1.pdf"))
  }

  @Test func aLoneArgumentNeverOverwritesABinder() throws {
    let space = try Workspace(.small)
    try SampleBook.small.with { $0.year = 2020 }.write(to: space.root / "Last")
    let before = try space.contents("Maps")
    #expect(try space.shell("BOLT_BINDER=Last bolt publish Maps").errors.has("Name both"))
    #expect(try space.bolt("publish", "Maps").errors.has("it has no remote yet"))
    #expect(try space.contents("Maps") == before)
  }

  @Test func aBlankSheetReplacesNoGoodOne() throws {
    let fleet = try Fleet(.folder)
    try fleet.sync("engine")
    try fleet.space.write(PageDraft(), "cloud/Bolt/Maps/A1.pdf")
    #expect(try fleet.sync("engine").status == 1)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
  }

  /// Through rclone the rounds take minutes.
  @Test(arguments: Environment["BOLT_LONG_TESTS"] == nil ? [.folder] : Fleet.Kind.allCases)
  func aHundredKillsLoseNothing(kind: Fleet.Kind) throws {
    let fleet = try Fleet(kind)
    let space = fleet.space
    var random = Seeded(12)
    var editions = [try fleet.sheets("Maps")]
    var span = 0.0
    try fleet.sync("engine")
    for round in 0..<100 {
      try fleet.newEdition(2100 + round % 7)
      editions.append(try fleet.sheets("Maps"))
      var place = MarkPlace()
      place.sheet = "A1"
      try space.binder("engine").markLog.append([MarkEntry(of: .randomID(), [.place(place)])])
      for words in [["publish", "Maps"], ["sync", "engine"]] {
        let start = Clock.uptime
        let run = try ChildProcess("env", space.command(Workspace.program, words))
        // The first round runs to its end, and tells how long there is to aim at.
        guard round > 0, words[0] == "sync" || round % 3 == 0 else {
          _ = run.wait()
          span = round == 0 ? max(span, Clock.uptime - start) : span
          continue
        }
        Clock.sleep(seconds: random.number(0...1) * random.number(0...1) * span)
        run.stop()
      }
      _ = try space.binder("engine")
      #expect(editions.contains(try fleet.sheets("engine")), "round \(round)")
    }
    for words in [["publish", "Maps"], ["sync", "engine"], ["sync", "Maps"]] {
      #expect(try space.run(Workspace.program, words).status == 0)
    }
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
    #expect(try space.binder().marks().marks().count == 100)
  }

  @Test func aSwapThatWasCutShortIsFinishedBeforeAnyReading() throws {
    let space = try Workspace(.small)
    try space.write("new", "Maps/.bolt/incoming/A2.pdf")
    try space.write(
      #"{"install":["A1.pdf","A2.pdf","../out.pdf"],"remove":["A3.pdf"],"trash":"then"}"#,
      "Maps/.bolt/incoming/.plan.json")
    #expect(try !space.binder().sheetNames.contains("A3"))
    #expect(try space.text("Maps/A2.pdf") == "new")
    #expect(try space.contents("Maps/.bolt/Trash/then").count == 2)
  }

  @Test func theServerVanishesMidTransfer() throws {
    let fleet = try Fleet(.webDAV)
    let space = fleet.space
    try fleet.sync("engine")
    let old = try fleet.sheets("engine")
    try fleet.newEdition(2027)
    try space.bolt("publish", "Maps")
    try space.mark("add --sheet A1 --text kept", in: "engine")
    space.environment = ["RCLONE_BWLIMIT=8k", "RCLONE_TRANSFERS=1"]
    let sync = try ChildProcess("env", space.command(Workspace.program, ["sync", "engine"]))
    try eventually("a sheet is on its way") {
      try !space.shell("find engine/.bolt/.bolt-partial* -name '*.pdf'").output.isEmpty
    }
    fleet.server?.stop()
    #expect(sync.wait() == .exited(2))
    #expect(try fleet.sheets("engine") == old)
    space.environment = []
    #expect(try fleet.sync("engine").errors.has("no network"))
    try fleet.startServer()
    #expect(try fleet.sync("engine").status == 0)
    #expect(try fleet.sheets("engine") == fleet.sheets("Maps"))
    #expect(try space.contents("cloud/Bolt/Maps/Marks").count == 1)
  }

  @Test func signingInLeavesTheSecretWithRclone() throws {
    let space = try Workspace()
    // Rclone drops input that arrives before its question.
    let login = try space.shell(
      """
      touch said
      { echo n; timeout 60 sh -c 'until grep -q "config_token>" said; do sleep 0.05; done'
        echo '{"access_token":"made-up-secret","token_type":"bearer"}'; } | bolt login --no-browser >> said 2>&1
      """)
    #expect(login.status == 0)
    #expect(try !space.text("said").has("made-up-secret"))
    #expect(try space.text("rclone.conf").has("made-up-secret"))
    #expect(try space.bolt("logout").status == 0)
    #expect(try !space.text("rclone.conf").has("dropbox"))
    #expect(try space.bolt("sync", "nowhere:Maps", "Maps").errors.has("not signed in"))
    #expect(!space.exists("Maps"))
  }
}
