@testable import BoltBase
@testable import BoltJobs
@testable import BoltPDF
@testable import BoltSamples
@testable import BoltSystem

func page(_ draw: (inout PageDraft) -> Void) -> PageDraft {
  var page = PageDraft()
  draw(&page)
  return page
}

extension PDFDocument {
  /// qpdf keeps a file open, so the file can go at once.
  static func open(_ bytes: [UInt8]) throws -> PDFDocument {
    let path = (Environment["TMPDIR"] ?? "/tmp") / "bolt-test-\(UInt64.random(in: 0 ... .max)).pdf"
    try Files.write(bytes, to: path, durably: false)
    defer { Files.remove(path) }
    return try PDFDocument(path: path)
  }
}

// Poppler is not safe across threads, so every test that runs it in this process does so on the main actor.
@MainActor extension PDFDraft {
  /// What Bolt reads from it.
  func read(page: Int = 1) throws -> (info: PageInfo, content: PageContent) {
    SheetReader(try PDFDocument.open(bytes)).page(page)
  }
}

@MainActor extension PageDraft {
  var info: PageInfo { get throws { try PDFDraft(self).read().info } }
  var texts: [String] { get throws { try PDFDraft(self).read().content.labels.map(\.text) } }
}
