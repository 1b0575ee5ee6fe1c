import BoltCore
import BoltJobs
import BoltModel
import BoltSurvey

/// What changed between two editions, in a fire department's terms.
package struct BinderDiff {
  package struct Change {
    package let sheet: String
    /// Labels on the map. Of these, the ones that name streets are in `streets` too, and house numbers in `numbers`.
    package var gained: [String] = [], lost: [String] = [], streets = Set<String>(), numbers = Set<String>()
    package var marginGained: [String] = [], marginLost: [String] = []
    /// Where the two pictures differ.
    package var regions: [(page: Int, rect: Rect)] = []
    package var isMapChanged = false, isMarginChanged = false
    package let oldSheet: String
  }

  package private(set) var added: [String] = [], removed: [String] = []
  package private(set) var changed: [Change] = [], marginOnly: [Change] = []
  /// The targets of links that are new, gone, or in another place.
  package private(set) var links: [(sheet: String, added: [String], removed: [String], moved: [String])] = []
  /// Sheets that could not be compared, with why.
  package private(set) var unread: [(sheet: String, reason: String)] = []

  package var reprint: [String] { (added + changed.map(\.sheet)).naturallySorted }
  package var isEmpty: Bool {
    added.isEmpty && removed.isEmpty && changed.isEmpty && marginOnly.isEmpty && links.isEmpty && unread.isEmpty
  }

  package init(old: Survey, new: Survey) throws {
    let before = try old.atlas()
    let after = try new.atlas()
    let arePair = old.folder.isLoneFile && new.folder.isLoneFile
    removed = arePair ? [] : before.sheets.map(\.name).filter { after.index(of: $0) == nil }
    let oldLinks = Dictionary(grouping: before.links, by: \.sheet)
    let newLinks = Dictionary(grouping: after.links, by: \.sheet)
    var changes: [Change] = []
    var comparisons: [(change: Int, job: CompareJob, frame: Rect)] = []
    for (index, sheet) in after.sheets.enumerated() {
      let twin = arePair ? 0 : before.index(of: sheet.name)
      if twin == nil { added.append(sheet.name) }
      let broken = [("new", sheet), ("old", twin.map { before.sheets[$0] })].first { $0.1?.facts.isWhole == false }
      if let (edition, broken) = broken, let reason = broken.flatMap(UnreadSheet.init)?.reason {
        unread.append((sheet.name, "in the \(edition) edition, \(reason)"))
      }
      guard let twin, case let previous = before.sheets[twin], sheet.facts.isWhole, previous.hash != sheet.hash else {
        continue
      }
      var change = Change(sheet: sheet.name, oldSheet: previous.name)
      change.isMapChanged = !previous.facts.isWhole || previous.facts.pages.count != sheet.facts.pages.count
      if previous.facts.isWhole { compareLinks(oldLinks[twin] ?? [], newLinks[index] ?? [], sheet: sheet.name) }
      for (page, (from, to)) in zip(1..., zip(previous.facts.pages, sheet.facts.pages))
      where previous.facts.isWhole && (from.mapHash != to.mapHash || from.marginHash != to.marginHash) {
        Self.compareLabels(
          try old.content(of: previous, page: page), try new.content(of: sheet, page: page),
          frames: (from.frame, to.frame), into: &change)
        comparisons.append(
          (
            changes.count,
            CompareJob(
              old: SourceFile(old.folder.path(of: previous)), new: SourceFile(new.folder.path(of: sheet)), page: page),
            to.frame
          ))
      }
      changes.append(change)
    }
    // A hash differs for the last decimal of one coordinate, so the pictures decide.
    for (comparison, result) in zip(comparisons, try new.workers.results(of: comparisons.map(\.job))) {
      for rect in (try? result.get()) ?? [comparison.frame] {
        changes[comparison.change].regions.append((comparison.job.page, rect))
        if rect.touches(comparison.frame.grown(by: -1)) {
          changes[comparison.change].isMapChanged = true
        } else {
          changes[comparison.change].isMarginChanged = true
        }
      }
    }
    changed = changes.filter(\.isMapChanged)
    marginOnly = changes.filter { !$0.isMapChanged && $0.isMarginChanged }
  }

  /// What `first` has more often than `second`.
  private static func surplus(_ first: [String], over second: [String]) -> [String] {
    var counts = second.tally
    return first.filter {
      counts[$0, default: 0] -= 1
      return counts[$0, default: 0] < 0
    }.naturallySorted
  }

  private static func compareLabels(
    _ old: PageContent, _ new: PageContent, frames: (Rect, Rect), into change: inout Change
  ) {
    let streets = Set((old.streetLabels(in: frames.0) + new.streetLabels(in: frames.1)).map(\.text))
    func texts(_ content: PageContent, inMargin: Bool) -> [String] {
      let all = content.labels.filter { ($0.zone == .margin) == inMargin }.map(\.text)
      // A street that is labeled once less is not lost.
      return all.filter { !streets.contains($0) } + all.filter(streets.contains).distinct
    }
    let (before, after) = (texts(old, inMargin: false), texts(new, inMargin: false))
    let (oldMargin, newMargin) = (texts(old, inMargin: true), texts(new, inMargin: true))
    change.gained += surplus(after, over: before)
    change.lost += surplus(before, over: after)
    change.marginGained += surplus(newMargin, over: oldMargin)
    change.marginLost += surplus(oldMargin, over: newMargin)
    change.streets.formUnion(streets)
    change.numbers.formUnion((change.gained + change.lost).filter { HouseNumber($0) != nil && !streets.contains($0) })
    if !(change.gained + change.lost).isEmpty { change.isMapChanged = true }
    if !(change.marginGained + change.marginLost).isEmpty { change.isMarginChanged = true }
  }

  private mutating func compareLinks(_ old: [ResolvedLink], _ new: [ResolvedLink], sheet: String) {
    func name(_ link: ResolvedLink) -> String {
      link.link.written ?? link.link.targetPage.map { "page \($0)" } ?? link.link.action.rawValue
    }
    func unmatched(_ links: [ResolvedLink], _ others: [ResolvedLink]) -> [String] {
      let named = Dictionary(grouping: others, by: name)
      return links.filter { link in
        !(named[name(link)] ?? []).contains {
          $0.page == link.page
            && zip($0.link.rect?.corners ?? [], link.link.rect?.corners ?? []).allSatisfy { $0.distance(to: $1) < 3 }
        }
      }.map(name)
    }
    let gone = unmatched(old, new)
    let fresh = unmatched(new, old)
    if !(gone + fresh).isEmpty {
      links.append(
        (sheet, Self.surplus(fresh, over: gone), Self.surplus(gone, over: fresh), fresh.filter(gone.contains).distinct))
    }
  }
}

extension BinderDiff.Change {
  /// A line for each kind of change.
  package var descriptions: [String] {
    func line(_ title: String, _ texts: [String]) -> String? {
      texts.isEmpty ? nil : "\(title): \(texts.listed(most: 25))"
    }
    guard isMapChanged else {
      return [
        marginLost.isEmpty && marginGained.isEmpty
          ? "the margin's drawing changed" : "\(marginLost.listed()) → \(marginGained.listed())"
      ]
    }
    let lines = [("gained", gained), ("lost", lost)].flatMap { word, texts in
      [
        line("numbers \(word)", texts.filter(numbers.contains)),
        line("streets \(word)", texts.filter(streets.contains)),
        line("other labels \(word)", texts.filter { !numbers.contains($0) && !streets.contains($0) }),
      ]
    }.compactMap { $0 }
    return lines.isEmpty ? ["the drawing changed, but no label was gained or lost"] : lines
  }
}
