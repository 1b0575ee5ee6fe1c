import BoltJobs
import BoltParser
import BoltSystem

/// Reads one page of a PDF.
package struct ReadJob: Job {
  /// Both records are packed as the index stores them.
  package struct Reply: Codable {
    let pageCount: Int
    @Blob var facts: [UInt8]
    @Blob var content: [UInt8]
  }

  let file: SourceFile
  let page: Int

  nonisolated(unsafe) private static var lastReader: (file: SourceFile, reader: SheetReader)?

  package func perform() throws -> Reply {
    try file.withDocument { document in
      let stillOpen = Self.lastReader?.file == file ? Self.lastReader?.reader : nil
      let reader = stillOpen ?? SheetReader(document)
      Self.lastReader = (file, reader)
      let (facts, content) = reader.page(page)
      return Reply(pageCount: document.pageCount, facts: facts.packed, content: content.packed)
    }
  }
}
