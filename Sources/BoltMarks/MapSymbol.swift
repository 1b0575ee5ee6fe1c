import BoltCore
import BoltModel
import BoltSystem

/// One marker of a symbol font, and everywhere the maps draw it.
package struct MapSymbol {
  package let name: String
  package let places: [OnPage<Rect>]

  package var id: String { String(SHA256.hex(of: name).prefix(6)) }

  /// The commonest first.
  package static func all(in atlas: Atlas, content: (Sheet, _ page: Int) throws -> PageContent) throws -> [MapSymbol] {
    let pages = Dictionary(grouping: atlas.mapPages, by: \.sheet)
    var found: [String: [OnPage<Rect>]] = [:]
    for index in atlas.readingOrder where index != atlas.overview || atlas.sheets.count == 1 {
      let sheet = atlas.sheets[index]
      for page in pages[sheet.name] ?? [] {
        for symbol in try content(sheet, page.number).symbols {
          found[symbol.name, default: []].append(OnPage(symbol.rect, on: page))
        }
      }
    }
    return found.map { MapSymbol(name: $0, places: $1) }.sorted {
      $0.places.count != $1.places.count ? $0.places.count > $1.places.count : $0.name < $1.name
    }
  }
}

/// The drawings of one symbol as marks. Where sheets overlap, and from one edition to the next, one thing is one mark.
struct SymbolMarks {
  private(set) var marks: [ImportedMark] = []
  /// How many of the known marks are drawn.
  let knownCount: Int

  /// In meters: a symbol this near a mark is that mark.
  private static let sameThing = 2.0
  /// In degrees: more than that, for a quick first look.
  private static let lookAround = 2e-4

  init(_ symbol: MapSymbol, kind: String, known: [LonLat], drawings: DrawingFinder) {
    func box(_ place: LonLat) -> Rect { Rect(around: place.asPoint, side: Self.lookAround) }
    var taken = known
    var grid = SpatialGrid(side: 5 * Self.lookAround, boxes: taken.map(box))
    var drawnKnown = Set<Int>()
    for drawn in symbol.places {
      let place = drawings.place(on: drawn.page, at: drawn.item.center)
      if let ground = place.ground {
        if let same = grid.items(near: box(ground)).first(where: { taken[$0].meters(to: ground) < Self.sameThing }) {
          if known.indices.contains(same) { drawnKnown.insert(same) }
          continue
        }
        grid.insert(taken.count, at: box(ground))
        taken.append(ground)
      }
      marks.append(Self.mark(of: kind, at: place, drawn: drawn))
    }
    marks = marks.distinct(by: \.id)
    knownCount = drawnKnown.count
  }

  private static func mark(of kind: String, at place: MarkPlace, drawn: OnPage<Rect>) -> ImportedMark {
    let center = drawn.item.center
    let spot = "\(drawn.page.sheet) \(drawn.page.number) \(center.x.whole) \(center.y.whole)"
    var change = MarkChange()
    change.kind = kind
    change.place = place
    let id = ImportedMark.id(kind: kind, key: "\(spot) \(place.ground?.lon.fixed(4) ?? "")")
    return ImportedMark(id: id, change: change, origin: drawn.page.sheet)
  }
}
