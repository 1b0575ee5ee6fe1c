import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs

struct LinkPathTests {
  @Test(arguments: [
    ("B2.pdf", LinkPath.inside(["sub/B2.pdf"])), ("..\\B2.pdf", .inside(["B2.pdf"])),
    ("a%20b.pdf", .inside(["sub/a%20b.pdf", "sub/a b.pdf"])),
    ("../../B2.pdf", .outside("B2.pdf")), ("%2e%2e/%2e%2e/B2.pdf", .outside("B2.pdf")),
    ("/C/Maps/B2.pdf", .absolute("B2.pdf")), ("C:\\Maps\\B2.pdf", .absolute("B2.pdf")),
    ("\\\\server\\B2.pdf", .absolute("B2.pdf")), ("file:///C:/B2.pdf", .absolute("B2.pdf")),
    ("HD:Maps:B2.pdf", .absolute("B2.pdf")), ("https://example.org/B2.pdf", .web),
  ])
  func linkPaths(written: String, expected: LinkPath) {
    #expect(LinkPath(written, isURI: false, folder: "sub") == expected)
  }

  @Test func noLinkPathClimbsOut() {
    var random = Seeded(6)
    let paths = (0..<3000).flatMap { _ -> [String] in
      let written = random.text(from: ["..", "/", "\\", "%2e", "%2f", "a", "#", " ", "."], most: 9)
      guard case .inside(let paths) = LinkPath(written, isURI: false, folder: "sub") else { return [] }
      return paths
    }
    #expect(paths.count > 1000)
    #expect(paths.filter { $0.hasPrefix("/") || $0.parts("/").contains("..") } == [])
  }
}
