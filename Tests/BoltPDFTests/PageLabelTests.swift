import Testing

@testable import BoltJobs
@testable import BoltSamples

@MainActor struct PageLabelTests {
  @Test(
    arguments: [
      ("/P (K) /S /D /St 9", ["K9", "K10"]), ("/P (Plate ) /S /R /St 3", ["Plate III", "Plate IV"]),
      ("/S /r /St 48", ["xlviii", "xlix"]), ("/S /A", ["A", "B"]), ("/P (5) /S /a /St 26", ["5z", "5aa"]),
      ("/P (Cover)", ["Cover", "Cover"]), ("/S /D", [nil, nil]), ("/S /r", [nil, nil]),
    ] as [(String, [String?])])
  func pageLabelsHaveStylesAndPrefixes(style: String, labels: [String?]) throws {
    var draft = PDFDraft(PageDraft(), PageDraft())
    draft.catalog = "/PageLabels << /Nums [0 << \(style) >>] >>"
    #expect(try [1, 2].map { try draft.read(page: $0).info.pageLabel } == labels)
  }
}
