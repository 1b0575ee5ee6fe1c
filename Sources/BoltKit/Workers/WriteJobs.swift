import BoltCore
import BoltModel
import BoltParser
import BoltSystem

/// Writes a copy of a PDF with its links edited.
struct RelinkJob: Job {
  var file = SourceFile(), edits: [LinkEdit] = [], output = ""

  func perform() throws -> Bool {
    // Not the worker's shared document, which must stay as the file has it.
    let document = try PDFDocument(path: file.path)
    document.apply(edits)
    try Files.write(document.bytes(), to: output)
    return true
  }

  mutating func exchange(with wire: inout Wire) { wire.pass(&file, &edits, &output) }
}

/// Writes a new PDF from pages of others: one page of an atlas, or a whole book.
struct AssembleJob: Job {
  struct Part: Packable {
    var file = SourceFile(), pages: [Int] = []
    /// For each page, the annotations whose actions would not hold in the new file.
    var disarmed: [[Int]] = []

    mutating func exchange(with wire: inout Wire) { wire.pass(&file, &pages, &disarmed) }
  }

  var parts: [Part] = [], links: [LinkEdit] = [], bookmarks: [Bookmark] = [], title = "", output = ""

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

  mutating func exchange(with wire: inout Wire) {
    wire.pass(&parts, &links, &bookmarks, &title)
    wire.pass(&output)
  }
}
