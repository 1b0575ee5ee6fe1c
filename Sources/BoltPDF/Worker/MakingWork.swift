import BoltBase
import BoltCartography
import BoltJobs
import BoltSystem

extension PlaneJob: PerformedJob {
  func perform() throws -> Reply {
    let projection = BookProjection(origin: origin)
    var reply = Reply()
    reply.points = places.map { projection.point(of: LonLat(lon: $0.x, lat: $0.y)) }
    return reply
  }
}

extension CellJob: PerformedJob {
  func perform() throws -> [MadeSheet] { try CellSheets(self).plan().map { try design.write($0, after: earlier) } }
}

extension FrontJob: PerformedJob {
  func perform() throws -> MadeSheet {
    try Files.write(design.bytes(of: drawLegend()), to: design.folder / (BookDesign.legend + ".pdf"), durably: false)
    return try design.write(planOverview(), after: earlier)
  }
}

extension StreetIndexJob: PerformedJob {
  func perform() throws -> Reply {
    let pages = IndexPages(self)
    let links = pages.rows.map {
      LinkEdit(page: $0.page, rect: $0.rect, action: .launch, target: "../\($0.target).pdf")
    }
    try Files.write(
      PDFDocument.finishing(pages.pdf()) { $0.apply(isInBinder ? links : []) }, to: output, durably: false)
    var reply = Reply()
    (reply.pageCount, reply.rows) = (pages.pageCount, isInBinder ? [] : pages.rows)
    return reply
  }
}

extension BookDesign {
  /// A sheet that comes out as it was, with the date that it had, keeps that date.
  fileprivate func write(_ sheet: PlannedSheet, after earlier: [EarlierSheet]) throws -> MadeSheet {
    var summary = sheet.summary
    let before = earlier.first { $0.name == summary.name }
    summary.date = before?.date ?? date
    var pdf = try bytes(of: sheet.draw(summary.date))
    if let before, before.date != date, (try? Files.read(before.path)) != pdf {
      summary.date = date
      pdf = try bytes(of: sheet.draw(date))
    }
    try Files.write(pdf, to: folder / (summary.name + ".pdf"), durably: false)
    return summary
  }

  fileprivate func bytes(of drawn: DrawnPage) throws -> [UInt8] {
    try PDFDocument.finishing(drawn.pdf) { document in
      document.apply(drawn.links)
      guard let (frame, ground, declared) = drawn.map else { return }
      let projection = BookProjection(origin: origin)
      document.georeferenceFirstPage(
        corners: [0, 3, 2, 1].map { projection.place(of: ground.corners[$0]) }, frame: frame,
        projection: projection.wellKnownText)
      document.page(1).declare(declared)
    }
  }
}
