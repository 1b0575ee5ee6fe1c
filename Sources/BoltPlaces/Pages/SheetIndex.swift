import BoltBase

/// The plain lookups behind a `SheetIndex`: SQLite serves them on the command line, and lists on the tablet.
package protocol PageTables: AnyObject {
  func allPages() -> [MapPage]
  /// In page order.
  func pages(ofSheet name: String) -> [MapPage]
  /// At least those whose footprint holds the place.
  func pages(around place: LonLat) -> [MapPage]
}

/// Tells which pages a binder has, and which of them show a place.
package final class SheetIndex {
  private let tables: any PageTables

  /// In points. Coordinates are rounded, so a place on a shared edge may fall a hair outside both frames.
  private static let edgeSlack = 2.0

  package init(_ tables: any PageTables) { self.tables = tables }

  package func allPages() -> [MapPage] { tables.allPages() }

  package func pages(ofSheet name: String) -> [MapPage] { tables.pages(ofSheet: name) }

  package func page(_ number: Int, ofSheet name: String) -> MapPage? {
    pages(ofSheet: name).first { $0.number == number }
  }

  /// Where each page shows a place; the page that owns it first, and the overview last.
  package func spots(showing place: LonLat) -> [OnPage<Point>] {
    let spots = tables.pages(around: place).compactMap { page -> OnPage<Point>? in
      guard let point = page.georeference?.point(of: place) else { return nil }
      let isOnEdge = abs(page.frame.depth(of: point)) < Self.edgeSlack
      return page.shows(point) || isOnEdge ? OnPage(point, on: page) : nil
    }
    return spots.sorted {
      ($0.page.ownership(of: $0.item), $0.page.sheet) < ($1.page.ownership(of: $1.item), $1.page.sheet)
    }
  }

  /// Where the cell or plate that owns a place shows it.
  package func ownSpot(of place: LonLat) -> OnPage<Point>? {
    spots(showing: place).first { $0.page.kind != .overview }
  }
}
