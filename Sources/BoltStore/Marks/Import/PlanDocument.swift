import BoltBase
import BoltJobs
import BoltMarks

extension RecordRow {
  /// Of a pre-plan that is a document. Its name or an "Address:" line gives its place.
  package init(file: String, pages: [[Label]], legend: Legend) {
    self.init(origin: file, addresses: [file.fileName.withoutExtension.substituting("_", " ")])
    var document = PlanDocument(headings: Headings(of: legend[MarkKind.prePlan], in: legend))
    // A page with more lines is a drawing.
    for page in pages where page.count <= PlanDocument.mostLines { document.read(page) }
    // A later address is likely a contact's.
    addresses += document.passages.first { $0.field == nil && $0.isAddress }?.lines.prefix(1) ?? []
    for passage in document.passages {
      guard let field = passage.field else { continue }
      let isPublic = legend[MarkKind.prePlan].publicFields.contains(field.name)
      let secrets = passage.lines.filter { isPublic && Headings.maySpeakOfSecret($0) }
      let separator = field.input == .lines || field.input == .contacts ? "\n" : " "
      cells.append((passage.heading, passage.lines.filter { !secrets.contains($0) }.joined(separator: separator)))
      // They still show on the card, and are not passed on.
      if !secrets.isEmpty { cells.append(("notes", secrets.joined(separator: "\n"))) }
    }
  }
}

/// Finds what stands beside or under each heading, in running text, in a table or in a filled-in form.
private struct PlanDocument {
  struct Passage {
    let heading: String
    /// Nil under a heading that is none of a pre-plan's fields.
    let field: FieldDefinition?
    var lines: [String] = []
    /// Around its heading and its lines.
    var box: Rect
    /// Nothing stood beside its heading, so it is a section of the page.
    var isSection: Bool

    var isAddress: Bool { RecordRow.addressNames.contains(heading.squashed) }
  }

  let headings: Headings
  private(set) var passages: [Passage] = []

  /// The passages that a line further down may belong to, one for each column.
  private var open: [Int] = []

  static let mostLines = 2000
  private static let mostHeadingWords = 4
  private static let headingScale = 1.1
  /// In ems: a wider gap between two lines ends a passage.
  private static let widestGap = 1.5

  init(headings: Headings) { self.headings = headings }

  mutating func read(_ page: [Label]) {
    let bodySize = page.map(\.size).median ?? 0
    // A section goes on over the page.
    open = passages.last?.isSection == true ? [passages.count - 1] : []
    for index in open {
      passages[index].box = Rect(passages[index].box.x0, 0, .infinity, page.map(\.rect.y0).min() ?? 0)
    }
    for row in Self.rows(of: page) {
      var beside: Int?
      for (column, label) in row.enumerated() {
        let text = String(label.text.drop { !$0.isLetter && !$0.isNumber && !"(+<>".contains($0) })
        let (heading, value) = text.cut(at: ":").map { ($0.before.trimmed, $0.after.trimmed) } ?? (text, "")
        let next = row.dropFirst(column + 1).first
        let isAnswer = beside.map { passages[$0].lines.isEmpty } == true && !text.hasSuffix(":")
        let standsOut =
          label.size > bodySize * Self.headingScale || (column == 0 && next.map { isCell($0, after: label) } == true)
        guard !text.isEmpty else { continue }
        if !isAnswer, isHeading(heading, of: label, hasValue: !value.isEmpty, standsOut: standsOut) {
          open = open.filter { passages[$0].box.x1 < label.rect.x0 } + [passages.count]
          beside = passages.count
          passages.append(
            Passage(
              heading: heading, field: headings.field(for: heading), lines: value.isEmpty ? [] : [value],
              box: label.rect, isSection: next == nil && value.isEmpty))
        } else if let index = beside ?? passage(above: label) {
          passages[index].lines.append(text)
          passages[index].box = passages[index].box.union(label.rect)
        }
      }
    }
  }

  /// `words` are those before its colon, if it has one.
  private func isHeading(_ words: String, of label: Label, hasValue: Bool, standsOut: Bool) -> Bool {
    let section = passage(above: label).map { passages[$0] }.flatMap { $0.isSection ? $0 : nil }
    let isIndented = section.map { label.rect.x0 > $0.box.x0 + label.size / 2 } == true
    guard words.words.count <= Self.mostHeadingWords, !isIndented else { return false }
    // "Special Hazards", but neither "No hazards" nor an item in their list.
    let opensHazards =
      words.plainWords.last == MarkField.hazards && words.plainWords.first != "no"
      && section?.field?.name != MarkField.hazards
    guard label.text.has(":") else { return standsOut || opensHazards || headings.exactField(for: words) != nil }
    // A roof that is listed among the hazards is one.
    let isPartOfBuilding = headings.field(for: words)?.name == "construction" && !words.squashed.has("construction")
    if hasValue, isPartOfBuilding, section?.field?.name == MarkField.hazards { return false }
    return headings.field(for: words) != nil || !hasValue || section == nil
  }

  /// False where the two go on under headings of their own.
  private func isCell(_ next: Label, after label: Label) -> Bool {
    passage(above: next) == nil || passage(above: next) == passage(above: label)
  }

  private func passage(above label: Label) -> Int? {
    open.filter { continues(passages[$0], with: label) }.least { -passages[$0].box.x0 }
  }

  private func continues(_ passage: Passage, with label: Label) -> Bool {
    let isNear = label.rect.y0 - passage.box.y1 <= label.size * Self.widestGap * (passage.lines.isEmpty ? 2 : 1)
    return isNear && label.rect.x0 >= passage.box.x0 - label.size
  }

  /// From the top, each from the left.
  private static func rows(of labels: [Label]) -> [[Label]] {
    var rows: [(top: Double, labels: [Label])] = []
    let sorted = labels.sorted { $0.rect.y0 < $1.rect.y0 }
    for (top, label) in sorted.map({ (top(of: $0, among: sorted), $0) }).sorted(by: { $0.0 < $1.0 }) {
      if let last = rows.last, top - last.top < label.size / 2 {
        rows[rows.count - 1].labels.append(label)
      } else {
        rows.append((top, [label]))
      }
    }
    return rows.map { $0.labels.sorted { $0.rect.x0 < $1.rect.x0 } }
  }

  /// A heading in the middle of its cell's height counts from the first line of the cell beside it.
  private static func top(of label: Label, among sorted: [Label]) -> Double {
    let beside = sorted.filter {
      $0.rect.x0 > label.rect.x1 && $0.rect.y1 > label.rect.y0 && $0.rect.y0 < label.rect.y1
    }
    guard var first = beside.least(by: { $0.rect.x0 })?.rect else { return label.rect.y0 }
    for line in sorted.reversed() where abs(line.rect.x0 - first.x0) < 1 && line.rect.y0 < first.y0 {
      guard first.y0 - line.rect.y0 < line.size * 1.35 else { break }
      first = line.rect
    }
    let isAlone = !sorted.contains { $0.rect.x0 < label.rect.x1 && $0.rect.y0 < label.rect.y0 && $0.rect.y1 > first.y0 }
    return isAlone ? min(first.y0, label.rect.y0) : label.rect.y0
  }
}
