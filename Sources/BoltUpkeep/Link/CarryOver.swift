import BoltCore
import BoltMarks
import BoltModel
import BoltSurvey

extension LinkPlan {
  /// A map that shifts by less than this many points has not moved.
  private static let stillness = 4.0

  mutating func carryOver(from last: Survey) throws {
    let old = try last.atlas()
    let lastMaps = DrawingFinder(old.mapPages)
    let newMaps = DrawingFinder(atlas.mapPages)
    let renamed = renamedPlates(since: old, before: lastMaps, after: newMaps)
    for (before, after) in renamed.sorted(by: { $0.key < $1.key }) {
      warnings.append("\(old.sheets[before].name) is now \(atlas.sheets[after].name); its links follow it")
    }
    let takenOver = Set(renamed.values)
    func successor(_ sheet: Int) -> Int? {
      let namesake = atlas.index(of: old.sheets[sheet].name).flatMap { takenOver.contains($0) ? nil : $0 }
      return (sheet == old.overview ? atlas.overview : renamed[sheet]) ?? namesake
    }
    for sheet in old.sheets {
      if let trouble = sheet.facts.unreadable {
        warnings.append("\(sheet.name): the last edition's links are unknown, because \(trouble.cause)")
      }
    }
    let pages = Dictionary(grouping: old.links.filter { !$0.link.isHidden && $0.link.action != .other }) {
      [$0.sheet, $0.page]
    }
    for (_, links) in pages.sorted(by: { $0.key.lexicographicallyPrecedes($1.key) }) {
      let before = old.sheets[links[0].sheet]
      let page = links[0].page
      guard let sheet = successor(links[0].sheet), page <= atlas.sheets[sheet].facts.pages.count else {
        warnings.append("\(before.name): it is gone or unreadable, and its \(links.count.counted("link")) with it")
        continue
      }
      let (from, to) = (before.facts.pages[page - 1], atlas.sheets[sheet].facts.pages[page - 1])
      let layout = Self.layoutChange(from: from, to: to)
      let drift =
        from.georeference != nil && to.georeference != nil
        ? 0
        : try Self.drift(
          last.content(of: before, page: page).labels, survey.content(of: atlas.sheets[sheet], page: page).labels,
          layout)
      for link in links {
        let subject = "\(atlas.sheets[sheet].name): the link to \(link.link.written ?? "a page or script")"
        let target = link.meant.flatMap(successor)
        let isKept =
          link.link.written.map {
            link.outcome == .elsewhere
              && ($0.has(":") || link.link.action == .uri
                || (survey.folder.listing.otherFiles + last.folder.listing.otherFiles).contains(
                  (before.file.folder / $0).collapsed ?? ""))
          } == true
        guard let oldRect = link.link.rect, target != nil || isKept else {
          warnings.append(
            "\(subject) was left out, because \(link.link.action == .javascript ? "scripts are not carried over" : link.link.rect == nil ? "it has no place" : "its target is not in this edition")"
          )
          continue
        }
        var rect = layout(oldRect)
        var warning =
          drift > Self.stillness && from.frame.contains(oldRect.center)
          ? "\(subject) stays where it was, but the map under it has moved about \(drift.whole) points; check it" : nil
        if let here = from.georeference, let there = to.georeference, from.shows(oldRect.center),
          case let moved = here.rect(oldRect, on: there),
          zip(moved.corners, rect.corners).contains(where: { $0.distance(to: $1) > Self.stillness })
        {
          guard to.frame.contains(moved.center) else {
            warnings.append("\(subject) was left out, because the map under it has moved off the sheet")
            continue
          }
          (rect, warning) = (
            moved, "\(subject) was moved \(moved.center.distance(to: rect.center).whole) points, with the map under it"
          )
        }
        let isThere = present[sheet]?.contains {
          $0.page == page && $0.rect.likeness(to: rect) > 0.5
            && (target == nil ? $0.written == link.link.written : $0.target == target)
        }
        guard isThere != true else { continue }
        if let warning { warnings.append(warning) }
        if let target {
          add(to: target, on: sheet, page: page, at: rect, .carried, targetPage: link.link.targetPage ?? 1)
        } else {
          add(
            LinkEdit(
              page: page, rect: rect, action: link.link.action, target: link.link.written ?? "",
              targetPage: link.link.targetPage ?? 1), on: sheet, target: nil, .carried)
        }
      }
    }
    try reportMarks(of: last, before: lastMaps, after: newMaps)
  }

  /// The plates whose drawings now go by other names, from their places in the old atlas to those in the new.
  private func renamedPlates(since old: Atlas, before: DrawingFinder, after: DrawingFinder) -> [Int: Int] {
    var renamed: [Int: Int] = [:]
    for plate in old.mapPages where plate.kind == .plate && plate.number == 1 {
      let place = before.place(on: plate, at: nil)
      guard let index = old.index(of: plate.sheet) else { continue }
      guard let found = after.find(place).first, found.sheet != plate.sheet, found.number == 1 else { continue }
      renamed[index] = atlas.index(of: found.sheet)
    }
    return renamed
  }

  /// Names the marks that had a place in the last edition and will have none in this.
  private mutating func reportMarks(of last: Survey, before: DrawingFinder, after: DrawingFinder) throws {
    guard !last.folder.isLoneFile else { return }
    let lost = try MarkLog(last).sheetBoundMarks().filter { mark in
      !before.find(mark.place).isEmpty && after.find(before.sketched(mark.place) ?? mark.place).isEmpty
    }
    for (sheet, marks) in Dictionary(grouping: lost, by: { $0.place.sheet ?? "" }).sorted(by: { $0.key < $1.key }) {
      let names = marks.map { "the \($0.kind) \($0.shortID)" }
      warnings.append(
        "\(sheet): its map is not in this edition, so \(names.listed()) will show as unplaced; move each with `bolt mark edit`"
      )
    }
  }

  /// Where the old page's artwork lies on the new one, which may be turned, cropped or laid out anew.
  static func layoutChange(from old: PageFacts, to new: PageFacts) -> Transform {
    let sameArtwork = old.toDisplay.inverse.then(new.toDisplay)
    return [sameArtwork, Transform()].first { $0(old.frame).likeness(to: new.frame) > 0.97 }
      ?? Transform(from: old.frame, to: new.frame)
  }

  /// How far the labels that both editions have, once each, have typically moved.
  private static func drift(_ old: [Label], _ new: [Label], _ layout: Transform) -> Double {
    func centers(_ labels: [Label]) -> [String: Point] {
      Dictionary(grouping: labels.filter { $0.zone == .map }, by: \.text).compactMapValues {
        $0.count == 1 ? $0[0].rect.center : nil
      }
    }
    let after = centers(new)
    return centers(old).compactMap { text, center in after[text]?.distance(to: layout(center)) }.median ?? 0
  }
}
