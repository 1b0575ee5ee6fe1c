import BoltJobs

/// Two sheets that draw the same map.
struct DuplicateSheet {
  let original: Int
  /// The one that seems to be the mistake.
  let copy: Int

  /// Less than this is drawn on a sheet of open water, which looks like every other.
  private static let leastDetail = 300
  /// Two frames that share this much of their ground show one place.
  private static let samePlaceLikeness = 0.8

  func finding(in binder: LinkedSheets) -> Finding {
    let sheet = binder.sheets[copy]
    let fault = "it draws the same map as \(binder.sheets[original].file)"
    let finding =
      binder.isCell(copy)
      ? Finding("\(fault), so the map of \(sheet.name) itself is missing", fix: "Export \(sheet.name) again.")
      : Finding(fault, fix: "Export it again, or remove it if it is a stray copy.")
    return finding.on(sheet, page: 1)
  }

  /// Groups of sheets whose names differ only by case.
  static func caseTwins(in binder: LinkedSheets) -> [[Int]] {
    groups(of: binder.counted) { binder.sheets[$0].file.caseless }
  }

  static func find(in binder: LinkedSheets, misplaced: Set<Int>) -> [DuplicateSheet] {
    func firstPage(_ sheet: Int) -> PageInfo { binder.sheets[sheet].info.pages[0] }
    /// A cell in its right place is the likeliest original, and a plate the likeliest copy.
    func suspicion(_ sheet: Int) -> Int {
      if misplaced.contains(sheet) { return 1 }
      return binder.series.kind(of: sheet) == .plate ? 2 : 0
    }
    let drawn = binder.counted.filter { binder.sheets[$0].info.isWhole && !binder.sheets[$0].info.isBlank }
    var found: [DuplicateSheet] = []
    for group in groups(of: drawn, sharing: { binder.sheets[$0].info.pages.map(\.mapHash) }) {
      let ordered = group.sorted { suspicion($0) < suspicion($1) }
      for (position, copy) in ordered.enumerated() {
        let original = ordered[..<position].first { areSame(firstPage($0), firstPage(copy)) }
        if let original { found.append(DuplicateSheet(original: original, copy: copy)) }
      }
    }
    return found
  }

  /// Only those of two or more, in the order of their first sheets.
  private static func groups(of sheets: [Int], sharing key: (Int) -> some Hashable) -> [[Int]] {
    Dictionary(grouping: sheets, by: key).values.filter { $0.count > 1 }.sorted { $0[0] < $1[0] }
  }

  /// For two pages that draw the same within their frames.
  private static func areSame(_ a: PageInfo, _ b: PageInfo) -> Bool {
    let isDetailed = a.detail >= leastDetail
    guard let here = a.georeference, let there = b.georeference else {
      let isDistinctive = a.lettering == .pixels || (isDetailed && a.lettering != .nothing)
      return isDistinctive || a.marginHash == b.marginHash
    }
    let isSamePlace = here.rect(a.frame, on: there).likeness(to: b.frame) > samePlaceLikeness
    return isSamePlace || (isDetailed && a.lettering == .text)
  }
}
