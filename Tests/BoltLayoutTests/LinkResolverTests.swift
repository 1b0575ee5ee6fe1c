import Testing

@testable import BoltJobs
@testable import BoltLayout

struct LinkResolverTests {
  typealias Outcome = ResolvedLink.Outcome

  /// Resolves a link that lies on A1.
  static func resolve(_ link: Link) -> (link: ResolvedLink, meant: String?) {
    var school = Sheet("Plates/Elm School", pageCount: 2)
    school.info.pages[1].destinations = ["gym"]
    let sheets = [
      Sheet("A1", links: [link]), Sheet("A2"), Sheet("Unreadable", pageCount: 0), school, Sheet("East/Depot"),
      Sheet("West/Depot"),
    ]
    let resolved = MapSeries(sheets: sheets, otherFiles: ["Notes.txt"]).links[0]
    return (resolved, resolved.meant.map { sheets[$0].name })
  }

  @Test(
    arguments: [
      ("A2.pdf", .opens, "A2"),
      ("Plates\\Elm%20School.pdf", .opens, "Plates/Elm School"),
      ("a2.PDF", .wrongCase, "A2"),
      ("A9.pdf", .missingFile, nil),
      ("A2", .missingFile, "A2"),
      ("Elm School.pdf", .missingFile, "Plates/Elm School"),
      ("Depot.pdf", .missingFile, nil),
      ("", .missingFile, nil),
      ("C:\\Maps\\A2.pdf", .absolute, "A2"),
      ("../A2.pdf", .outside, "A2"),
      ("notes.txt", .elsewhere, nil),
      ("https://example.org/A2.pdf", .elsewhere, nil),
    ] as [(String, Outcome, String?)])
  func aFileNameOpensASheetOrShowsWhichWasMeant(written: String, outcome: Outcome, meant: String?) {
    let found = Self.resolve(Link(to: written))
    #expect(found.link.outcome == outcome)
    #expect(found.meant == meant)
  }

  @Test(arguments: [
    (Link(.gotor, to: "A2.pdf", page: 1), Outcome.opens),
    (Link(.gotor, to: "A2.pdf", page: 2), .missingPage),
    (Link(.gotor, to: "Unreadable.pdf", page: 2), .opens),
    (Link(.goto, to: nil, page: 1), .opens),
    (Link(.goto, to: nil), .missingPage),
    (Link(.uri, to: nil), .elsewhere),
    (Link(.javascript, to: "A2.pdf"), .elsewhere),
  ])
  func actionsAndPages(link: Link, outcome: Outcome) { #expect(Self.resolve(link).link.outcome == outcome) }

  @Test(
    arguments: [
      ("Plates/Elm School.pdf", "gym", .opens, 2), ("Plates/Elm School.pdf", "pool", .missingPage, nil),
      ("A2.pdf", "pool", .opens, nil),
    ] as [(String, String, Outcome, Int?)])
  func aNamedDestinationGivesThePage(file: String, destination: String, outcome: Outcome, page: Int?) {
    var link = Link(.gotor, to: file)
    link.destination = destination
    let resolved = Self.resolve(link).link
    #expect(resolved.outcome == outcome)
    #expect(resolved.link.targetPage == page)
  }
}
