import BoltCore
import BoltModel

extension Rule {
  static let badName = Rule(
    name: "bad-name", severity: .warning,
    summary: "A name is meant as a cell's, but is not written as the book's others are"
  ) { binder in
    binder.misnamed.sorted { $0.key < $1.key }.map { index, right in
      let sheet = binder.sheets[index]
      let isTaken = binder.atlas.index(of: right) != nil
      let fix =
        isTaken
        ? "\(right).pdf exists too: keep one of them under that name, or give this one a plate's name."
        : "Rename it to \(right).pdf."
      return Finding(
        "\(sheet.name) looks like the cell \(right), but is not written as this book's cells are, so it has no neighbors",
        fix: fix
      ).on(sheet)
    }
  }
}

enum BadName {
  static func find(in binder: Inspection) -> [Int: String] {
    guard let scheme = binder.atlas.grid.scheme else { return [:] }
    let openedFromCells = Set(binder.links.filter { $0.sheet != binder.atlas.overview }.compactMap(\.target))
    let onOverview = Set(binder.links.filter { $0.sheet == binder.atlas.overview }.compactMap(\.target))
    var found: [Int: String] = [:]
    for sheet in binder.counted
    where binder.atlas.kind(of: sheet) == .plate && (onOverview.contains(sheet) || !openedFromCells.contains(sheet)) {
      guard let name = CellName(binder.sheets[sheet].file.fileName.withoutExtension.trimmed) else { continue }
      let right = scheme.name(letters: name.letters, number: name.number)
      let isTaken = binder.atlas.index(of: right) != nil
      // "Detail B2" beside B2, and "Building 5A" far from any cell's size, are plates.
      let hasOwnPrefix = !name.form.prefix.isEmpty && name.form.prefix != scheme.form.prefix
      guard right != binder.sheets[sheet].name, !hasOwnPrefix || (!isTaken && !name.form.numberFirst) else { continue }
      found[sheet] = right
    }
    return found
  }
}
