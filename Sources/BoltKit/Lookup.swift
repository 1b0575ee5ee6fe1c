import BoltRouting
import BoltSearch
import BoltStore

/// An edition and its marks, ready for any number of searches and routes.
package struct Lookup {
  package let edition: Edition
  package let marks: MarkReader

  init(_ edition: Edition, marks log: MarkLog) {
    self.edition = edition
    marks = MarkReader(log, on: edition)
  }

  /// From the maps, and then from the marks.
  package func search(_ query: String, options: SearchOptions = SearchOptions()) throws -> SearchResult {
    try search(all: [query], options: options)[0]
  }

  /// On one state of the index, which is quicker than asking for each.
  package func search(all queries: some Sequence<String>, options: SearchOptions) throws -> [SearchResult] {
    try withSearcher(options) { searcher in
      try queries.map { try marks.adding(to: searcher.search($0), marksNamed: $0, options: options) }
    }
  }

  /// Without the marks that a query names.
  package func searchMaps(_ query: String, options: SearchOptions = SearchOptions()) throws -> SearchResult {
    try withSearcher(options) { $0.search(query) }
  }

  func searchMaps(all queries: [String]) throws -> [SearchResult] {
    try withSearcher(SearchOptions()) { queries.map($0.search) }
  }

  private func withSearcher<Result>(_ options: SearchOptions, _ body: (Searcher) throws -> Result) throws -> Result {
    let corrections = try marks.log.addressMarks()
    return try edition.withGazetteer { gazetteer in
      gazetteer.correct(by: corrections)
      return try body(Searcher(gazetteer, options: options, gaps: edition.gaps))
    }
  }

  /// The one place that a query means, or why there is not just one.
  package func locate(_ query: String) throws -> Result<Hit, BoltError> { try search(query).onePlace(query: query) }

  package func trip(from start: String?, to end: String) throws -> Trip {
    try Trip(from: routeStart(start), to: Searcher.routeEnd(end, found: search(end)))
  }

  func routeStart(_ query: String?) throws -> Result<Hit, BoltError>? {
    if let query { return Searcher.routeEnd(query, found: try search(query)) }
    return try edition.settings.roads.station.map { station in
      Searcher.routeEnd(station, found: try search(station)).mapError {
        BoltError(Settings.fileName, "its station is not one place", $0.description)
      }
    }
  }

  package func routes(_ trips: [Trip], obeyingOneWays: Bool = true, byTime: Bool = true, inFeet: Bool?) throws
    -> [Result<Route, BoltError>]
  {
    try marks.withRouter(inFeet: inFeet) { found in
      trips.map { trip in
        Result { () throws(BoltError) in
          var router = try found.get()
          (router.obeysOneWays, router.goesByTime) = (obeyingOneWays, byTime)
          return try router.route(from: trip.from?.get(), to: trip.to.get()).get()
        }
      }
    }
  }
}

/// The two ends of a route as they were found, or why one was not.
package struct Trip {
  /// Nil leaves the choice to the `station` marks.
  package let from: Result<Hit, BoltError>?
  package let to: Result<Hit, BoltError>
}
