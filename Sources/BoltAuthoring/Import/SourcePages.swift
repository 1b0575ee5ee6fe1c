import BoltJobs
import BoltLayout
import BoltStore

/// One PDF of a raw export, with what each of its pages is.
struct SourcePages {
  let sheet: Sheet
  let natures: [PageNature]
  /// For each page, the labels that may be its title.
  let margins: [[Label]]

  init(_ sheet: Sheet, in edition: Edition) throws {
    self.sheet = sheet
    var natures: [PageNature] = []
    var margins: [[Label]] = []
    for (page, number) in zip(sheet.info.pages, 1...) {
      let content = try edition.drawnContent(of: sheet, page: number)
      natures.append(PageNature(page, content: content))
      margins.append(content.labels.filter { page.frame == page.bounds || $0.zone == .margin })
    }
    self.natures = natures
    self.margins = margins
  }

  var count: Int { natures.count }

  /// Counting from 1.
  func pages(_ wanted: PageNature...) -> [Int] {
    zip(natures, 1...).filter { nature, _ in wanted.contains(nature) }.map(\.1)
  }

  /// Those that are named as sheets are.
  var framed: [Int] { pages(.map, .emptyFrame) }

  /// Whether it is text but for a few pages without a map's lines, such as a cover or an empty letter of an index.
  var isDocument: Bool {
    let isPlain = pages(.map).allSatisfy { sheet.info.pages[$0 - 1].detail < Self.plainPage }
    return isPlain && sheet.info.isWhole && pages(.text).count > pages(.map).count
  }

  /// In vertices and letters.
  private static let plainPage = 300
}
