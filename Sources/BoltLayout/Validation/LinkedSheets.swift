import BoltBase
import BoltJobs

/// The sheets and links that validation looks at.
package class LinkedSheets {
  let series: MapSeries
  /// The sheets that count: a conflicted copy is reported as that and nothing else.
  let counted: [Int]
  /// Links that someone can tap, on sheets that count.
  let links: [ResolvedLink]

  init(_ series: MapSeries) {
    self.series = series
    let isCopy = series.sheets.map { $0.originalOfConflict != nil }
    counted = series.sheets.indices.filter { !isCopy[$0] }
    links = series.links.filter { !$0.link.isHidden && !isCopy[$0.sheet] }
  }

  var sheets: [Sheet] { series.sheets }

  var countedSheets: [Sheet] { counted.map { sheets[$0] } }

  var lacksOverview: Bool { series.overview == nil && !series.isLoneFile }

  func isCell(_ sheet: Int) -> Bool { series.kind(of: sheet) == .cell }

  func isReadable(_ sheet: Int) -> Bool { sheets[sheet].info.unreadable == nil }

  /// Of the page that it lies on.
  func info(of link: ResolvedLink) -> PageInfo { sheets[link.sheet].info.pages[link.page - 1] }

  /// Whether a link has room to be tapped.
  func isUsable(_ link: ResolvedLink) -> Bool { link.link.rect?.intersection(info(of: link).bounds)?.hasArea == true }

  /// Whether a link lies on the overview's map, and not in its margin.
  func isOverviewBox(_ link: ResolvedLink) -> Bool {
    guard link.sheet == series.overview, link.page == 1, isUsable(link), let rect = link.link.rect else { return false }
    return info(of: link).shows(rect.center)
  }

  /// How a link on `sheet` should spell the way to `target`.
  func path(from sheet: Int, to target: Int) -> String { sheets[target].file.relative(to: sheets[sheet].file.folder) }
}

extension Rect {
  /// At least a point each way.
  var hasArea: Bool { width >= 1 && height >= 1 }
}

extension ResolvedLink {
  /// Whether it names a sheet, rightly or not.
  var isMeantForAnotherFile: Bool { link.written != nil && outcome != .elsewhere }
}
