import BoltBase
import BoltGraphics
import BoltMarks

/// The colors that Bolt's own drawings share, as 0xRRGGBB.
enum Ink {
  static let black = 0x000000, white = 0xFFFFFF
  static let warning = 0xC62828
  static let faint = 0x555555
  static let outline = 0x999999, hairline = 0xDDDDDD
  static let slate = 0x14181F
  static let route = 0x1565C0, hose = 0xE65100
}

extension Rect {
  static let letterPaper = Rect(0, 0, 612, 792)
}

extension Canvas {
  /// A ring that stands out on any map, in color or on a gray printer, and leaves the number readable.
  func highlight(_ rect: Rect, unit: Double) {
    let yellow = 0xFFE100
    let red = 0xD7191C
    let radius = max(7 * unit, Point(rect.width, rect.height).length / 2 + 2 * unit)
    circle(rect.center, radius: radius, fill: yellow, opacity: 0.3, stroke: Ink.white, width: 4 * unit)
    circle(rect.center, radius: radius, stroke: red, width: 2 * unit)
  }

  /// It lets the names of the streets under it show.
  func route(_ line: [Point], width: Double) { self.line(line, color: Ink.route, width: width, opacity: 0.45) }

  /// A number in a disk.
  func tag(_ text: String, at center: Point, radius: Double, color: Int = Ink.black) {
    circle(center, radius: radius, fill: color)
    let size = radius * (text.count > 1 ? 1.15 : 1.5)
    self.text(text, at: center + Point(0, 0.36 * size), size: size, bold: true, color: Ink.white, alignment: 0.5)
  }

  private func draw(_ figure: Pictogram, at center: Point, side: Double, color: Int) {
    let scale = side / Pictogram.side
    func onCanvas(_ point: Point) -> Point { center + point * scale - Point(side, side) * 0.5 }
    lines(figure.lines.map { $0.map(onCanvas) }, color: color, width: Pictogram.lineWidth * scale, areRounded: true)
    for dot in figure.dots { circle(onCanvas(dot), radius: Pictogram.dotRadius * scale, fill: color) }
  }

  /// A mark's badge. One that is out of service is gray and struck through.
  func badge(_ placed: PlacedMark, at center: Point, radius: Double) {
    circle(center, radius: radius, fill: placed.color, stroke: Ink.white, width: radius / 4)
    let baseline = center + Point(0, radius * 0.42)
    let size = radius * (placed.symbol.count > 1 ? 0.9 : 1.2)
    if let figure = Pictogram(sign: placed.symbol) {
      draw(figure, at: center, side: radius * 1.6, color: placed.color.contrastingInk)
    } else {
      text(placed.symbol, at: baseline, size: size, bold: true, color: placed.color.contrastingInk, alignment: 0.5)
    }
    guard !placed.isAvailable else { return }
    let strike = [center + Point(-radius, radius), center + Point(radius, -radius)]
    polygon(strike, stroke: Ink.warning, width: radius / 3.5)
  }
}
