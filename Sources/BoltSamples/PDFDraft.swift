import BoltBase

/// A small PDF written as plain text, the same byte for byte every time.
package struct PDFDraft {
  package var pages: [PageDraft]
  /// More entries for the catalog, in PDF syntax.
  package var catalog = ""
  private var extras: [[UInt8]] = []

  /// The catalog, the page tree and the font come first. Then come the extras, and then each page and its content.
  private static let fixedObjects = 3
  private static let objectsPerPage = 2

  package init(_ pages: PageDraft...) { self.pages = pages }

  /// How other objects refer to a page, counted from 1.
  package func reference(toPage number: Int) -> String {
    let objectsBefore = Self.fixedObjects + extras.count + Self.objectsPerPage * (number - 1)
    return "\(objectsBefore + 1) 0 R"
  }

  /// Adds an object and returns a reference to it. Add all of them before asking for references to pages.
  package mutating func add(_ source: String, stream: [UInt8]? = nil) -> String {
    extras.append(stream.map { Self.stream(source, $0) } ?? Array(source.utf8))
    return "\(Self.fixedObjects + extras.count) 0 R"
  }

  package var bytes: [UInt8] {
    let objects = objects
    var file = Array("%PDF-1.7\n".utf8)
    var table = "xref\n0 \(objects.count + 1)\n0000000000 65535 f \n"
    for (number, object) in zip(1..., objects) {
      table += String(file.count).leftPadded(to: 10, with: "0") + " 00000 n \n"
      file += Array("\(number) 0 obj\n".utf8) + object + Array("\nendobj\n".utf8)
    }
    let trailer = "trailer\n<< /Size \(objects.count + 1) /Root 1 0 R >>\nstartxref\n\(file.count)\n%%EOF\n"
    return file + Array((table + trailer).utf8)
  }

  /// In the order of their numbers.
  private var objects: [[UInt8]] {
    let kids = pages.indices.map { reference(toPage: $0 + 1) }.joined(separator: " ")
    let fixed = [
      "<< /Type /Catalog /Pages 2 0 R \(catalog) >>",
      "<< /Type /Pages /Kids [\(kids)] /Count \(pages.count) >>",
      "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    var objects = fixed.map { Array($0.utf8) } + extras
    for page in pages {
      let pageObject = objects.count + 1
      objects.append(Array(Self.dictionary(of: page, contentObject: pageObject + 1).utf8))
      objects.append(Self.stream(page.streamEntries, page.content))
    }
    return objects
  }

  private static func dictionary(of page: PageDraft, contentObject: Int) -> String {
    let box = "[0 0 \(page.bounds.width.plain) \(page.bounds.height.plain)]"
    let resources = "<< /Font << /F 3 0 R \(page.fonts) >> \(page.resources) >>"
    let annotations = page.annotations.isEmpty ? "" : "/Annots [\n\(page.annotations.joined(separator: "\n"))]"
    return """
      << /Type /Page /Parent 2 0 R /MediaBox \(box) /Contents \(contentObject) 0 R /Resources \(resources)
      \(page.entries) \(annotations) >>
      """
  }

  private static func stream(_ entries: String, _ data: [UInt8]) -> [UInt8] {
    Array("<< /Length \(data.count) \(entries) >>\nstream\n".utf8) + data + Array("\nendstream".utf8)
  }
}
