import BoltBase
import BoltJobs
import BoltSystem

/// Reads what a PDF holds, in one pass over each page. Run it in a worker: a hostile file can crash or stall it.
package struct SheetReader {
  private let document: PDFDocument
  private let links: LinkReader
  // By page.
  private let bookmarks: [Int: String]
  private let pageLabels: [Int: String]
  private let destinationNames: [Int: [String]]

  /// Halos only have to be recognizable here, not good-looking.
  static let haloTolerance = 0.5

  package init(_ document: PDFDocument) {
    self.document = document
    links = LinkReader(document)
    let destinations = Destinations(document)
    bookmarks = destinations.bookmarks
    pageLabels = PageLabels.read(from: document)
    destinationNames = destinations.names
  }

  /// A page that cannot be drawn comes back with its damage named, and with whatever could be read.
  package func page(_ number: Int, readingOutlines: (PageOutlines) -> OutlineReading = { _ in OutlineReading() }) -> (
    info: PageInfo, content: PageContent
  ) {
    defer { document.releaseObjects() }
    let page = document.page(number)
    let geometry = PageGeometry(page)
    let viewports = Viewports(page, geometry: geometry)
    var info = declaredInfo(ofPage: number, geometry: geometry, viewports: viewports)
    do {
      let drawable = try DrawablePage(document, page: number, tolerance: Self.haloTolerance, forPixels: false)
      let recording = try PageRecording(drawable)
      let frame = MapFrame(recording, viewports: viewports, page: info.bounds)
      var content = PageContent(of: recording, frame: frame)
      content.labels += CADText.labels(on: page, geometry: geometry, frame: frame)
      content.declared = page.declaredMap(geometry: geometry)
      var outlines = OutlineReading()
      if let declared = content.declared {
        content.labels = content.labels.filter { $0.zone != .map } + declared.labels
      } else {
        let text = recording.glyphs.filter { !$0.isUndecodable && !$0.isSpace }
        let strokes = recording.penStrokes.outside(content.labels)
        outlines = readingOutlines(PageOutlines(fills: recording.fills, strokes: strokes, text: text, frame: frame.box))
        content.labels += LabelJoiner.labels(from: outlines.glyphs, source: .outlines, zone: frame.zone)
      }
      DrawingSummary(page: drawable, recording: recording, content: content, frame: frame).write(into: &info)
      info.hasSecondMap = !viewports.otherMaps.isEmpty
      if outlines.isPartial, info.lettering.isSearchable { info.lettering = .outlines }
      info.isDeclared = content.declared != nil
      if info.isDrawnOverview || info.isDeclared { info.lettering = .text }
      LinkCaptions.add(to: &info.links, from: content.labels)
      return (info, content)
    } catch {
      info.damage = [FileError(wrapping: error).cause]
      return (info, PageContent())
    }
  }

  /// Only its links, and the names by which links may open it.
  func links(ofPage number: Int) -> PageInfo {
    var info = PageInfo()
    info.links = links.links(onPage: number)
    info.destinations = destinationNames[number] ?? []
    return info
  }

  /// What is known of a page without drawing it.
  private func declaredInfo(ofPage number: Int, geometry: PageGeometry, viewports: Viewports) -> PageInfo {
    var info = links(ofPage: number)
    info.bounds = geometry.bounds
    info.frame = geometry.bounds
    info.toDisplay = geometry.toDisplay
    info.isDrawnOverview = !document.page(number)[OverviewJob.key].isNull
    info.bookmark = bookmarks[number]
    info.pageLabel = pageLabels[number]
    switch viewports.main?.georeference {
    case .success(let georeference): info.georeference = georeference
    case .failure(let trouble): info.georeferenceProblem = trouble.cause
    case nil: break
    }
    return info
  }
}

extension [PenStroke] {
  /// Those in a label's box are its halo, or the letters that AutoCAD has spelled out.
  fileprivate func outside(_ labels: [Label]) -> [PenStroke] {
    let grid = SpatialGrid(side: Label.gridSide, boxes: labels.map(\.rect))
    return filter { stroke in
      !grid.items(near: stroke.box.center, within: 0).contains { labels[$0].rect.contains(stroke.box.center) }
    }
  }
}
