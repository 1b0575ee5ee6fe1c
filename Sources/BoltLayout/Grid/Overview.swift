import BoltBase

/// The sheet that shows the whole grid, and links to its cells.
struct Overview {
  let sheet: Int
  /// Why it serves, if it is not the expected sheet.
  let reason: String?

  private static let usualName = "grid"
  private static let tellingWords = ["index", "overview", "grid", "key map", "keymap"]

  /// A name from the settings is never second-guessed.
  init?(among sheets: [Sheet], named name: String?) {
    if let expected = Self.sheet(named: name ?? Self.usualName, among: sheets) {
      sheet = expected
      reason = nil
    } else if name == nil, let standIn = Self.standIn(among: sheets) {
      let file = sheets[standIn].file
      let count = Self.linkedFileCount(of: sheets[standIn])
      sheet = standIn
      reason = "\(file) is taken as the overview: there is no grid.pdf, and it links to \(count) files"
    } else {
      return nil
    }
  }

  /// Of several, the one in the fewest folders.
  private static func sheet(named name: String, among sheets: [Sheet]) -> Int? {
    let wanted = name.lowercased()
    let matches = sheets.indices.filter { index in
      let sheet = sheets[index]
      return [sheet.file, sheet.file.withoutExtension, sheet.name].contains { $0.lowercased() == wanted }
    }
    return matches.least { sheets[$0].file.parts("/").count }
  }

  /// A sheet that is named like an overview and links to a third of the binder.
  private static func standIn(among sheets: [Sheet]) -> Int? {
    let fewestLinks = max(2, sheets.count / 3)
    let candidates = sheets.indices.filter { index in
      let sheet = sheets[index]
      guard tellingWords.contains(where: sheet.name.lowercased().has) else { return false }
      return sheet.originalOfConflict == nil && linkedFileCount(of: sheet) >= fewestLinks
    }
    return candidates.least { -linkedFileCount(of: sheets[$0]) }
  }

  private static func linkedFileCount(of sheet: Sheet) -> Int {
    Set(sheet.info.pages.flatMap(\.links).compactMap(\.written)).count
  }
}

/// The boxes on the overview's map that link to files.
struct OverviewBoxes {
  /// Those of broken links too.
  private(set) var all: [Rect] = []
  /// The first box that is meant for each sheet.
  private(set) var bySheet: [Int: Rect] = [:]

  init(overview: Int?, sheets: [Sheet], links: [ResolvedLink]) {
    guard let overview, let page = sheets[overview].firstPage, !page.isDrawnOverview else { return }
    for link in links where link.sheet == overview && link.page == 1 {
      guard link.link.written != nil, let box = link.link.rect, page.shows(box.center) else { continue }
      all.append(box)
      if let sheet = link.meant, bySheet[sheet] == nil { bySheet[sheet] = box }
    }
  }
}
