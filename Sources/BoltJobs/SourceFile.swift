import BoltModel
import BoltParser
import BoltSystem

/// A PDF as it was when its hash was taken.
package struct SourceFile: Codable, Equatable {
  package let path: String
  private let stamp: Int

  /// A worker often gets several pages or bands of one file in a row.
  nonisolated(unsafe) private static var lastOpened: (file: SourceFile, document: PDFDocument)?

  package init(_ path: String, status: FileStatus?) {
    self.path = path
    stamp = status?.stamp ?? 0
  }

  /// As it is now.
  package init(_ path: String) { self.init(path, status: FileStatus(path)) }

  /// Runs `body` on the document, and fails if the file changed meanwhile, since its hash would then be another's.
  package func withDocument<Result>(_ body: (PDFDocument) throws -> Result) throws -> Result {
    let stillOpen = Self.lastOpened?.file == self ? Self.lastOpened?.document : nil
    let document = try stillOpen ?? PDFDocument(path: path)
    Self.lastOpened = (self, document)
    let result = try body(document)
    guard FileStatus(path)?.stamp == stamp else {
      throw Trouble("it changed while it was being read", "Run this again.", isPassing: true)
    }
    return result
  }
}
