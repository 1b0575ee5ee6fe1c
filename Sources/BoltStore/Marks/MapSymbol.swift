import BoltBase
import BoltPlaces
import BoltSystem

/// One marker of a symbol font, and everywhere the maps draw it.
package struct MapSymbol {
  package let name: String
  package let places: [OnPage<Rect>]

  package var id: String { String(SHA256.hex(of: name).prefix(6)) }

  /// The commonest first.
  package static func all(in edition: Edition) throws
    -> [MapSymbol]
  {
    let series = edition.series
    let pages = Dictionary(grouping: series.mapPages, by: \.sheet)
    var found: [String: [OnPage<Rect>]] = [:]
    for index in series.readingOrder where series.kind(of: index).isDetailedMap || series.sheets.count == 1 {
      let sheet = series.sheets[index]
      for page in pages[sheet.name] ?? [] {
        for symbol in try edition.drawnContent(of: sheet, page: page.number).symbols {
          found[symbol.name, default: []].append(OnPage(symbol.rect, on: page))
        }
      }
    }
    return found.map { MapSymbol(name: $0, places: $1) }.sorted {
      $0.places.count != $1.places.count ? $0.places.count > $1.places.count : $0.name < $1.name
    }
  }
}
