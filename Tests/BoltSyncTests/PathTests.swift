import Testing

@testable import BoltSync

struct PathTests {
  @Test(arguments: [
    "../A1.pdf", "/A1.pdf", "a/../../A1.pdf", "..\\A1.pdf", "a\\b.pdf", ".bolt/sync.json", "a\n.pdf", "a//b.pdf", "a/",
    "",
    String(repeating: "a", count: 256),
  ])
  func namesFromARemoteStayInside(path: String) { #expect(!isSafe(remotePath: path)) }

  @Test(arguments: ["A1.pdf", "detail/Lot #2 50%.pdf", "Bühl..pdf", String(repeating: "a", count: 255)])
  func oddNamesTravel(path: String) { #expect(isSafe(remotePath: path)) }

  @Test(arguments: [
    ("A1.pdf", true), ("detail/Mill.pdf", true), ("bolt.ini", true), ("bolt-manifest.json", false),
    ("Renders/A1.png", false), ("marks/A1.pdf", false),
  ])
  func whatBelongsToAnEdition(path: String, belongs: Bool) { #expect(path.belongsToEdition == belongs) }

  @Test(arguments: [
    ([], "nothing"), (["Renders/A1.png", "A1.pdf", "A2.PDF"], "2 sheets and 1 picture"),
    (["bolt.ini", "Marks/plan.pdf"], "1 mark file and 1 other file"),
  ])
  func transfersInWords(paths: [String], words: String) { #expect(Transfers.describe(paths) == words) }

  @Test func aRemotesEditionLeavesOutClutterAndWhatIsAmbiguous() {
    let paths = [
      "A1.pdf", "a1.pdf", "B1.pdf", "b1.pdf", "B2 (conflicted copy).pdf", "Bolt.ini", "points.csv", "stray.txt",
      "Renders/C1.pdf",
    ]
    let listing = Dictionary(uniqueKeysWithValues: paths.map { ($0, RemoteFile(path: $0, size: 1, token: "")) })
    let edition = RemoteEdition(listing: listing, manifest: Manifest(files: ["A1.pdf": "", "points.csv": ""]))
    #expect(edition.files.map(\.path) == ["A1.pdf", "Bolt.ini", "points.csv"])
    #expect(Set(edition.problems.map { $0.prefix(2) }) == ["a1", "B1", "b1", "B2"])
  }
}
