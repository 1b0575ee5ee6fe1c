import BoltJobs
import BoltSystem

extension RelinkJob: PerformedJob {
  func perform() throws -> Bool {
    // Not the worker's shared document, which must stay as the file has it.
    let document = try PDFDocument(path: file.path)
    document.apply(edits)
    try Files.write(document.bytes(), to: output)
    return true
  }
}

extension AssembleJob: PerformedJob {
  /// Freeing a book would take a tenth of the job's time, so it stays until the next job or the worker's end.
  nonisolated(unsafe) private static var lastAssembled: PDFDocument?

  func perform() throws -> Int {
    Environment.allowManyOpenFiles()
    let drawing = index.map { index in Thread.Outcome { try (index.perform(), index.output) } }
    let document = PDFDocument()
    Self.lastAssembled = document
    for part in parts {
      let disarmed = Dictionary(zip(part.pages, part.disarmed.map(Set.init))) { first, _ in first }
      try part.file.withDocument { source in document.append(pages: part.pages, of: source) { disarmed[$0] ?? [] } }
    }
    document.apply(links)
    let indexBookmarks = try drawing.map { [try append(index: $0.wait(), to: document)] } ?? []
    document.finishAssembly()
    if !bookmarks.isEmpty { document.setOutline(bookmarks + indexBookmarks, title: title) }
    try document.write(toHidden: output, identity: String(SHA256.hex(of: identity).prefix(16)))
    return document.pageCount
  }

  private func append(index: (StreetIndexJob.Reply, String), to document: PDFDocument) throws -> Bookmark {
    let ((drawn, path), pagesBefore) = (index, document.pageCount)
    document.append(pages: Array(1...drawn.pageCount), of: try PDFDocument(path: path)) { _ in [] }
    let starts = Dictionary(sheetStarts.map { ($0.title, $0.page) }) { first, _ in first }
    document.apply(
      drawn.rows.compactMap { row in
        starts[row.target].map { LinkEdit(page: pagesBefore + row.page, rect: row.rect, action: .goto, targetPage: $0) }
      })
    return Bookmark("Street index", page: pagesBefore + 1)
  }
}

extension OverviewJob: PerformedJob {
  func perform() throws -> Bool {
    // A new file leaves out the time at which Cairo drew it, so that the same book gives the same bytes.
    let document = PDFDocument()
    try drawing.withDocument { source in document.append(pages: [1], of: source) { _ in [] } }
    document.apply(links)
    document.finishAssembly()
    document.page(1)[Self.key] = document.flag(true)
    if !corners.isEmpty { document.georeferenceFirstPage(corners: corners) }
    try Files.write(document.bytes(), to: output)
    return true
  }
}

extension ScanJob: PerformedJob {
  func perform() throws -> [Bool] {
    try Scan(path: path, original: original, mostMegapixels: mostMegapixels).writePages(to: output, corners: corners)
  }
}
