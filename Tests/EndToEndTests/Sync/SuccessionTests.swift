import Testing

@testable import BoltBase
@testable import BoltGraphics
@testable import BoltSamples
@testable import BoltSync
@testable import BoltSystem

/// Who may publish over an edition.
struct SuccessionTests {
  private func export(_ fleet: Fleet, year: Int, to folder: String) throws {
    try fleet.book.with { $0.year = year }.write(to: fleet.space.root / folder)
  }

  @Test(arguments: [
    "true", "rm cloud/Bolt/Maps/bolt-manifest.json", "truncate -s 40 cloud/Bolt/Maps/bolt-manifest.json",
  ])
  func aCopyThatNeverSawTheEditionIsRefused(mishap: String) throws {
    let fleet = try Fleet(.folder)
    try fleet.space.shell(mishap)
    try export(fleet, year: 2019, to: "Attic")
    let before = try fleet.space.contents("cloud")
    for _ in 0..<2 {
      let run = try fleet.space.bolt("publish", fleet.remote, "Attic")
      #expect(run.status == 2)
      #expect(run.errors.has("which this copy has not seen"))
    }
    #expect(try fleet.space.contents("cloud") == before)
    #expect(try fleet.space.bolt("publish", "--force", fleet.remote, "Attic").status == 0)
  }

  @Test(arguments: ["true", "rm -r Maps/.bolt"]) func anEditionFollowsItsParentButNotItsSibling(mishap: String) throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try space.shell(mishap)
    for (folder, year) in [("First", 2027), ("Second", 2028)] {
      try export(fleet, year: year, to: "Raw")
      try space.bolt("link", "--from", "Maps", "--out", folder, "Raw")
    }
    #expect(try ["First", "Second", "Maps"].map { try space.bolt("publish", fleet.remote, $0).status } == [0, 2, 2])
    #expect(try fleet.sheets("cloud/Bolt/Maps") == fleet.sheets("First"))
  }

  @Test func aRollbackOnPurposeIsNotUndoneUnseen() throws {
    let fleet = try Fleet(.folder)
    try export(fleet, year: 2027, to: "Raw")
    try fleet.space.shell("bolt link --from Maps --out Next Raw; bolt publish Next; bolt publish --force Maps")
    #expect(try fleet.space.bolt("publish", "Next").status == 2)
  }

  @Test func oneOfficeServesTwoRemotes() throws {
    let fleet = try Fleet(.folder)
    for year in [2026, 2027, 2028] {
      try fleet.newEdition(year)
      #expect(try ["share", fleet.remote].map { try fleet.space.bolt("publish", $0, "Maps").status } == [0, 0])
    }
  }

  @Test func theStateOfReleaseOneStillCounts() throws {
    let state = SyncState(root: Workspace.project / "Tests/EndToEndTests/Formats/1")
    #expect(state.remote == "dropbox:Apps/Bolt/Maps")
    #expect(state.files["A1.pdf"]?.token == "7")
    #expect(state.history == ["0123456789abcdef"])
  }

  @Test func picturesThatReleaseOneDrewAreReplacedEverywhere() throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    try fleet.sync("engine")
    let hash = try #require(try fleet.sheets("Maps")["A1.pdf"])
    let blank = try PNG.encode(Bitmap(width: 9, height: 9), key: "r1 \(hash) 20dpi 1 1 whole")
    let right = try space.read("Maps/Renders/A1.png")
    for folder in ["Maps", "engine", fleet.remote] { try space.write(blank, folder / "Renders/A1.png") }
    Clock.sleep(seconds: 0.05)
    let token = try #require(FileStatus(space.root / fleet.remote / "Renders/A1.png")).stamp
    for folder in ["Maps", "engine"] {
      var state = SyncState(root: space.root / folder)
      state.files["Renders/A1.png"] = .init(token: String(token), hash: hash)
      try state.save(root: space.root / folder)
    }
    #expect(try space.bolt("publish", "--json", "Maps")["uploaded"].map(\.plainText) == ["Renders/A1.png"])
    try fleet.sync("engine")
    #expect(try space.read("engine/Renders/A1.png") == right)
  }
}
