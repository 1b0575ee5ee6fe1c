import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltSystem

/// One marker, and everywhere the maps draw it.
package struct MapSymbol {
  package let name: String
  package let places: [OnPage<Rect>]

  package var id: String { String(SHA256.hex(of: name).prefix(6)) }

  /// A shape or a picture that is drawn less often is no marker.
  private static let fewestDrawings = 3
  private static let mostSizes = 5
  /// The share by which drawings of one marker may differ in size.
  private static let sizeSlack = 0.01
  /// In points.
  private static let gridSide = 40.0

  /// Those of fonts and then the others, the commonest first.
  package static func all(in loader: EditionLoader) throws -> [MapSymbol] {
    try [ofFonts(in: loader), ofShapes(in: loader)].flatMap { symbols in
      symbols.sorted { (-$0.places.count, $0.name) < (-$1.places.count, $1.name) }
    }
  }

  /// Those of fonts are in the index, and so are looked through first.
  package static func named(_ id: String, in loader: EditionLoader) throws -> MapSymbol? {
    try ofFonts(in: loader).first { $0.id == id } ?? ofShapes(in: loader).first { $0.id == id }
  }

  private static func maps(of series: MapSeries) -> [(sheet: Sheet, page: MapPage)] {
    let pages = Dictionary(grouping: series.mapPages, by: \.sheet)
    let maps = series.readingOrder.filter(series.isSearched)
    return maps.map { series.sheets[$0] }.flatMap { sheet in pages[sheet.name, default: []].map { (sheet, $0) } }
  }

  private static func ofFonts(in loader: EditionLoader) throws -> [MapSymbol] {
    let edition = try loader.load(.sheets)
    var found: [String: [OnPage<Rect>]] = [:]
    for (sheet, page) in maps(of: edition.series) {
      for symbol in try edition.drawnContent(of: sheet, page: page.number).symbols {
        found[symbol.name, default: []].append(OnPage(symbol.rect, on: page))
      }
    }
    return found.map { MapSymbol(name: $0, places: $1) }
  }

  private struct Drawing {
    /// A position among the maps.
    let map: Int
    let rect: Rect
    let isInLabel: Bool
  }

  private static func ofShapes(in loader: EditionLoader) throws -> [MapSymbol] {
    let edition = try loader.load(.sheets)
    let maps = maps(of: edition.series)
    let jobs = maps.map { MarkerJob(file: SourceFile(loader.folder.path(of: $0.sheet)), page: $0.page.number) }
    var found: [String: [Drawing]] = [:]
    var done = 0
    try loader.workers.run(jobs) { map, result in
      done += 1
      loader.reporter.onProgress(Progress("Finding symbols", done: done, total: jobs.count))
      let (sheet, page) = maps[map]
      if case .failure(let trouble) = result { loader.reporter.onWarning("\(trouble.about(sheet.file))") }
      let labels = try edition.drawnContent(of: sheet, page: page.number).labels.map(\.rect)
      let grid = SpatialGrid(side: gridSide, boxes: labels)
      for symbol in (try? result.get()) ?? [] where page.shows(symbol.rect.center) {
        // A marker may hold a letter or a number, but it is then as large as that.
        let isInLabel = grid.items(near: symbol.rect.center, within: 0).map { labels[$0] }.contains {
          $0.contains(symbol.rect.center) && $0.diagonal > 1.1 * symbol.rect.width
        }
        found[symbol.name, default: []].append(Drawing(map: map, rect: symbol.rect, isInLabel: isInLabel))
      }
    }
    return found.flatMap { name, drawings in
      markers(among: drawings).map { own in
        let inOrder = own.sorted { ($0.map, $0.rect.y0, $0.rect.x0) < ($1.map, $1.rect.y0, $1.rect.x0) }
        return MapSymbol(
          name: "\(name), \(own[own.count / 2].rect.width.rounded(places: 1).plain) pt",
          places: inOrder.map { OnPage($0.rect, on: maps[$0.map].page) })
      }
    }
  }

  /// Of drawings that have the same layers. Buildings come in every size, and halos and outlined letters lie in labels.
  private static func markers(among drawings: [Drawing]) -> [[Drawing]] {
    let sizes = bySize(drawings)
    return sizes.filter { own in
      own.count >= fewestDrawings && own.count(where: \.isInLabel) * 4 < own.count * 3
        && (sizes.count <= mostSizes || own.count * mostSizes > drawings.count)
    }
  }

  /// Each group rises in size.
  private static func bySize(_ drawings: [Drawing]) -> [[Drawing]] {
    var groups: [[Drawing]] = []
    for drawing in drawings.sorted(by: { $0.rect.width < $1.rect.width }) {
      if let smallest = groups.last?.first, drawing.rect.width < smallest.rect.width * (1 + sizeSlack) + 0.1 {
        groups[groups.count - 1].append(drawing)
      } else {
        groups.append([drawing])
      }
    }
    return groups
  }
}
