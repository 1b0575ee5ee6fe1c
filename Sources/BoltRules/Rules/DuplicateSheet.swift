import BoltCore
import BoltModel

extension Rule {
  static let duplicateSheet = Rule(
    name: "duplicate-sheet", severity: .error,
    summary: "Two sheets draw the same map, or their names differ only by case"
  ) { binder in
    let twins = DuplicateSheet.caseTwins(in: binder)
    let named = twins.flatMap { group in
      group.dropFirst().map { sheet in
        let other = binder.sheets[group[0]].file
        return Finding(
          "its name differs from \(other) only by case, so Dropbox and Windows keep just one of the two",
          fix: "Delete or rename one of them."
        ).on(binder.sheets[sheet])
      }
    }
    return named
      + binder.duplicates.filter { pair in !twins.contains { $0.contains(pair.copy) && $0.contains(pair.original) } }
      .map { original, copy in
        let sheet = binder.sheets[copy]
        let isCell = binder.atlas.kind(of: copy) == .cell
        let message =
          "it draws the same map as \(binder.sheets[original].file)"
          + (isCell ? ", so the map of \(sheet.name) itself is missing" : "")
        return Finding(
          message, fix: isCell ? "Export \(sheet.name) again." : "Export it again, or remove it if it is a stray copy."
        ).on(sheet, page: 1)
      }
  }
}

enum DuplicateSheet {
  /// Less than this is drawn on a sheet of open water, which looks like every other.
  private static let leastDetail = 300

  static func caseTwins(in binder: Inspection) -> [[Int]] {
    Dictionary(grouping: binder.counted) { binder.sheets[$0].file.caseless }.values.filter { $0.count > 1 }.sorted {
      $0[0] < $1[0]
    }
  }

  static func find(in binder: Inspection) -> [(original: Int, copy: Int)] {
    let whole = binder.counted.filter { binder.sheets[$0].facts.isWhole && !binder.sheets[$0].facts.isBlank }
    let groups = Dictionary(grouping: whole) { binder.sheets[$0].facts.pages.map(\.mapHash) }.values.filter {
      $0.count > 1
    }
    return groups.sorted { $0[0] < $1[0] }.flatMap { group -> [(original: Int, copy: Int)] in
      func suspicion(_ sheet: Int) -> Int {
        binder.misplaced[sheet] != nil ? 1 : binder.atlas.kind(of: sheet) == .plate ? 2 : 0
      }
      let ordered = group.sorted { (suspicion($0), $0) < (suspicion($1), $1) }
      return ordered.indices.compactMap { position in
        let page = binder.sheets[ordered[position]].facts.pages[0]
        return ordered[..<position].first { areSame(binder.sheets[$0].facts.pages[0], page) }.map {
          ($0, ordered[position])
        }
      }
    }
  }

  /// For two pages that draw the same within their frames.
  private static func areSame(_ a: PageFacts, _ b: PageFacts) -> Bool {
    let isDistinctive = a.detail >= leastDetail || a.lettering == .pixels
    guard let here = a.georeference, let there = b.georeference else {
      return a.marginHash == b.marginHash || (isDistinctive && a.lettering != .nothing)
    }
    let isSamePlace = here.rect(a.frame, on: there).likeness(to: b.frame) > 0.8
    return isSamePlace || (a.detail >= leastDetail && a.lettering == .text)
  }
}
