import BoltJobs
import BoltSystem

extension SourceFile {
  /// A worker often gets several pages or bands of one file in a row.
  nonisolated(unsafe) private static var lastOpened: (file: SourceFile, document: PDFDocument)?

  /// Runs `body` on the document, and fails if the file changed meanwhile, since its hash would then be another's.
  func withDocument<Result>(_ body: (PDFDocument) throws -> Result) throws -> Result {
    let stillOpen = Self.lastOpened?.file == self ? Self.lastOpened?.document : nil
    let document = try stillOpen ?? PDFDocument(path: path)
    Self.lastOpened = (self, document)
    let result = try body(document)
    guard isUnchanged else {
      throw FileError("it changed while it was being read", "Run this again.", isPassing: true)
    }
    return result
  }
}
