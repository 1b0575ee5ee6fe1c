import BoltCore
import BoltModel

/// Reads a PDF into facts, in one pass over each page. Run it in a worker: a hostile file can crash or stall it.
package struct SheetReader {
  private let document: PDFDocument, links: LinkReader
  private let bookmarks: [Int: String], pageLabels: [Int: String], destinationNames: [Int: [String]]
  /// Halos only have to be recognizable here, not good-looking.
  private static let haloTolerance = 0.5

  package init(_ document: PDFDocument) {
    self.document = document
    links = LinkReader(document)
    let destinations = Destinations(document)
    (bookmarks, pageLabels) = (destinations.bookmarks, destinations.labels)
    destinationNames = destinations.names
  }

  /// A page that cannot be drawn comes back with its damage named, and with whatever could be read.
  package func page(_ number: Int) -> (facts: PageFacts, content: PageContent) {
    defer { document.releaseObjects() }
    let page = document.page(number)
    let geometry = PageGeometry(page)
    let viewports = Viewports(page, geometry: geometry)
    var facts = PageFacts()
    var content = PageContent()
    (facts.bounds, facts.frame, facts.links) = (geometry.bounds, geometry.bounds, links.links(onPage: number))
    (facts.bookmark, facts.pageLabel, facts.toDisplay) = (bookmarks[number], pageLabels[number], geometry.toDisplay)
    facts.destinations = destinationNames[number] ?? []
    switch viewports.main?.georeference {
    case .success(let georeference): facts.georeference = georeference
    case .failure(let trouble): facts.georeferenceProblem = trouble.cause
    case nil: break
    }
    do {
      let drawable = try DrawablePage(document, page: number, tolerance: Self.haloTolerance, forPixels: false)
      let recording = try PageRecording(drawable)
      let frame = MapFrame(recording, viewports: viewports, page: facts.bounds)
      content = Self.content(of: recording, frame: frame)
      content.labels += Self.cadLabels(page, geometry: geometry, frame: frame)
      (facts.frame, facts.insets, facts.missingFonts) = (frame.box, frame.insets, recording.missingFonts.sorted())
      facts.damage = drawable.damage.isEmpty ? DrawingMessages.damage(in: recording.messages.sorted()) : drawable.damage
      facts.lettering = Lettering(of: recording, content: content, frame: frame, hasPicture: drawable.hasPicture)
      facts.mapHash = drawable.imageHash &+ drawable.inlineImageHash
      facts.inlineImageHash = drawable.inlineImageHash
      facts.sketch = Self.sketch(
        of: recording, content, frame: frame, pictureHash: drawable.hasPicture ? facts.mapHash : nil)
      Self.caption(&facts.links, from: content.labels)
      Self.summarize(recording, content, frame: frame, into: &facts)
    } catch {
      facts.damage = [Trouble(wrapping: error).cause]
    }
    return (facts, content)
  }

  private static func content(of recording: PageRecording, frame: MapFrame) -> PageContent {
    func fontName(_ font: Int) -> String { recording.fonts[font]?.name ?? "" }
    func isSymbol(_ glyph: Glyph) -> Bool { glyph.isUndecodable || recording.fonts[glyph.font]?.isSymbolic == true }
    // An unknown character amid readable ones stays in its label, so that the rest cannot pass for a whole number.
    let readable = Set(recording.glyphs.filter { !isSymbol($0) && !$0.isSpace }.map(\.font))
    let text = recording.glyphs.filter { readable.contains($0.font) || ($0.isSpace && !isSymbol($0)) }.map { glyph in
      var glyph = glyph
      if glyph.isUndecodable { glyph.text = glyph.width < 0.36 * glyph.em ? " " : "\u{FFFD}" }
      return glyph
    }
    var content = PageContent()
    content.labels = LabelJoiner.labels(from: text, fontName: fontName, zone: frame.zone)
    content.symbols = SymbolStacker.symbols(
      from: recording.glyphs.filter { !readable.contains($0.font) }, fontName: fontName
    )
    .filter { frame.zone(of: $0.rect.center) == .map }
    let markers = SpatialGrid(side: 40, boxes: content.symbols.map(\.rect))
    for (index, label) in content.labels.enumerated() where !label.isOnShield && !content.symbols.isEmpty {
      content.labels[index].isOnShield = markers.items(near: label.rect).contains {
        LabelJoiner.isShield(content.symbols[$0].rect, behind: label)
      }
    }
    content.strokes = recording.strokes.filter { frame.holds(Rect(enclosing: $0.points)) }
    return content
  }

  private static func caption(_ links: inout [Link], from labels: [Label]) {
    guard !links.isEmpty else { return }
    let grid = SpatialGrid(side: 40, boxes: labels.map { Rect(enclosing: [$0.rect.center]) })
    for (index, link) in links.enumerated() {
      guard let rect = link.rect else { continue }
      let under = grid.items(near: rect).map { labels[$0] }.filter { rect.contains($0.rect.center) }.sorted {
        $0.size > $1.size
      }
      if under.count == 1 || (under.count > 1 && under[0].size > 1.1 * under[1].size) {
        links[index].caption = under[0].text
      }
    }
  }

  /// AutoCAD draws SHX text as lines, and keeps its words in annotations.
  private static func cadLabels(_ page: PDFObject, geometry: PageGeometry, frame: MapFrame) -> [Label] {
    page["Annots"].items.compactMap { annotation in
      guard annotation["T"].text == "AutoCAD SHX Text",
        let text = annotation["Contents"].text?.words.joined(separator: " "), !text.isEmpty,
        let rect = annotation["Rect"].rect.map({ geometry.toDisplay($0) }), geometry.bounds.contains(rect.center)
      else { return nil }
      var label = Label()
      let isUpright = text.count > 2 && rect.height > rect.width
      let half = isUpright ? Point(0, -rect.height / 2) : Point(rect.width / 2, 0)
      (label.text, label.rect, label.zone) = (text, rect, frame.zone(of: rect.center))
      (label.angle, label.size, label.spine) = (
        isUpright ? 90 : 0, min(rect.width, rect.height), [rect.center - half, rect.center + half]
      )
      return label
    }
  }

  /// A map that is a large picture with few lines over it is known by that picture: the rest may be any sheet's legend.
  private static func sketch(of recording: PageRecording, _ content: PageContent, frame: MapFrame, pictureHash: UInt64?)
    -> DrawingSketch
  {
    func hash(_ text: String, _ box: Rect) -> UInt64 {
      var print = Fingerprint()
      print.mix(text)
      for side in [box.x0, box.y0, box.x1, box.y1] { print.mix((side / 2).whole) }
      return print.value
    }
    let fewLines = 100
    let labels = content.labels.filter { $0.zone == .map }.map { hash($0.text, Rect(enclosing: [$0.rect.center])) }
    let lines = recording.shapes.filter { frame.holds($0.box) && $0.paint != .image }
    guard let pictureHash, lines.count < fewLines, recording.picturedArea(in: frame.box) > 0.2 * frame.box.area else {
      return DrawingSketch(labels: labels, lines: lines.map { hash("", $0.box) })
    }
    return DrawingSketch(labels: labels, lines: [hash(String(pictureHash), frame.box)])
  }

  private static func summarize(
    _ recording: PageRecording, _ content: PageContent, frame: MapFrame, into facts: inout PageFacts
  ) {
    for shape in recording.shapes {
      guard frame.holds(shape.box) else {
        facts.marginHash &+= shape.hash
        continue
      }
      facts.mapHash &+= shape.hash
      facts.detail += shape.vertices
    }
    let texts =
      content.labels.map { ($0.text, $0.rect, $0.style, $0.zone != .margin) }
      + content.symbols.map { ($0.name, $0.rect, 0, true) }
    for (text, rect, style, isOnMap) in texts {
      var print = Fingerprint()
      print.mix(text)
      print.mix(style)
      print.mix((rect.center.x * 4).whole)
      print.mix((rect.center.y * 4).whole)
      if isOnMap {
        facts.mapHash &+= print.value
        facts.detail += text.utf8.count
      } else {
        facts.marginHash &+= print.value
      }
    }
  }
}
