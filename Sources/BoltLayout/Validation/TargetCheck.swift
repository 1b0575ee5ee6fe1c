import BoltBase
import BoltPlaces

/// Works out what a link ought to open from where it is drawn: by the grid of the overview's boxes, else by
/// where the sheets lie, else by the sheet name printed under it.
struct TargetCheck {
  struct Verdict {
    /// What the link lies over, in words.
    var place: String
    var rightSheet: Int?
  }

  private let binder: LinkedSheets
  private let gridFit: BoxGrid?
  /// Sheets whose own georeferencing is in question.
  private let suspect: Set<Int>
  private var series: MapSeries { binder.series }

  /// A plate's link may sit on a note beside the area it shows, by this share of that area's shorter side.
  private static let roomBesidePlate = 0.25

  init(_ binder: LinkedSheets, suspect: Set<Int>) {
    self.binder = binder
    gridFit = BoxGrid(binder)
    self.suspect = suspect
  }

  /// Nil if the link is right, or nothing tells.
  func verdict(on link: ResolvedLink) -> Verdict? {
    guard link.link.action != .goto, link.outcome != .elsewhere else { return nil }
    guard binder.isUsable(link), let rect = link.link.rect else { return nil }
    let isBox = binder.isOverviewBox(link)
    guard let target = link.meant else {
      if isBox, let verdict = byLattice(rect, target: nil) { return verdict }
      return byCaption(link)
    }
    // A row of buttons over the map is no claim about the ground, if each says truly what it opens.
    guard target != series.overview, sheet(namedUnder: link) != target else { return nil }
    let isToPlate = series.kind(of: target) == .plate
    if isBox, !isToPlate, let verdict = byLattice(rect, target: target) { return verdict }

    let page = binder.info(of: link)
    let standsForGround = isBox || (isToPlate && page.shows(rect.center))
    guard standsForGround, suspect.isDisjoint(with: [target, link.sheet]) else { return byCaption(link) }
    guard let footprint = series.footprint(of: target, on: link.sheet, page: link.page) else { return byCaption(link) }
    let isOverTarget = isToPlate ? rect.touches(Self.withRoomBeside(footprint)) : footprint.contains(rect.center)
    guard !isOverTarget else { return nil }
    return byGround(rect.center, of: link, seeking: isToPlate ? .plate : .cell)
  }

  private static func withRoomBeside(_ plate: Rect) -> Rect {
    plate.grown(by: roomBesidePlate * min(plate.width, plate.height))
  }

  private func sheet(namedUnder link: ResolvedLink) -> Int? {
    guard let caption = link.link.caption else { return nil }
    return series.index(of: caption) ?? series.index(of: caption.substituting(" ", ""))
  }

  private func byLattice(_ rect: Rect, target: Int?) -> Verdict? {
    let targetPlace = target.flatMap { series.grid.places[$0] }
    guard let place = gridFit?.place(of: rect), place != targetPlace else { return nil }
    if let sheet = series.grid.sheetAt[place] { return Verdict(place: series.sheets[sheet].name, rightSheet: sheet) }
    return series.grid.naming?.name(of: place).map { Verdict(place: $0) }
  }

  private func byGround(_ point: Point, of link: ResolvedLink, seeking kind: SheetKind) -> Verdict {
    let candidates = binder.counted.filter {
      series.kind(of: $0) == kind && $0 != link.sheet && !suspect.contains($0)
    }
    let showing = series.sheets(showing: point, of: link.sheet, page: link.page, among: candidates)
    // Cells overlap only at their edges. Of several plates, any may be meant.
    guard kind == .cell || showing.count == 1, let right = showing.least(by: { -$0.depth })?.sheet else {
      return Verdict(place: "other ground")
    }
    return Verdict(place: series.sheets[right].name, rightSheet: right)
  }

  private func byCaption(_ link: ResolvedLink) -> Verdict? {
    guard let caption = link.link.caption, let named = sheet(namedUnder: link) else { return nil }
    guard named != link.meant, named != link.sheet else { return nil }
    let mayBeHouseNumber = caption.isDigits && link.sheet != series.overview
    guard !mayBeHouseNumber else { return nil }
    // A plate's box may hold its cell's name.
    if let meant = link.meant, series.kind(of: meant) != series.kind(of: named) { return nil }
    return Verdict(place: caption, rightSheet: named)
  }
}

/// The rows and columns in which the overview's boxes lie.
private struct BoxGrid {
  private let gridFit: GridFit
  private let usualSize: Point

  /// As a share of a cell: a box farther than this from every cell's middle is over none.
  private static let greatestOffset = 0.4
  /// A box of less than half or more than twice the usual size is no cell's.
  private static let sizesOfCell = 0.5...2

  /// Nil unless at least half the boxes agree on one.
  init?(_ binder: LinkedSheets) {
    let grid = binder.series.grid
    let boxes = binder.links.filter(binder.isOverviewBox).compactMap {
      link -> (rect: Rect, place: GridPlace)? in
      guard let rect = link.link.rect, let cell = link.meant, let place = grid.places[cell] else { return nil }
      return (rect, place)
    }
    guard grid.naming != nil else { return nil }
    guard let width = boxes.map(\.rect.width).median, let height = boxes.map(\.rect.height).median else { return nil }
    usualSize = Point(width, height)
    gridFit = GridFit(boxes.map { GridFit.Member(place: $0.place, center: $0.rect.center) }, size: usualSize)
    guard gridFit.support * 2 >= boxes.count else { return nil }
  }

  /// Nil for a box that does not look like a cell's.
  func place(of box: Rect) -> GridPlace? {
    guard let (place, offset) = gridFit.place(at: box.center), offset < Self.greatestOffset else { return nil }
    let sizes = [box.width / usualSize.x, box.height / usualSize.y]
    return sizes.allSatisfy(Self.sizesOfCell.contains) ? place : nil
  }
}
