import BoltCore
import BoltIndex
import BoltRenderer

/// Every street with its sheets, and the numbers on each.
package struct StreetIndex {
  package struct Stretch {
    package let sheet: String, lowest: String?, highest: String?

    package var range: String? { lowest.map { $0 == highest ? $0 : "\($0) to \(highest ?? "")" } }
  }

  package struct Entry { package let name: String, stretches: [Stretch] }

  package let entries: [Entry]

  /// Letter pages of three columns. `links` tell where each sheet's name stands.
  package func pdf(title: String, unread: [String] = []) throws -> (
    bytes: [UInt8], links: [(page: Int, rect: Rect, sheet: String)]
  ) {
    let paper = Rect(0, 0, 612, 792)
    let canvas = Canvas(pdfPage: paper)
    let (margin, width, top, leading) = (40.0, 166.0, 84.0, 10.5)
    var column = -1
    var y = paper.y1
    var links: [(page: Int, rect: Rect, sheet: String)] = []
    var left: Double { margin + Double(column % 3) * (width + 17) }
    /// Whether it had to start a column.
    @discardableResult func makeRoom(lines: Int) -> Bool {
      guard y + Double(lines) * leading > paper.y1 - margin else { return false }
      (column, y) = (column + 1, top)
      guard column % 3 == 0 else { return true }
      if column > 0 { canvas.turnPage() }
      canvas.text("\(title): street index", at: Point(margin, 52), size: 14, bold: true)
      canvas.text(String(column / 3 + 1), at: Point(paper.x1 - margin, 52), size: 9, alignment: 1)
      canvas.polygon([Point(margin, 60), Point(paper.x1 - margin, 60)], stroke: 0, width: 0.8)
      if !unread.isEmpty {
        canvas.text("Incomplete: the labels of \(unread.listed()) could not be read.", at: Point(margin, 70), size: 7.5)
      }
      return true
    }
    func heading(_ text: String) {
      for line in canvas.wrap(text, size: 8.5, bold: true, limit: width).prefix(3) {
        canvas.text(line, at: Point(left, y), size: 8.5, bold: true)
        y += leading
      }
    }
    makeRoom(lines: 1)
    for entry in entries {
      makeRoom(lines: min(4, entry.stretches.count + 1))
      heading(entry.name)
      for stretch in entry.stretches {
        if makeRoom(lines: 1) { heading(entry.name + ", continued") }
        canvas.text(stretch.range ?? "", at: Point(left + 8, y), size: 8)
        canvas.text(stretch.sheet, at: Point(left + width, y), size: 8, bold: true, alignment: 1)
        canvas.polygon([Point(left + 8, y + 2.5), Point(left + width, y + 2.5)], stroke: 0xDDDDDD, width: 0.3)
        links.append((column / 3 + 1, Rect(left, y - 8, left + width, y + 2.5), stretch.sheet))
        y += leading
      }
      y += 4
    }
    return (try canvas.finish(), links)
  }
}

extension Binder {
  /// Names are as the maps print them. Address points, if there are any, add streets and numbers that no map labels.
  package func streetIndex(addresses: AddressFile? = nil) throws -> StreetIndex {
    try withGazetteer(addresses: addresses) { gazetteer in
      try gazetteer.reading {
        let streets = try (gazetteer.streets(ofPoints: false) + gazetteer.streets(ofPoints: true)).distinct(by: \.key)
        let entries = try streets.naturallySorted(by: \.text.folded).compactMap { street -> StreetIndex.Entry? in
          var found = try gazetteer.stretches(of: street).map { (page: $0.page, numbers: $0.record.numbers) }
          for point in try gazetteer.points(on: street) {
            if let page = try gazetteer.pages(showing: point.place).first?.page, page.kind != .overview {
              found.append((page, [point.number]))
            }
          }
          let stretches = Dictionary(grouping: found, by: \.page.sheet).values.sorted {
            $0[0].page.precedes($1[0].page)
          }.map { group in
            let numbers = group.flatMap(\.numbers).naturallySorted
            return StreetIndex.Stretch(sheet: group[0].page.sheet, lowest: numbers.first, highest: numbers.last)
          }
          return stretches.isEmpty ? nil : StreetIndex.Entry(name: street.text, stretches: stretches)
        }
        return StreetIndex(entries: entries)
      }
    }
  }
}
