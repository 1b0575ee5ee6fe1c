import BoltBase
import BoltPlaces
import BoltSearch

/// Pages that lie side by side on the equator, where a point is about a meter.
package enum Village {
  static let degreesPerPoint = 9e-6
  static let side = 600.0

  package static func ground(_ x: Double, _ y: Double) -> LonLat {
    LonLat(lon: 1 + x * degreesPerPoint, lat: -y * degreesPerPoint)
  }

  package static func page(_ name: String, column: Int = 0) -> MapPage {
    var page = MapPage()
    page.sheet = name
    page.kind = .cell
    page.lettering = .text
    page.bounds = Rect(0, 0, side, side)
    page.frame = page.bounds
    let corners = page.bounds.corners
    page.georeference = Georeference(
      points: corners, places: corners.map { ground($0.x + Double(column) * side, $0.y) }, isGeographic: true)
    return page
  }

  /// It is surely on its street.
  static func label(_ number: String, at point: Point, on street: String) -> NumberLabel {
    var label = NumberLabel()
    label.key = HouseNumber.key(of: number)
    label.text = number
    label.rect = Rect(around: point, side: 8)
    label.candidates = [NumberLabel.Candidate(street: StreetName(street).key, cost: 0)]
    label.street = street
    return label
  }

  /// Level streets down one page, each with a row of numbers that are surely its own.
  package static func lists(_ streets: KeyValuePairs<String, [String]>) -> PlaceLists {
    var indexed = IndexedPage(page("A1"))
    for (row, (name, numbers)) in streets.enumerated() {
      let y = 50 + 100 * Double(row)
      var pageStreet = PageStreet()
      pageStreet.name = StreetName(name)
      pageStreet.rect = Rect(around: Point(side / 2, y), side: 10)
      pageStreet.lines = [[Point(0, y), Point(side, y)]]
      pageStreet.numbers = numbers
      indexed.pageStreets.append(pageStreet)
      for (column, number) in numbers.enumerated() {
        indexed.labels.append(label(number, at: Point(50 + 100 * Double(column), y - 20), on: name))
      }
    }
    return PlaceLists(pages: [indexed])
  }
}
