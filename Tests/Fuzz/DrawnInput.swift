import BoltBase
import BoltJobs
import BoltMarks
import BoltPDF
import BoltStore
import BoltSystem
import CCairo

@testable import BoltGraphics
@testable import BoltLayout

/// What a PDF holds.
extension Input {
  func readAsLinkPath() {
    guard case .inside(let paths) = LinkPath(text, isURI: coin, folder: "sub") else { return }
    precondition(paths.allSatisfy { $0.utf8.first != "/" && !$0.parts("/").contains("..") })
  }

  func readAsContent() { _ = ContentTidier.tidy(bytes, tolerance: 0.1) }

  func readAsGlyphs() { _ = LabelJoiner.labels(from: glyphs) }

  func readAsDeclaredMap() {
    guard let map = (try? JSON(parsing: bytes)).flatMap({ DeclaredMap($0, drawing: "d") }) else { return }
    _ = (map.labels, Indexer.Entry(map, on: .init()))
  }

  /// Each line is a label, whose first two bytes say where it stands.
  func readAsPlan() {
    let labels = bytes.split(separator: "\n").map(Array.init).filter { $0.count > 2 }.map { line in
      var label = Label()
      let (x, y) = (Double(line[0]) * 4, Double(line[1]) * 4)
      (label.text, label.size) = (String(utf8: line[2...]), 10)
      label.rect = Rect(x, y, x + 5 * Double(line.count), y + 10)
      return label
    }
    _ = RecordRow(file: "12 A St.pdf", pages: [labels], legend: Legend())
  }

  /// A halo through the points that the bytes give, on a picture that is made of them too.
  func drawAndCompress() {
    guard bytes.count > 3 else { return }
    let bitmap = Bitmap(width: 1 + Int(bytes[0]), height: 1 + Int(bytes[1]))
    let surface = bitmap.surface()
    let context = cairo_create(surface)
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
    cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND)
    cairo_set_line_width(context, Double(bytes[2]) / 20)
    for at in stride(from: 3, to: bytes.count - 1, by: 2) {
      cairo_line_to(context, Double(bytes[at]) / 7 - 5, Double(bytes[at + 1]) / 7 - 5)
    }
    _ = HaloPen().stroke(context)
    cairo_destroy(context)
    cairo_surface_destroy(surface)
    _ = DeflatedRows(bitmap)
    bytes.withUnsafeBufferPointer { all in
      _ = HuffmanCode(fitting: UnsafeBufferPointer(rebasing: all[..<min(Int(all[0]), all.count)]))
        .compress(all)
    }
  }

  /// Each glyph steps on from the last, so that many of them join.
  private var glyphs: [Glyph] {
    let texts = ["1", "2", "A", "i", " ", "-", "", "ST", "ROAD", "SEE", "\u{301}"]
    var origin = Point()
    return stride(from: 0, to: bytes.count - 5, by: 6).map { at in
      let values = bytes[at..<at + 6].map { Double(Int8(bitPattern: $0)) }
      origin = origin + Point(values[1], values[2]) * 0.1
      var glyph = Glyph(
        text: texts[Int(bytes[at]) % texts.count], origin: origin, direction: Point(degrees: values[3] * 2),
        size: 8 + Double(bytes[at] >> 7))
      glyph.object = Int(bytes[at + 4] % 4)
      glyph.width = values[5] / 10
      glyph.hasOwnScale = bytes[at + 4] > 250
      return glyph
    }
  }

}
