import BoltBase
import BoltJobs
import BoltLayout
import BoltMarks
import BoltStore

/// Which sheet of a new edition takes the place of each sheet of the last.
private struct SheetSuccessors {
  let old: MapSeries, new: MapSeries
  let oldMaps: DrawingFinder, newMaps: DrawingFinder
  /// The plates whose drawings now go by other names, from their places in the old series to those in the new.
  private(set) var renamed: [Int: Int] = [:]

  init(from old: MapSeries, to new: MapSeries) {
    self.old = old
    self.new = new
    oldMaps = DrawingFinder(old.mapPages)
    newMaps = DrawingFinder(new.mapPages)
    for plate in old.mapPages where plate.kind == .plate && plate.number == 1 {
      guard let index = old.index(of: plate.sheet) else { continue }
      guard let found = newMaps.find(oldMaps.place(on: plate, at: nil)).first else { continue }
      if found.sheet != plate.sheet, found.number == 1 { renamed[index] = new.index(of: found.sheet) }
    }
  }

  func successor(of sheet: Int) -> Int? {
    if let known = sheet == old.overview ? new.overview : renamed[sheet] { return known }
    guard let namesake = new.index(of: old.sheets[sheet].name) else { return nil }
    let isTakenOver = renamed.values.contains(namesake)
    return isTakenOver ? nil : namesake
  }

  /// Whether a mark had a place in the last edition and will have none in this.
  func loses(_ mark: Mark) -> Bool {
    !oldMaps.find(mark.place).isEmpty && newMaps.find(oldMaps.sketched(mark.place) ?? mark.place).isEmpty
  }
}

extension LinkPlan {
  /// A link that shares this much with one to the same target is that link.
  private static let sameLinkLikeness = 0.5

  mutating func carryOver(from last: EditionLoader) throws {
    let old = try last.load(.sheets).series
    let succession = SheetSuccessors(from: old, to: series)
    for (before, after) in succession.renamed.sorted(by: { $0.key < $1.key }) {
      warnings.append("\(old.sheets[before].name) is now \(series.sheets[after].name); its links follow it")
    }
    for sheet in old.sheets {
      guard let trouble = sheet.info.unreadable else { continue }
      warnings.append("\(sheet.name): the last edition's links are unknown, because \(trouble.cause)")
    }
    let tappable = old.links.filter {
      !$0.link.isHidden && $0.link.action != .other && !old.sheets[$0.sheet].isDrawnOverview
    }
    let byPage = Dictionary(grouping: tappable) { [$0.sheet, $0.page] }
    for (_, links) in byPage.sorted(by: { $0.key.lexicographicallyPrecedes($1.key) }) {
      try carryPage(with: links, from: last, by: succession)
    }
    if !last.folder.isLoneFile { warn(ofLost: try MarkLog(last).sheetBoundMarks().filter(succession.loses)) }
  }

  /// `links` are those of one old page.
  private mutating func carryPage(with links: [ResolvedLink], from last: EditionLoader, by succession: SheetSuccessors)
    throws
  {
    let before = succession.old.sheets[links[0].sheet]
    let page = links[0].page
    guard let sheet = succession.successor(of: links[0].sheet), page <= series.sheets[sheet].info.pages.count else {
      return warnings.append("\(before.name): it is gone or unreadable, and its \(links.count.counted("link")) with it")
    }
    let after = series.sheets[sheet]
    let shift = try PageShift(from: before.info.pages[page - 1], to: after.info.pages[page - 1]) {
      (
        try last.load(.sheets).drawnContent(of: before, page: page).labels,
        try loader.load(.sheets).drawnContent(of: after, page: page).labels
      )
    }
    for link in links {
      let target = link.meant.flatMap(succession.successor)
      let hasTarget = target != nil || opensWebOrAttachment(link, on: before, of: last)
      guard let oldRect = link.link.rect, hasTarget else {
        warn(about: link, on: sheet, "was left out, because \(Self.reasonToDrop(link.link))")
        continue
      }
      carry(link, onto: sheet, to: target, placement: shift.place(oldRect))
    }
  }

  /// Without a `target`, it keeps the one it has written.
  private mutating func carry(_ old: ResolvedLink, onto sheet: Int, to target: Int?, placement: PageShift.Placement) {
    let rect: Rect
    var remark: String?
    switch placement {
    case .offTheSheet:
      return warn(about: old, on: sheet, "was left out, because the map under it has moved off the sheet")
    case .same(let place):
      rect = place
    case .doubtful(let place, let drift):
      rect = place
      remark = "stays where it was, but the map under it has moved about \(drift) points; check it"
    case .movedWithMap(let place, let distance):
      rect = place
      remark = "was moved \(distance) points, with the map under it"
    }
    let isAlreadyThere = present[sheet, default: []].contains { other in
      let hasSameTarget = target == nil ? other.written == old.link.written : other.target == target
      return hasSameTarget && other.page == old.page && other.rect.likeness(to: rect) > Self.sameLinkLikeness
    }
    guard !isAlreadyThere else { return }
    if let remark { warn(about: old, on: sheet, remark) }
    let targetPage = old.link.targetPage ?? 1
    if let target {
      add(to: target, on: sheet, page: old.page, at: rect, .carried, targetPage: targetPage)
    } else {
      let edit = LinkEdit(
        page: old.page, rect: rect, action: old.link.action, target: old.link.written ?? "", targetPage: targetPage)
      add(edit, on: sheet, target: nil, .carried)
    }
  }

  /// An attachment of the last edition comes along, so it counts too.
  private func opensWebOrAttachment(_ link: ResolvedLink, on sheet: Sheet, of last: EditionLoader) -> Bool {
    guard link.outcome == .elsewhere, let written = link.link.written else { return false }
    if written.has(":") || link.link.action == .uri { return true }
    guard let path = (sheet.file.folder / written).collapsed else { return false }
    return loader.folder.listing.otherFiles.contains(path) || last.folder.listing.otherFiles.contains(path)
  }

  private static func reasonToDrop(_ link: Link) -> String {
    if link.action == .javascript { return "scripts are not carried over" }
    return link.rect == nil ? "it has no place" : "its target is not in this edition"
  }

  private mutating func warn(about link: ResolvedLink, on sheet: Int, _ fate: String) {
    warnings.append("\(series.sheets[sheet].name): the link to \(link.link.written ?? "a page or script") \(fate)")
  }

  private mutating func warn(ofLost marks: [Mark]) {
    let bySheet = Dictionary(grouping: marks) { $0.place.sheet ?? "" }
    for (sheet, marks) in bySheet.sorted(by: { $0.key < $1.key }) {
      let names = marks.map { "the \($0.kind) \($0.shortID)" }
      warnings.append(
        "\(sheet): its map is not in this edition, so \(names.listed()) will show as unplaced; "
          + "move each with `bolt mark edit`")
    }
  }
}
