import BoltBase

package enum SheetKind: String, Sendable, PackableCase {
  case overview, cell, plate
  /// Front matter, a printed index or a manual.
  case document

  /// Whether houses and streets are looked for on it.
  package var isDetailedMap: Bool { self == .cell || self == .plate }
}

/// How a map's labels are drawn.
package enum Lettering: String, Sendable, PackableCase {
  case nothing, text, outlines, pixels
  /// Text in a font that does not say which letters its glyphs are.
  case undecodable

  package var isSearchable: Bool { self == .nothing || self == .text }
}

/// A page whose map lies in a frame, perhaps with other maps set into it.
package protocol FramedMap {
  var frame: Rect { get }
  var insets: [Rect] { get }
}

extension FramedMap {
  /// Whether a point lies on the page's own map.
  package func shows(_ point: Point) -> Bool { frame.contains(point) && !insets.contains { $0.contains(point) } }
}

/// What searches and marks need to know of a page.
package struct MapPage: Sendable, Equatable, Packable, FramedMap {
  /// A detail plate, and the box of the link that opens it.
  package struct Plate: Sendable, Equatable, Packable {
    package var name = ""
    package var rect = Rect()

    package init() {}

    package init(name: String, rect: Rect) {
      self.name = name
      self.rect = rect
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &rect) }
  }

  package var sheet = ""
  /// Counts from 1.
  package var number = 1
  package var kind = SheetKind.plate
  /// Whether a link on another sheet opens its sheet.
  package var isLinked = false
  package var bounds = Rect()
  package var frame = Rect()
  package var insets: [Rect] = []
  package var georeference: Georeference?
  /// Lays the page in the plane that the binder's sheets share.
  package var placement: Transform?
  /// Of that plane, if a scale was given.
  package var metersPerUnit: Double?
  /// `bolt place` found where it lies, and may find otherwise later.
  package var isFitted = false
  /// Of a detail in a series of them: the part for which it is better than any cell.
  package var core: Rect?
  package var plates: [Plate] = []
  package var lettering = Lettering.nothing
  package var isDamaged = false
  package var drawing = DrawingIdentity()

  /// For a distance that cannot be known.
  package static let scaleRemedy =
    "Run `bolt place --scale SHEET=1:2400` with one sheet's scale. For a grid that an overview or the roads bear out, scale = 1:2400 under [binder] in bolt.ini will do."

  package init() {}

  package var metersPerPoint: Double? {
    georeference?.metersPerPoint ?? metersPerUnit.flatMap { unit in placement.map { $0.scale * unit } }
  }

  package func isSame(as other: MapPage) -> Bool { sheet == other.sheet && number == other.number }

  /// Cells, then plates, then the overview, then documents, each in natural order.
  package func precedes(_ other: MapPage) -> Bool {
    if kind != other.kind { return rankOfKind < other.rankOfKind }
    return sheet == other.sheet ? number < other.number : sheet.precedesNaturally(other.sheet)
  }

  /// Lower for the sheet that owns a point: the detail of a series, then a cell, then a plate, and well inside the
  /// frame before an overlap.
  package func ownership(of point: Point) -> Double {
    (owns(point) ? -2 : rankOfKind) - frame.depth(of: point) / max(1, frame.width, frame.height)
  }

  /// Whether it is the detail to use for a point.
  func owns(_ point: Point) -> Bool { core?.contains(point) == true }

  private var rankOfKind: Double {
    switch kind {
    case .cell: 0
    case .plate: 2
    case .overview: 4
    case .document: 6
    }
  }

  /// A box of longitudes and latitudes that holds all of its map, with a little to spare.
  package var footprint: Rect? {
    guard let box = georeference?.bounds(of: frame.grown(by: 0.02 * frame.width)), box.area.isFinite else { return nil }
    return box
  }

  /// Where on the ground a point of its own map lies.
  package func place(of point: Point) -> LonLat? { shows(point) ? georeference?.place(of: point) : nil }

  /// Where another page's point lies on this one, if anything tells.
  package func point(of spot: OnPage<Point>) -> Point? {
    if isSame(as: spot.page) { return spot.item }
    if let georeference, let place = spot.page.georeference?.place(of: spot.item) {
      return georeference.point(of: place)
    }
    return spot.page.placement.flatMap { placement?.inverse($0(spot.item)) }
  }

  package func hit(_ text: String, at rect: Rect, house: Point? = nil, _ certainty: Certainty) -> Hit {
    var hit = Hit()
    hit.sheet = sheet
    hit.page = number
    hit.rect = rect
    hit.house = house
    hit.text = text
    hit.certainty = certainty
    hit.place = georeference?.place(of: hit.site)
    hit.spot = placement?(hit.site)
    hit.metersPerUnit = metersPerUnit
    hit.region = frame.region(of: rect.center)
    hit.plate = plates.first { $0.rect.contains(rect.center) }?.name
    return hit
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&sheet, &number, &kind, &isLinked)
    wire.pass(&bounds, &frame, &insets, &georeference, &placement, &plates)
    wire.pass(&lettering, &isDamaged, &drawing, &metersPerUnit, &isFitted, &core)
  }
}

/// Something that a page shows, with that page. It is a class because a page is large to copy.
package final class OnPage<Item> {
  package let page: MapPage
  package let item: Item

  package init(_ item: Item, on page: MapPage) {
    self.item = item
    self.page = page
  }

  /// The details that own their items first, the innermost of them leading, and then the pages in their order.
  package func precedes(_ other: OnPage, at center: (Item) -> Point) -> Bool {
    let (here, there) = (center(item), center(other.item))
    if page.owns(here) || other.page.owns(there) { return page.ownership(of: here) < other.page.ownership(of: there) }
    return page.isSame(as: other.page) ? here.y < there.y : page.precedes(other.page)
  }
}
