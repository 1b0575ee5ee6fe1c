import BoltBase
import BoltGraphics
import BoltJobs
import BoltLayout
import BoltStore
import BoltSystem

/// The overview for a book that has none: its cells as they lie, and a list of the sheets without a place.
struct DrawnOverview {
  private let loader: EditionLoader
  private let series: MapSeries
  private let layout: OverviewLayout
  private let canvas: Canvas

  /// More would be too small to recognize.
  private static let mostPictures = 400
  private static let pixelsPerPoint = 1.5
  private static let ink = 0x14181F, paper = 0xFFFFFF, outline = 0xC62828, noSheet = 0xECEFF1

  init(of loader: EditionLoader) throws {
    self.loader = loader
    series = try loader.load(.sheets).series
    layout = OverviewLayout(series)
    canvas = Canvas(pdfPage: layout.bounds)
  }

  func write(title: String, to output: String) throws {
    canvas.text(title, at: Point(layout.frame.x0, 54), size: 22, bold: true, color: Self.ink)
    canvas.text("Overview, drawn by Bolt", at: Point(layout.frame.x1, 54), size: 11, color: Self.ink, alignment: 1)
    try drawMap()
    for list in layout.lists { draw(list) }
    let boxes = layout.cells.map { (sheet: $0.page.sheet, link: $0.link) } + layout.lists.flatMap(\.entries)
    let links = boxes.filter { $0.link.area > 0 }.compactMap { sheet, rect in
      series.index(of: sheet).map { LinkEdit(page: 1, rect: rect, action: .launch, target: series.sheets[$0].file) }
    }
    try Scratch.withFolder { scratch in
      try Files.write(canvas.finish(), to: scratch / "drawing.pdf", durably: false)
      let job = OverviewJob(
        drawing: SourceFile(scratch / "drawing.pdf"), links: links, corners: layout.corners, output: output)
      try loader.workers.runAll([job], task: "Drawing the overview", reporter: loader.reporter) { $0.output }
    }
  }

  private func drawMap() throws {
    let pictured = layout.cells.count <= Self.mostPictures ? layout.cells : []
    let crops = try Cropper(loader.folder, workers: loader.workers).crops(
      pictured.map { cell in
        let pixels = max(cell.page.frame.width, cell.page.frame.height) * cell.toOverview.scale * Self.pixelsPerPoint
        return Crop.Request(sheet: cell.page.sheet, page: 1, rect: cell.page.frame, pixels: max(1, pixels))
      })
    canvas.draw(within: layout.frame) {
      canvas.polygon(layout.frame.corners, fill: Self.noSheet)
      for case (let cell, .success(let crop)) in zip(pictured, crops) {
        canvas.draw(within: cell.page.frame, movedBy: cell.toOverview) { canvas.picture(crop.bitmap, in: crop.rect) }
      }
      for cell in layout.cells { canvas.polygon(cell.outline, stroke: Self.outline, width: 1) }
      for cell in layout.cells where cell.link.area > 0 { drawName(cell.page.sheet, in: cell.link, largest: 18) }
      guard layout.cells.isEmpty else { return }
      let text = "Nothing shows where these sheets lie, so they are listed below."
      canvas.text(text, at: layout.frame.center, size: 16, color: Self.ink, alignment: 0.5)
    }
    canvas.polygon(layout.frame.corners, stroke: Self.ink, width: 1)
  }

  private func draw(_ list: OverviewLayout.List) {
    canvas.text(list.title, at: Point(layout.frame.x0, list.top - 10), size: 14, bold: true, color: Self.ink)
    for (sheet, box) in list.entries {
      canvas.polygon(box.corners, stroke: Self.outline, width: 1)
      drawName(sheet, in: box, largest: 12)
    }
  }

  /// As large as fits, on paper.
  private func drawName(_ name: String, in box: Rect, largest: Double) {
    let widthInEms = canvas.width(of: name, size: 100, bold: true) / 100
    let size = min(largest, 0.55 * box.height, 0.9 * box.width / (widthInEms + 0.6))
    let plate = Rect(around: box.center, width: (widthInEms + 0.6) * size, height: 1.4 * size)
    canvas.polygon(plate.corners, fill: Self.paper, opacity: 0.85)
    canvas.text(name, at: box.center + Point(0, 0.36 * size), size: size, bold: true, color: Self.ink, alignment: 0.5)
  }
}
