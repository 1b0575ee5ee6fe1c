import BoltBase
import BoltPlaces
import BoltReports
import BoltRouting
import BoltSearch
import BoltStore

/// The two ends of a route as they were found, or why one was not.
package struct Trip {
  /// Nil leaves the choice to the `station` marks.
  package let from: Result<Hit, BoltError>?
  package let to: Result<Hit, BoltError>
}

/// The wiring of routes.
extension Binder {
  package func trip(from start: String?, to end: String, find: Finder) throws -> Trip {
    try Trip(from: routeStart(start, find: find), to: Searcher.routeEnd(end, found: find(end)))
  }

  func routeStart(_ query: String?, find: Finder) throws -> Result<Hit, BoltError>? {
    if let query { return Searcher.routeEnd(query, found: try find(query)) }
    return try settings.roads.station.map { station in
      Searcher.routeEnd(station, found: try find(station)).mapError {
        BoltError(Settings.fileName, "its station is not one place", $0.description)
      }
    }
  }

  package func routes(_ trips: [Trip], obeyingOneWays: Bool = true, inFeet: Bool?) throws -> [Result<Route, BoltError>]
  {
    try marks.withRouter(inFeet: inFeet) { found in
      trips.map { trip in
        Result { () throws(BoltError) in
          var router = try found.get()
          router.obeysOneWays = obeyingOneWays
          return try router.route(from: trip.from?.get(), to: trip.to.get()).get()
        }
      }
    }
  }

  package func mosaic() throws -> Mosaic {
    try index.withNetwork { Mosaic(plane: $0.plane, pages: $1.sheets.allPages(), cropper: cropper) }
  }
}
