import BoltBase
import BoltGraphics
import BoltJobs

/// A street index in columns.
package struct IndexPages {
  /// One for each row, with the sheet's name as its target.
  package private(set) var rows: [LinkEdit] = []
  private let job: StreetIndexJob
  private let canvas: Canvas
  private let typesetter = Typesetter()
  private let area: Rect
  private let columnsOnPage: Int
  /// Counted from 0 through all pages.
  private var column = 0
  private var y: Double

  // The layout, in points.
  private static let narrowestColumn = 118.0, gutter = 14.0, leading = 10.0, indent = 8.0, gapAfterStreet = 3.0
  private static let mostLinesInName = 3
  /// A name is never left alone at the foot of a column.
  private static let linesKeptTogether = 4

  package var pageCount: Int { column / columnsOnPage + 1 }
  private var columnWidth: Double { (area.width + Self.gutter) / Double(columnsOnPage) - Self.gutter }
  private var left: Double { area.x0 + Double(column % columnsOnPage) * (columnWidth + Self.gutter) }

  package init(_ job: StreetIndexJob) {
    self.job = job
    canvas = Canvas(pdfPage: job.paper.page)
    let printable = job.paper.printable
    area = Rect(printable.x0, printable.y0 + 56, printable.x1 - 12, printable.y1 - 12)
    columnsOnPage = Int((area.width + Self.gutter) / (Self.narrowestColumn + Self.gutter))
    y = area.y0
    drawHead()
    for (position, street) in job.streets.enumerated() {
      if position == 0 || job.streets[position - 1].heading != street.heading { drawHeading(street.heading) }
      add(street)
    }
  }

  package func pdf() throws -> [UInt8] { try canvas.finish() }

  private mutating func add(_ street: StreetIndexJob.Street) {
    makeRoom(lines: min(Self.linesKeptTogether, street.rows.count + 1))
    drawName(street.name)
    for row in street.rows {
      if makeRoom(lines: 1) { drawName(street.name + ", continued") }
      draw(row)
    }
    y += Self.gapAfterStreet
  }

  private mutating func draw(_ row: StreetIndexJob.Row) {
    let (right, underline) = (left + columnWidth, y + 2.5)
    let sheet = typesetter.line(row.sheet, TextStyle(size: 8, weight: .bold), fitting: columnWidth * 0.6)
    // A Hebrew letter in a number would turn the whole range around.
    let numbers = row.numbers.utf8.contains(where: \.isWide) ? "\u{200E}" + row.numbers : row.numbers
    typesetter.line(numbers, TextStyle(size: 8), fitting: columnWidth - Self.indent - sheet.width - 4)
      .draw(on: canvas, at: Point(left + Self.indent, y))
    sheet.draw(on: canvas, at: Point(right, y), alignment: 1)
    canvas.lines([[Point(left + Self.indent, underline), Point(right, underline)]], color: Ink.hairline, width: 0.3)
    rows.append(
      LinkEdit(
        page: pageCount, rect: Rect(left, underline - Self.leading, right, underline), action: .launch,
        target: row.sheet))
    y += Self.leading
  }

  /// Whether it had to start a column.
  @discardableResult private mutating func makeRoom(lines: Int) -> Bool {
    guard y + Double(lines) * Self.leading > area.y1 else { return false }
    column += 1
    y = area.y0
    if column.isMultiple(of: columnsOnPage) {
      canvas.turnPage()
      drawHead()
    }
    return true
  }

  private func drawHead() {
    let baseline = area.y0 - 32
    typesetter.line("\(job.title): street index", TextStyle(size: 16, weight: .bold), fitting: area.width - 30)
      .draw(on: canvas, at: Point(area.x0, baseline))
    typesetter.line(String(pageCount), TextStyle(size: 9)).draw(on: canvas, at: Point(area.x1, baseline), alignment: 1)
    canvas.lines([[Point(area.x0, baseline + 8), Point(area.x1, baseline + 8)]], color: Ink.text, width: 0.8)
    typesetter.line(job.caveat, TextStyle(size: 7.5), fitting: area.width).draw(
      on: canvas, at: Point(area.x0, baseline + 18))
  }

  private mutating func drawHeading(_ letter: String) {
    makeRoom(lines: Self.linesKeptTogether + 2)
    y += y == area.y0 ? 2 : 7
    typesetter.line(letter, TextStyle(size: 12, weight: .bold, color: Ink.grid)).draw(on: canvas, at: Point(left, y))
    y += Self.leading + 2
  }

  private mutating func drawName(_ text: String) {
    for line in typesetter.lines(text, TextStyle(size: 8.5, weight: .bold), width: columnWidth).prefix(
      Self.mostLinesInName)
    {
      line.draw(on: canvas, at: Point(left, y))
      y += Self.leading
    }
  }
}
