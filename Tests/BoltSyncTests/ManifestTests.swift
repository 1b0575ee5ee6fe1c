import Testing

@testable import BoltBase
@testable import BoltSync
@testable import BoltSystem

struct ManifestTests {
  private func read(_ text: String) throws -> Manifest? { try Manifest(bytes: Array(text.utf8), remote: "cloud") }

  /// Release 1.0 takes the first 16 digits of the SHA-256 of the files as compact JSON, with its keys in order.
  @Test(arguments: [
    ([:], "44136fa355b3678a"), (["a1.pdf": "c", "A2.pdf": "a", "A10.pdf": "b"], "414b2aa276cee653"),
    ([#"detail/Bühl "Mill".pdf"#: "a"], "33ab798f4753f243"),
  ])
  func theEditionIsAStoredFormat(files: [String: String], edition: String) {
    #expect(Manifest(files: files).edition == edition)
  }

  @Test func itReadsBackWithItsPathsAsTheyWere() throws {
    var manifest = Manifest(files: ["Book_A1.pdf": "new", "plateOne.pdf": "same", "B2.pdf": "added"])
    manifest.noteChanges(since: Manifest(files: ["Book_A1.pdf": "old", "plateOne.pdf": "same"]))
    #expect(manifest.previous == ["Book_A1.pdf": "old", "B2.pdf": ""])
    #expect(try Manifest(bytes: JSON.encode(manifest), remote: "cloud") == manifest)
  }

  @Test(arguments: ["", "{}", #"{"format":"other","version":1}"#, #"{"format":"bolt-manifest","version":1,"fi"#])
  func whatIsNotWholeIsNoManifest(text: String) throws { #expect(try read(text) == nil) }

  @Test func aNewerFormatIsAnError() {
    let error = #expect(throws: BoltError.self) { try read(#"{"format":"bolt-manifest","version":2}"#) }
    #expect(error?.remedy == "Upgrade Bolt.")
  }

  @Test func pathsOutOfTheBinderAreDropped() throws {
    let manifest = try read(#"{"format":"bolt-manifest","version":1,"files":{"../A1.pdf":"a","A2.pdf":"b"}}"#)
    #expect(manifest?.files == ["A2.pdf": "b"])
  }
}
