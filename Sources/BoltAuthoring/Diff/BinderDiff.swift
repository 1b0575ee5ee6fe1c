import BoltBase
import BoltJobs
import BoltLayout
import BoltSearch
import BoltStore

/// What changed between two editions, in a fire department's terms.
package struct BinderDiff {
  package struct Unread {
    package let sheet: String
    package let reason: String
  }

  /// A page whose two editions have to be drawn and compared.
  private struct Comparison {
    /// Its position in `candidates`.
    let change: Int
    let job: CompareJob
    let frame: Rect
    /// The two editions, if the map of either is a picture.
    let pictured: (old: Sheet, new: Sheet)?
  }

  package private(set) var added: [String] = []
  package private(set) var removed: [String] = []
  package private(set) var links: [LinkChange] = []
  package let tables: [TableChange]
  /// Sheets that could not be compared.
  package private(set) var unread: [Unread] = []
  /// One for each sheet whose file differs, though perhaps in nothing that shows.
  private var candidates: [SheetChange] = []

  package var changed: [SheetChange] { candidates.filter(\.isMapChanged) }
  package var marginOnly: [SheetChange] { candidates.filter { !$0.isMapChanged && $0.isMarginChanged } }
  package var reprint: [String] { (added + changed.map(\.sheet)).naturallySorted }
  package var isEmpty: Bool {
    added.isEmpty && removed.isEmpty && changed.isEmpty && marginOnly.isEmpty && links.isEmpty && unread.isEmpty
      && tables.isEmpty
  }

  package init(old: EditionLoader, new: EditionLoader) throws {
    let editions = (old: try old.load(.sheets), new: try new.load(.sheets))
    let (before, after) = (editions.old.series, editions.new.series)
    tables = try TableChange.all(from: old, to: new)
    // Two lone files are compared whatever their names.
    let arePair = old.folder.isLoneFile && new.folder.isLoneFile
    removed = arePair ? [] : before.sheets.map(\.name).filter { after.index(of: $0) == nil }
    let oldLinks = Dictionary(grouping: before.links, by: \.sheet)
    let newLinks = Dictionary(grouping: after.links, by: \.sheet)
    var comparisons: [Comparison] = []
    for (index, sheet) in after.sheets.enumerated() {
      guard let twin = arePair ? 0 : before.index(of: sheet.name) else {
        added.append(sheet.name)
        noteIfUnread(sheet, previous: nil)
        continue
      }
      let previous = before.sheets[twin]
      noteIfUnread(sheet, previous: previous)
      guard sheet.info.isWhole, previous.hash != sheet.hash else { continue }
      guard previous.info.isWhole else {
        candidates.append(SheetChange(sheet: sheet.name, oldSheet: previous.name, isMapChanged: true))
        continue
      }
      if let change = LinkChange(on: sheet.name, from: oldLinks[twin] ?? [], to: newLinks[index] ?? []) {
        links.append(change)
      }
      comparisons += try compareLabels(of: previous, in: editions.old, with: sheet, in: editions.new)
    }
    let pictured = comparisons.compactMap(\.pictured)
    let troubles = try old.recognizeScans(of: pictured.map(\.old)).merging(new.recognizeScans(of: pictured.map(\.new)))
    {
      $1
    }
    // A hash differs for the last decimal of one coordinate, so the pictures decide.
    for (comparison, result) in zip(comparisons, try new.workers.results(of: comparisons.map(\.job))) {
      let (page, regions) = (comparison.job.page, (try? result.get()) ?? [comparison.frame])
      for rect in regions {
        candidates[comparison.change].add(SheetChange.Region(page: page, rect: rect), frame: comparison.frame)
      }
      guard let sheets = comparison.pictured else { continue }
      if let trouble = troubles[sheets.old.hash] ?? troubles[sheets.new.hash] {
        new.reporter.onWarning("\(trouble.about(sheets.new.file)) Its labels are not compared.")
        continue
      }
      // Where nothing looks different, a label that only one reading has was missed by the other.
      func labels(of sheet: Sheet, in edition: Edition) throws -> PageLabels {
        var content = try edition.content(of: sheet, page: page)
        content.labels.removeAll { label in !regions.contains(where: label.rect.touches) }
        return PageLabels(content, frame: comparison.frame)
      }
      candidates[comparison.change].compare(
        try labels(of: sheets.old, in: editions.old), with: try labels(of: sheets.new, in: editions.new))
    }
  }

  private mutating func noteIfUnread(_ sheet: Sheet, previous: Sheet?) {
    let edition = sheet.info.isWhole ? "old" : "new"
    guard let broken = sheet.info.isWhole ? previous : sheet, !broken.info.isWhole else { return }
    guard let reason = UnreadSheet(broken)?.reason else { return }
    unread.append(Unread(sheet: sheet.name, reason: "in the \(edition) edition, \(reason)"))
  }

  /// Adds the sheet's candidate, and returns its pages that may look different.
  private mutating func compareLabels(of previous: Sheet, in old: Edition, with sheet: Sheet, in new: Edition) throws
    -> [Comparison]
  {
    var change = SheetChange(sheet: sheet.name, oldSheet: previous.name)
    change.isMapChanged = previous.info.pages.count != sheet.info.pages.count
    var comparisons: [Comparison] = []
    for (page, (from, to)) in zip(1..., zip(previous.info.pages, sheet.info.pages)) {
      guard from.mapHash != to.mapHash || from.marginHash != to.marginHash else { continue }
      let isPictured = from.hasPictureToRead || to.hasPictureToRead
      if !isPictured {
        change.compare(
          PageLabels(try old.content(of: previous, page: page), frame: from.frame),
          with: PageLabels(try new.content(of: sheet, page: page), frame: to.frame))
      }
      let job = CompareJob(
        old: SourceFile(old.folder.path(of: previous)), new: SourceFile(new.folder.path(of: sheet)), page: page)
      comparisons.append(
        Comparison(change: candidates.count, job: job, frame: to.frame, pictured: isPictured ? (previous, sheet) : nil))
    }
    candidates.append(change)
    return comparisons
  }
}
