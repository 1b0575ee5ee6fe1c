import BoltBase
import BoltGraphics
import BoltJobs

/// A page as Cairo drew it, with what Cairo cannot write into it.
package struct DrawnPage {
  package let pdf: [UInt8]
  package var links: [LinkEdit] = []
  /// Nil for a document.
  package var map: (frame: Rect, ground: Rect, declared: DeclaredMap)?
}

/// A map whose labels are placed. It is drawn again where the date that it was first given turns out to be wrong.
package struct PlannedSheet {
  package var summary: MadeSheet
  package let draw: (_ date: String) throws -> DrawnPage
}

/// The page around a map: its heading, and a footer with the scale, the key and the credit.
final class SheetPage {
  let canvas: Canvas
  let design: BookDesign
  let typesetter: Typesetter
  private(set) var links: [LinkEdit] = []
  private var key: [(symbol: PrintedSymbol, line: TextLine, center: Point)] = []
  private let list: [TextLine], listLeft: Double

  var frame: Rect { design.paper.frame }
  var footer: Rect { design.paper.footer }

  static let small = TextStyle(size: 6.5)
  /// In points, from the footer's left: where the scale starts, and the key.
  private static let scaleOffset = 96.0, keyOffset = 238.0
  private static let keyRows = 3, narrowestList = 280.0
  private static let leading = 7.6, longestBar = 100.0

  /// `listed` is what did not fit on the map. It stands beside the key to `symbols` if there is room for both, and the
  /// page grows where the footer cannot hold it all.
  init(_ design: BookDesign, typesetter: Typesetter, symbols: [PrintedSymbol], listed: [String] = []) {
    (self.design, self.typesetter) = (design, typesetter)
    let footer = design.paper.footer
    let ordered = symbols.distinct.sorted { ($0.shape, $0.meaning) < ($1.shape, $1.meaning) }
    var left = footer.x0 + Self.keyOffset
    for first in stride(from: 0, to: ordered.count, by: Self.keyRows) {
      let column = ordered[first...].prefix(Self.keyRows).map {
        (symbol: $0, line: typesetter.line($0.meaning, Self.small))
      }
      let right = left + 14 + (column.map(\.line.width).max() ?? 0)
      guard right + (listed.isEmpty ? 0 : Self.narrowestList) <= footer.x1 else { break }
      key += column.enumerated().map { ($1.symbol, $1.line, Point(left + 5, footer.y0 + 8 + 12.5 * Double($0))) }
      left = right + 8
    }
    listLeft = left
    let text = "No room on the map for: " + listed.joined(separator: " · ")
    list = listed.isEmpty ? [] : typesetter.lines(text, Self.small, width: footer.x1 - left)
    var page = design.paper.page
    page.y1 += max(0, Double(list.count + 1) * Self.leading + 2 - footer.height).rounded(.up)
    canvas = Canvas(pdfPage: page)
  }

  func link(_ rect: Rect, to sheet: String) {
    links.append(LinkEdit(rect: rect, action: .launch, target: sheet + ".pdf"))
  }

  @discardableResult func write(_ text: String, _ style: TextStyle, at point: Point, alignment: Double = 0) -> Rect {
    typesetter.line(text, style).draw(on: canvas, at: point, alignment: alignment)
  }

  /// The name stands where a thumb finds it. `buttons` lead to other sheets.
  func drawHeading(name: String, buttons: [(text: String, sheet: String)]) {
    canvas.polygon(frame.corners, stroke: Ink.rule, width: 0.8)
    let baseline = design.paper.printable.y0 + 19
    var right = write(name, TextStyle(size: 25, weight: .bold), at: Point(frame.x1, baseline), alignment: 1).x0 - 12
    for (text, sheet) in buttons.reversed() {
      let words = write(text, TextStyle(size: 8.5, weight: .medium), at: Point(right - 5, baseline - 4), alignment: 1)
      let box = Rect(words.x0 - 5, baseline - 15, right, baseline + 1)
      canvas.polygon(box.corners, stroke: Ink.hairline, width: 0.6)
      link(box, to: sheet)
      right = box.x0 - 5
    }
    typesetter.line(design.title, TextStyle(size: 14, weight: .medium), fitting: right - frame.x0 - 8)
      .draw(on: canvas, at: Point(frame.x0, baseline - 2))
  }

  var locator: Rect { Rect(footer.x0, footer.y0, footer.x0 + Self.scaleOffset - 12, footer.y1) }

  func drawFooter(metersPerPoint: Double, date: String, hasLocator: Bool = true) {
    drawScale(metersPerPoint: metersPerPoint, left: footer.x0 + (hasLocator ? Self.scaleOffset : 0))
    for (symbol, line, center) in key {
      symbol.draw(at: center, on: canvas, typesetter: typesetter)
      line.draw(on: canvas, at: center + Point(8, 2.3))
    }
    for (row, line) in list.enumerated() {
      line.draw(on: canvas, at: Point(listLeft, footer.y0 + 6 + Double(row) * Self.leading))
    }
    let credit = (["Revised " + date, design.credit].filter { !$0.isEmpty }).joined(separator: "  ·  ")
    let baseline = max(footer.y1 - 1, footer.y0 + 8 + Double(list.count) * Self.leading)
    typesetter.line(credit, TextStyle(size: 6.5, color: Ink.faintText), fitting: footer.width - Self.keyOffset)
      .draw(on: canvas, at: Point(footer.x1, baseline), alignment: 1)
  }

  private func drawScale(metersPerPoint: Double, left: Double) {
    let tip = Point(left + 5, footer.y0 + 4)
    canvas.polygon([tip, tip + Point(5, 22), tip + Point(0, 17), tip + Point(-5, 22)], fill: Ink.text)
    write("N", TextStyle(size: 9, weight: .bold), at: tip + Point(0, 32), alignment: 0.5)
    let start = left + 20
    for (row, (unit, meters)) in [("ft", Distance.metersPerFoot), ("m", 1)].enumerated() {
      let count = Distance.roundNumber(atMost: Self.longestBar * 0.9 * metersPerPoint / meters)
      let (top, length) = (footer.y0 + 8 + 11 * Double(row), Double(count) * meters / metersPerPoint)
      canvas.polygon(Rect(start, top, start + length, top + 3.5).corners, stroke: Ink.text, width: 0.5)
      canvas.polygon(Rect(start, top, start + length / 2, top + 3.5).corners, fill: Ink.text)
      write("\(count) \(unit)", Self.small, at: Point(start + length + 3, top + 4))
    }
    write("Scale 1:\((metersPerPoint * 72 / 0.0254).whole)", Self.small, at: Point(start, footer.y0 + 36))
  }

}
