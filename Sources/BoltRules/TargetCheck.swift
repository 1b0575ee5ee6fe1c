import BoltCore
import BoltModel

/// Works out what a link ought to open from where it is drawn: by georeferencing, else by the lattice of the
/// overview's boxes, else by the sheet name printed under it.
struct TargetCheck {
  struct Verdict {
    /// What the link lies over, in words.
    var place: String
    var rightSheet: Int?
  }

  private let inspection: Inspection
  private var atlas: Atlas { inspection.atlas }
  private var lattice: Lattice?, boxSize = Point()
  /// Sheets whose own georeferencing is in question.
  private let suspect: Set<Int>

  init(_ inspection: Inspection) {
    self.inspection = inspection
    suspect = Set(inspection.misplaced.keys).union(inspection.duplicates.flatMap { [$0.original, $0.copy] })
    let boxes = inspection.links.filter(isOverviewBox).compactMap { link in
      link.link.rect.flatMap { rect in link.meant.flatMap { atlas.grid.places[$0] }.map { (rect: rect, place: $0) } }
    }
    guard atlas.grid.scheme != nil, let width = boxes.map(\.rect.width).median,
      let height = boxes.map(\.rect.height).median
    else { return }
    boxSize = Point(width, height)
    let lattice = Lattice(boxes.map { Lattice.Member(place: $0.place, center: $0.rect.center) }, size: boxSize)
    if lattice.support * 2 >= boxes.count { self.lattice = lattice }
  }

  /// Nil if the link is right, or nothing tells.
  func verdict(on link: ResolvedLink) -> Verdict? {
    guard inspection.isUsable(link), let rect = link.link.rect, link.link.action != .goto, link.outcome != .elsewhere
    else { return nil }
    guard let target = link.meant else {
      return isOverviewBox(link) ? byLattice(rect, target: nil) ?? byCaption(link) : byCaption(link)
    }
    guard target != atlas.overview else { return nil }
    let page = inspection.facts(of: link)
    let isBox = isOverviewBox(link)
    let isToPlate = atlas.kind(of: target) == .plate
    if isBox || (isToPlate && page.shows(rect.center)), !suspect.contains(target), !suspect.contains(link.sheet),
      let own = page.georeference, let other = atlas.sheets[target].firstPage,
      let footprint = other.georeference?.rect(other.frame, on: own)
    {
      // A plate's link may sit on a note beside the area it shows.
      let isNear =
        isToPlate
        ? rect.touches(footprint.grown(by: 0.25 * min(footprint.width, footprint.height)))
        : footprint.contains(rect.center)
      let isOwn = isNear && (isToPlate || byLattice(rect, target: target) == nil)
      // A row of buttons over the map is no claim about the ground, if each says truly what it opens.
      if isOwn || isCaptioned(link, as: target) { return nil }
      return (isBox && !isToPlate ? byLattice(rect, target: target) : nil)
        ?? byGround(own.place(of: rect.center), rect: rect, link: link, kind: isBox && !isToPlate ? .cell : .plate)
    }
    guard !isCaptioned(link, as: target) else { return nil }
    return (isBox && !isToPlate ? byLattice(rect, target: target) : nil) ?? byCaption(link)
  }

  private func isOverviewBox(_ link: ResolvedLink) -> Bool {
    link.sheet == atlas.overview && link.page == 1 && inspection.isUsable(link)
      && link.link.rect.map { inspection.facts(of: link).shows($0.center) } == true
  }

  private func isCaptioned(_ link: ResolvedLink, as target: Int) -> Bool {
    link.link.caption.flatMap(sheet(captioned:)) == target
  }

  private func sheet(captioned caption: String) -> Int? {
    atlas.index(of: caption) ?? atlas.index(of: caption.substituting(" ", ""))
  }

  private func byLattice(_ rect: Rect, target: Int?) -> Verdict? {
    guard let (place, offset) = lattice?.place(at: rect.center), offset < 0.4,
      place != target.flatMap({ atlas.grid.places[$0] }),
      (0.5...2).contains(rect.width / boxSize.x), (0.5...2).contains(rect.height / boxSize.y)
    else { return nil }
    let sheet = atlas.grid.sheetAt[place]
    return (sheet.map { atlas.sheets[$0].name } ?? atlas.grid.scheme?.name(of: place)).map {
      Verdict(place: $0, rightSheet: sheet)
    }
  }

  private func byGround(_ place: LonLat, rect: Rect, link: ResolvedLink, kind: SheetKind) -> Verdict {
    let showing = inspection.counted.compactMap { sheet -> (sheet: Int, depth: Double)? in
      guard atlas.kind(of: sheet) == kind, sheet != link.sheet, !suspect.contains(sheet),
        let page = atlas.sheets[sheet].firstPage, let point = page.georeference?.point(of: place),
        page.frame.contains(point)
      else { return nil }
      return (sheet, page.frame.depth(of: point))
    }
    let right = kind == .cell || showing.count == 1 ? showing.least { -$0.depth }?.sheet : nil
    return Verdict(place: right.map { atlas.sheets[$0].name } ?? "other ground", rightSheet: right)
  }

  private func byCaption(_ link: ResolvedLink) -> Verdict? {
    // A caption of digits may be a house number; and a plate's box may hold its cell's name.
    guard let caption = link.link.caption, let named = sheet(captioned: caption), named != link.meant,
      named != link.sheet,
      link.sheet == atlas.overview || !caption.isDigits,
      link.meant.map({ atlas.kind(of: $0) == atlas.kind(of: named) }) != false
    else { return nil }
    return Verdict(place: caption, rightSheet: named)
  }
}
