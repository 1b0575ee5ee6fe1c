import BoltCore
import BoltModel
import BoltSystem
import BoltTables

/// Names for the files and pages of a raw export.
enum SheetNaming {
  private static func isSeparator(_ letter: Character) -> Bool { " _-.:#–—·|".contains(letter) }

  /// Whether a name can be a file's on every system that a binder may be synced to.
  static func isUsable(_ name: String) -> Bool {
    !name.isEmpty && name.utf8.count <= 120 && !name.hasPrefix(".") && !name.hasSuffix(".")
      && !name.unicodeScalars.contains { $0.isControl || "/\\:*?\"<>|".unicodeScalars.contains($0) }
  }

  /// The texts without the start that most of them share. It ends at a separator, or where cell names begin.
  static func droppingSharedPrefix(_ texts: [String]) -> [String] {
    func rests(_ prefix: String) -> [String] {
      texts.map { $0.hasPrefix(prefix) && $0 != prefix ? String($0.dropFirst(prefix.count)) : $0 }
    }
    func cellCount(_ prefix: String) -> Int { rests(prefix).count { CellName($0)?.form.prefix == "" } }
    let starts = texts.flatMap { text in text.indices.dropFirst().prefix(200).map { String(text[..<$0]) } }.tally
    let shared = starts.filter { $0.value >= 2 && $0.value * 10 >= texts.count * 7 }.keys.sorted { $0.count < $1.count }
    let separated = [""] + shared.filter { $0.last.map(isSeparator) == true }
    let best = separated.reversed().least { -cellCount($0) } ?? ""
    guard cellCount(best) * 2 < texts.count else { return rests(best) }
    // "MapA1": only a lowercase letter before the cell's capital marks the joint.
    return rests(shared.last { $0.last?.isLowercase == true && cellCount($0) * 2 > texts.count } ?? best)
  }

  /// One name a line, as a spreadsheet or an editor saves a list.
  static func names(in path: String, pageCount: Int) throws -> [String] {
    var rows = String(utf8: try Files.readText(path)).lines.enumerated().map { offset, line in
      var name = String(line.trimmed.reversed().drop { ",;\t".contains($0) }.reversed()).trimmed
      if name.count > 1, name.hasPrefix("\""), name.hasSuffix("\"") {
        name = String(name.dropFirst().dropLast()).trimmed
      }
      return (line: offset + 1, name: name.fileExtension == "pdf" ? name.withoutExtension : name)
    }.filter { !$0.name.isEmpty }
    let headings = ["name", "names", "sheet", "sheets", "sheetname", "page", "pagename", "pagenumber", "title", "cell"]
    if rows.count > pageCount, headings.contains(Table.Header.simplify(rows[rows.count - pageCount - 1].name)) {
      rows.removeFirst(rows.count - pageCount)
    }
    guard rows.count == pageCount else {
      throw BoltError(
        path, "it has \(rows.count.counted("name")) for \(pageCount.counted("page"))",
        "Give one name a line, in page order, and nothing else.")
    }
    var seen = Set<String>()
    for (line, name) in rows {
      guard isUsable(name) else {
        throw BoltError(
          "\(path):\(line)", "\"\(name)\" cannot be a file name",
          "Leave out / \\ : * ? \" < > | and any dot at either end.")
      }
      guard seen.insert(name.caseless).inserted else {
        throw BoltError("\(path):\(line)", "\(name) is given twice", "Give each page its own name.")
      }
    }
    return rows.map(\.name)
  }

  /// Names for the pages of one PDF, from whichever source names the most. A page that it does not name surely gets nil.
  static func names(for pages: [PageFacts], labels: [[Label]]) -> (names: [String?], source: String) {
    let sources = [
      (pages.map(\.bookmark), "bookmark"), (pages.map(\.pageLabel), "page label"), (titles(labels), "title"),
    ]
    let named = sources.map { (names: differingParts($0), source: $1) }
    return named.least { -$0.names.count { $0 != nil } } ?? named[0]
  }

  private static func differingParts(_ texts: [String?]) -> [String?] {
    let present = texts.compactMap { $0 }
    let starts = droppingSharedPrefix(present)
    let ends = starts.flatMap { text in text.indices.filter { isSeparator(text[$0]) }.map { String(text[$0...]) } }
      .tally
    let ending =
      ends.filter {
        $0.value >= 2 && $0.value * 10 >= starts.count * 7 && !$0.key.contains(where: \.isNumber)
          || ($0.value == starts.count && $0.key.has(" "))
      }.keys.least { -$0.count } ?? ""
    let parts = starts.map { ($0.hasSuffix(ending) ? String($0.dropLast(ending.count)) : $0).trimmed }
    let counts = parts.map(\.caseless).tally
    var rest = parts[...]
    let names = texts.map { text in
      text == nil ? nil : rest.popFirst().flatMap { isUsable($0) && counts[$0.caseless] == 1 ? $0 : nil }
    }
    // "Page 3" on the third page is a position, not a name.
    return zip(names, 1...).allSatisfy { $0 == nil || $0.flatMap { Int($0) } == $1 } ? texts.map { _ in nil } : names
  }

  /// Each page's text in the largest lettering that stands in one place on most pages and differs between them.
  private static func titles(_ labels: [[Label]]) -> [String?] {
    let margins = labels.map { page in
      page.contains { $0.zone == .margin }
        ? page.filter { $0.zone == .margin } : Array(page.sorted { $0.size > $1.size }.prefix(12))
    }
    func isSameSlot(_ a: Label, _ b: Label) -> Bool {
      a.style == b.style && abs(a.rect.center.y - b.rect.center.y) < a.size
        && [a.rect.x0 - b.rect.x0, a.rect.x1 - b.rect.x1, a.rect.center.x - b.rect.center.x].contains {
          abs($0) < a.size
        }
    }
    let models = Set([0, margins.count / 2, margins.count - 1]).sorted().flatMap { margins[$0] }
    let slots = models.map { model in
      (size: model.size, texts: margins.map { $0.first { isSameSlot(model, $0) }?.text })
    }
    .map { (size: $0.size, texts: $0.texts, count: differingParts($0.texts).count { $0 != nil }) }.filter {
      $0.count * 2 >= labels.count && $0.count > 1
    }
    let largest = slots.map(\.size).max() ?? 0
    let leaders = slots.filter { $0.size > 0.95 * largest }
    let best = leaders.least { -$0.count }
    // The neighbors' names along the edges differ from page to page too. If they are as prominent, nothing tells.
    let isClear = leaders.allSatisfy {
      $0.count < best?.count ?? 0 || differingParts($0.texts) == differingParts(best?.texts ?? [])
    }
    return (isClear ? best?.texts : nil) ?? labels.map { _ in nil }
  }
}
