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
  func perform() throws -> Bool {
    Environment.allowManyOpenFiles()
    let document = PDFDocument()
    for part in parts {
      let disarmed = Dictionary(zip(part.pages, part.disarmed.map(Set.init))) { first, _ in first }
      try part.file.withDocument { source in document.append(pages: part.pages, of: source) { disarmed[$0] ?? [] } }
    }
    document.apply(links)
    document.finishAssembly()
    if !bookmarks.isEmpty { document.setOutline(bookmarks, title: title) }
    try Files.write(document.bytes(), to: output)
    return true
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
