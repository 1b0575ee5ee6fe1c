import BoltCore
import BoltModel
import BoltParser

/// Reads one page of a PDF.
struct ReadJob: Job {
  struct Reply: Packable {
    var pageCount = 0, facts = PageFacts()
    /// A packed `PageContent`, which goes into the cache as it is.
    var content: [UInt8] = []

    mutating func exchange(with wire: inout Wire) { wire.pass(&pageCount, &facts, &content) }
  }

  var file = SourceFile(), page = 1

  nonisolated(unsafe) private static var lastReader: (file: SourceFile, reader: SheetReader)?

  func perform() throws -> Reply {
    try file.withDocument { document in
      let reader = Self.lastReader.flatMap { $0.file == file ? $0.reader : nil } ?? SheetReader(document)
      Self.lastReader = (file, reader)
      let (facts, content) = reader.page(page)
      return Reply(pageCount: document.pageCount, facts: facts, content: content.packed)
    }
  }

  mutating func exchange(with wire: inout Wire) { wire.pass(&file, &page) }
}
