import BoltAuthoring
import BoltBase
import BoltGraphics
import BoltLayout

extension StreetIndex {
  /// Letter pages of three columns. `unread` are the sheets that it lacks.
  package func printed(binderTitle: String, unread: [String]) throws -> Book.Appendix {
    var pages = IndexPages(title: binderTitle, unread: unread)
    for street in streets { pages.add(street) }
    return Book.Appendix(
      title: "Street index", pdf: try pages.canvas.finish(), pageCount: pages.pageNumber, references: pages.references)
  }
}

private struct IndexPages {
  let canvas = Canvas(pdfPage: .letterPaper)
  private(set) var references: [Book.Appendix.Reference] = []
  private let title: String
  private let unread: [String]
  /// Counted from 0 through all pages.
  private var column = 0
  private var y = top

  // The layout, in points.
  private static let margin = 40.0, top = 84.0, columnWidth = 166.0, gutter = 17.0, leading = 10.5, indent = 8.0
  private static let gapAfterStreet = 4.0
  private static let columnsOnPage = 3
  private static let mostLinesInName = 3
  /// A name is never left alone at the foot of a column.
  private static let linesKeptTogether = 4

  var pageNumber: Int { column / Self.columnsOnPage + 1 }
  private var left: Double { Self.margin + Double(column % Self.columnsOnPage) * (Self.columnWidth + Self.gutter) }

  init(title: String, unread: [String]) {
    self.title = title
    self.unread = unread
    drawHead()
  }

  mutating func add(_ street: StreetIndex.Street) {
    makeRoom(lines: min(Self.linesKeptTogether, street.ranges.count + 1))
    drawName(street.name)
    for range in street.ranges {
      if makeRoom(lines: 1) { drawName(street.name + ", continued") }
      drawRow(numbers: range.inWords ?? "", sheet: range.sheet)
    }
    y += Self.gapAfterStreet
  }

  private mutating func drawRow(numbers: String, sheet: String) {
    let right = left + Self.columnWidth
    let underline = y + 2.5
    canvas.text(numbers, at: Point(left + Self.indent, y), size: 8)
    canvas.text(sheet, at: Point(right, y), size: 8, bold: true, alignment: 1)
    canvas.polygon([Point(left + Self.indent, underline), Point(right, underline)], stroke: Ink.hairline, width: 0.3)
    let row = Rect(left, underline - Self.leading, right, underline)
    references.append(Book.Appendix.Reference(page: pageNumber, rect: row, sheet: sheet))
    y += Self.leading
  }

  /// Whether it had to start a column.
  @discardableResult private mutating func makeRoom(lines: Int) -> Bool {
    guard y + Double(lines) * Self.leading > Rect.letterPaper.y1 - Self.margin else { return false }
    column += 1
    y = Self.top
    if column.isMultiple(of: Self.columnsOnPage) {
      canvas.turnPage()
      drawHead()
    }
    return true
  }

  private func drawHead() {
    let right = Rect.letterPaper.x1 - Self.margin
    canvas.text("\(title): street index", at: Point(Self.margin, 52), size: 14, bold: true)
    canvas.text(String(pageNumber), at: Point(right, 52), size: 9, alignment: 1)
    canvas.polygon([Point(Self.margin, 60), Point(right, 60)], stroke: Ink.black, width: 0.8)
    guard !unread.isEmpty else { return }
    canvas.text(
      "Incomplete: the labels of \(unread.listed()) could not be read.", at: Point(Self.margin, 70), size: 7.5)
  }

  private mutating func drawName(_ text: String) {
    let size = 8.5
    for line in canvas.wrap(text, size: size, bold: true, limit: Self.columnWidth).prefix(Self.mostLinesInName) {
      canvas.text(line, at: Point(left, y), size: size, bold: true)
      y += Self.leading
    }
  }
}
