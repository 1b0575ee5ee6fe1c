import BoltBase
import BoltGraphics
import BoltViewModel

/// A report on letter paper. Its pictures shrink to share the last page, and nothing is dropped to fit.
package final class PrintedReport {
  private let report: Report
  private let footer: String
  private let canvas = Canvas(pdfPage: .letterPaper)
  private var y = PrintedReport.body.y0
  private var pageNumber = 1

  // The layout, in points.
  private static let body = Rect(36, 36, 576, 750), footerBaseline = 768.0
  private static let textSize = 10.5, tableSize = 8.5, leading = 1.25, labelWidth = 130.0, gutter = 8.0
  private static let smallestPicture = 110.0

  /// `pictures` go with the report's own, and are nil where one cannot be drawn.
  package static func pdf(of report: Report, pictures: [Bitmap?], binderTitle: String) throws -> [UInt8] {
    let printed = PrintedReport(report, footer: "\(binderTitle)  ·  printed \(Timestamp.now.local)")
    printed.drawText()
    printed.draw(pictures)
    printed.drawFooter()
    return try printed.canvas.finish()
  }

  private init(_ report: Report, footer: String) { (self.report, self.footer) = (report, footer) }

  private func drawText() {
    row([report.title], widths: [Self.body.width], size: 20, isBold: true)
    y += 6
    for block in report.blocks {
      switch block {
      case .heading(let text):
        y += 10
        makeRoom(for: 40)
        row([text], widths: [Self.body.width], size: 12, isBold: true)
      case .paragraph(let text): row([text], widths: [Self.body.width])
      case .fact(let label, let value, let isUrgent):
        row(
          [label, value], widths: [Self.labelWidth, Self.body.width - Self.labelWidth], isBold: isUrgent,
          color: isUrgent ? Ink.warning : Ink.black)
      case .table(let table): if !table.rows.isEmpty { draw(table) }
      }
    }
  }

  private func draw(_ table: Report.Table) {
    let widths = widths(of: table)
    func head() { row(table.headings, widths: widths, size: Self.tableSize, isBold: true) }
    y += 10
    makeRoom(for: 40)
    head()
    for line in table.rows {
      canvas.line([Point(Self.body.x0, y), Point(Self.body.x1, y)], color: Ink.hairline, width: 0.5)
      row(line.cells, widths: widths, size: Self.tableSize, onNewPage: head)
    }
  }

  /// The narrow columns get what they need, and the wide ones share the rest.
  private func widths(of table: Report.Table) -> [Double] {
    var widths = table.headings.enumerated().map { column, heading in
      let longest = table.rows.map { $0.cells[column] }.least { -$0.count } ?? ""
      return max(
        canvas.width(of: heading, size: Self.tableSize, bold: true),
        canvas.width(of: longest, size: Self.tableSize) * 1.05) + Self.gutter + 1
    }
    var left = Self.body.width
    for (served, column) in widths.indices.sorted(by: { widths[$0] < widths[$1] }).enumerated() {
      widths[column] = min(widths[column], left / Double(widths.count - served))
      left -= widths[column]
    }
    return widths.map { $0 + left / Double(widths.count) }
  }

  /// It stays on one page if it can.
  private func row(
    _ cells: [String], widths: [Double], size: Double = textSize, isBold: Bool = false, color: Int = Ink.black,
    onNewPage: () -> Void = {}
  ) {
    let wrapped = zip(cells, widths).map { cell, width in
      cell.lines.flatMap { canvas.wrap($0, size: size, bold: isBold, limit: width - Self.gutter) }
    }
    let (count, step) = (wrapped.map(\.count).max() ?? 0, size * Self.leading)
    if makeRoom(for: min(Double(count) * step, Self.body.height / 3)) { onNewPage() }
    for line in 0..<count {
      makeRoom(for: step)
      y += step
      var x = Self.body.x0
      for (lines, width) in zip(wrapped, widths) {
        if line < lines.count { canvas.text(lines[line], at: Point(x, y), size: size, bold: isBold, color: color) }
        x += width
      }
    }
    y += 4
  }

  /// True if it had to turn the page.
  @discardableResult private func makeRoom(for height: Double) -> Bool {
    guard y + height > Self.body.y1 else { return false }
    drawFooter()
    canvas.turnPage()
    pageNumber += 1
    y = Self.body.y0
    return true
  }

  private func drawFooter() {
    canvas.text(
      "\(footer)  ·  page \(pageNumber)", at: Point(Self.body.x0, Self.footerBaseline), size: 8, color: Ink.faint)
  }

  private func draw(_ bitmaps: [Bitmap?]) {
    for (picture, bitmap) in zip(report.pictures, bitmaps) where bitmap == nil {
      row(["\(picture.caption): this picture cannot be printed."], widths: [Self.body.width])
    }
    let drawable = zip(report.pictures, bitmaps).compactMap { picture, bitmap in bitmap.map { (picture, $0) } }
    guard !drawable.isEmpty else { return }
    y += 8
    makeRoom(for: Self.smallestPicture)
    func cell(columns: Int) -> Point {
      Point(Self.body.width / Double(columns), (Self.body.y1 - y) / Double((drawable.count + columns - 1) / columns))
    }
    let columns = (1...min(drawable.count, 4)).least { -min(cell(columns: $0).x, cell(columns: $0).y) } ?? 1
    let size = Point(cell(columns: columns).x, max(Self.smallestPicture, cell(columns: columns).y - 0.01))
    for (index, (picture, bitmap)) in drawable.enumerated() {
      if index > 0, index.isMultiple(of: columns) { y += size.y }
      makeRoom(for: size.y)
      draw(
        picture, bitmap, at: Point(Self.body.x0 + Double(index % columns) * size.x, y),
        within: size - Point(Self.gutter, 16))
    }
  }

  private func draw(_ picture: Report.Picture, _ bitmap: Bitmap, at corner: Point, within room: Point) {
    let scale = min(room.x / Double(bitmap.width), room.y / Double(bitmap.height))
    let box = Rect(
      corner.x, corner.y, corner.x + Double(bitmap.width) * scale, corner.y + Double(bitmap.height) * scale)
    canvas.picture(bitmap, in: box)
    canvas.polygon(box.corners, stroke: Ink.outline, width: 0.5)
    for (point, placed) in picture.pins {
      canvas.badge(placed, at: corner + Point(point.x * box.width, point.y * box.height), radius: 8)
    }
    let caption = canvas.wrap(picture.caption, size: 8, limit: room.x).first ?? ""
    canvas.text(caption, at: Point(box.x0, box.y1 + 10), size: 8, color: Ink.faint)
  }
}
