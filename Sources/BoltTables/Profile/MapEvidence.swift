import BoltBase
import BoltPlaces
import BoltSearch

/// What a binder's own sheets say, against which the readings of a table are tried.
package struct MapEvidence {
  /// The longitudes and latitudes that the sheets cover.
  package var area: Rect?
  var printsStreet: (StreetName) -> Bool = { _ in false }
  /// The keys of the house numbers that are printed by a place.
  var numbersNear: (LonLat) -> [String] = { _ in [] }

  package init(area: Rect? = nil) { self.area = area }

  package init(area: Rect?, gazetteer: Gazetteer) {
    self.area = area
    printsStreet = { !gazetteer.streets(KeyMatch($0.core), in: .maps).isEmpty }
    numbersNear = gazetteer.numbers(printedNear:)
  }

  func covers(_ place: LonLat) -> Bool { area?.contains(place.asPoint) ?? false }
}
