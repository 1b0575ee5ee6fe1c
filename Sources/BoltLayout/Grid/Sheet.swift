import BoltBase
import BoltJobs

/// One PDF of a binder.
package struct Sheet: Sendable {
  /// The file name without its extension; with its folder too, if two sheets would otherwise share a name.
  package var name: String
  /// The path within the binder.
  package var file: String
  package var hash = ""
  package var info = SheetInfo()
  /// What `bolt place` found for its first page.
  package var placement: Placement?
  /// The georeferencing among its first page's info is not the PDF's own.
  package var isGeoreferencedByPlacement = false
  /// A sheet of its name was placed, but that drew something else.
  package var hasLostItsPlacement = false

  /// What sync tools write in parentheses after a copy's name, and what they append without any.
  private static let conflictPhrases = [
    "conflicted copy", "case conflict", "sync conflict", "in konflikt stehende", "copie en conflit",
    "copia en conflicto", "(conflict",
  ]
  private static let conflictSuffixes = [".sync-conflict-", "_conflict-"]

  package init(name: String, file: String) {
    self.name = name
    self.file = file
  }

  package var isDrawnOverview: Bool { firstPage?.isDrawnOverview == true }
  package var firstPage: PageInfo? { info.pages.first }

  /// The file that this is a sync tool's leftover copy of.
  package var originalOfConflict: String? {
    let stem = file.fileName.withoutExtension
    let lower = Array(stem.lowercased().utf8)
    let phrase = Self.conflictPhrases.lazy.compactMap { lower.offset(of: $0) }.first
    let parenthesis = phrase.flatMap { lower[...$0].lastIndex(of: "(") }
    let suffix = Self.conflictSuffixes.lazy.compactMap { lower.offset(of: $0) }.first
    guard let end = parenthesis ?? suffix, end > 0 else { return nil }
    return file.folder / (String(utf8: stem.utf8.prefix(end)).trimmed + ".pdf")
  }
}

extension Sheet {
  /// Of its first page's map. Links, margins and the file's name do not change it.
  package var drawingHash: String { String(firstPage?.mapHash ?? 0, radix: 16) }
}

extension Placement {
  init(of sheet: Sheet) {
    self.sheet = sheet.name
    drawing = sheet.drawingHash
  }
}

extension Placements {
  /// These sheets, each with the placement of its drawing, whatever it was called then.
  /// One without georeferencing of its own takes the placement's.
  package func applied(to found: [Sheet]) -> [Sheet] {
    guard !sheets.isEmpty else { return found }
    let byDrawing = Dictionary(grouping: sheets, by: \.drawing)
    let names = Set(sheets.map(\.sheet))
    return found.map { sheet in
      guard let page = sheet.firstPage else { return sheet }
      let candidates = byDrawing[sheet.drawingHash] ?? []
      var placed = sheet
      placed.placement = candidates.first { $0.sheet == sheet.name } ?? candidates.first { !$0.hasTwin }
      placed.hasLostItsPlacement = placed.placement == nil && page.georeference == nil && names.contains(sheet.name)
      if page.georeference == nil, let fitted = placed.placement?.georeference {
        placed.info.pages[0].georeference = fitted
        placed.info.pages[0].georeferenceProblem = nil
        placed.isGeoreferencedByPlacement = true
      }
      return placed
    }
  }
}
