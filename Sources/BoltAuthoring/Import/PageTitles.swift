import BoltBase
import BoltJobs

/// Finds the title that each page of an atlas prints.
enum PageTitles {
  /// A place where pages have a label in one style.
  private struct Slot {
    let size: Double
    /// By page.
    let texts: [String?]
    let names: [String?]

    var namedCount: Int { names.count { $0 != nil } }

    init(of model: Label, on pages: [[Label]]) {
      size = model.size
      texts = pages.map { labels in labels.first { isInSlot(of: model, $0) }?.text }
      names = SheetNaming.differingParts(texts)
    }
  }

  /// On a page without a margin, the title is among this many of the largest labels.
  private static let mostCandidates = 12
  /// Lettering of this share of the largest size is as prominent.
  private static let nearlyAsLarge = 0.95

  /// Each page's text in the largest lettering that stands in one place on most pages and differs between them.
  static func find(in labels: [[Label]]) -> [String?] {
    let pages = labels.map(candidates)
    guard !pages.isEmpty else { return [] }
    let firstMiddleAndLast = [0, pages.count / 2, pages.count - 1].distinct
    let slots = firstMiddleAndLast.flatMap { pages[$0] }.map { Slot(of: $0, on: pages) }
    let naming = slots.filter { $0.namedCount > 1 && $0.namedCount * 2 >= pages.count }
    let largest = naming.map(\.size).max() ?? 0
    let leaders = naming.filter { $0.size > nearlyAsLarge * largest }
    let noTitles = [String?](repeating: nil, count: pages.count)
    guard let best = leaders.least(by: { -$0.namedCount }) else { return noTitles }
    // The neighbors' names along the edges differ from page to page too. If they are as prominent, nothing tells.
    let hasRival = leaders.contains { $0.namedCount == best.namedCount && $0.names != best.names }
    return hasRival ? noTitles : best.texts
  }

  private static func candidates(among labels: [Label]) -> [Label] {
    let inMargin = labels.filter { $0.zone == .margin }
    return inMargin.isEmpty ? Array(labels.sorted { $0.size > $1.size }.prefix(mostCandidates)) : inMargin
  }

  private static func isInSlot(of model: Label, _ label: Label) -> Bool {
    func align(_ position: KeyPath<Rect, Double>) -> Bool {
      abs(model.rect[keyPath: position] - label.rect[keyPath: position]) < model.size
    }
    guard model.style == label.style, align(\.center.y) else { return false }
    // A title may be set flush left, flush right or centered.
    return align(\.x0) || align(\.x1) || align(\.center.x)
  }
}

extension SheetNaming {
  /// Names for the pages of one PDF, from whichever source names the most. Only the `chosen` ones count, from 1.
  static func names(for pages: [PageInfo], labels: [[Label]], chosen: [Int]? = nil) -> PageNames {
    let chosen = chosen ?? Array(1..<pages.count + 1)
    func names(_ texts: [String?], source: String) -> PageNames {
      var all = [String?](repeating: nil, count: pages.count)
      for (page, text) in zip(chosen, texts) { all[page - 1] = text }
      return PageNames(names: differingParts(all), source: source, texts: all)
    }
    let choices = [
      names(chosen.map { pages[$0 - 1].bookmark }, source: "bookmark"),
      names(chosen.map { pages[$0 - 1].pageLabel }, source: "page label"),
      names(PageTitles.find(in: chosen.map { labels[$0 - 1] }), source: "title"),
    ]
    return choices.least { -$0.namedCount } ?? choices[0]
  }
}
