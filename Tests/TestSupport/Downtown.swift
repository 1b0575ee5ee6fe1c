import BoltBase
import BoltPlaces
import BoltSearch

/// One page of level streets that cross four avenues, with a few names that are easily mistaken.
package enum Downtown {
  static let avenues = ["1ST AVE": 20.0, "2ND AVE": 200, "3RD AVE": 400, "4TH AVE": 580]

  /// Each street's height, and its numbers by their places along it.
  package static let streets: [(name: String, y: Double, numbers: [String: Double])] = [
    ("CEDAR ST", 50, ["110": 100, "210": 250, "214": 300, "216": 350, "2": 40, "67": 60, "310": 500]),
    ("FOX RUN", 100, ["100": 60, "102": 120]), ("N MAIN ST", 150, ["100": 100]), ("S MAIN ST", 200, ["100": 500]),
    ("BROADWAY", 250, ["20": 100, "22": 150]), ("219TH ST", 300, ["89-41": 100, "89-43": 150, "41": 300]),
    ("Hauptstraße", 350, ["1": 100, "12": 250]), ("US 9", 400, ["102": 100]),
    ("HILL RD", 450, ["8": 100, "30-34": 150]),
    ("CROSS ISLAND PKWY", 500, ["5": 100]),
  ]

  static var lists: PlaceLists {
    var page = IndexedPage(Village.page("A1"))
    var stretches: [Village.Street] = []
    func add(_ name: String, through points: [Point], numbers: [String] = []) {
      var street = PageStreet()
      street.name = StreetName(name)
      street.rect = Rect(around: points[0], side: 10)
      street.lines = [points]
      street.numbers = numbers
      page.pageStreets.append(street)
      stretches += zip(points, points.dropFirst()).map { Village.Street(name, $0, $1) }
    }
    for (name, y, numbers) in streets {
      add(name, through: avenues.values.sorted().map { Point($0, y) }, numbers: numbers.keys.sorted())
      page.labels += numbers.map { Village.label($0, at: Point($1, y - 15), on: name) }
    }
    for (name, x) in avenues.sorted(by: { $0.value < $1.value }) { add(name, through: streets.map { Point(x, $0.y) }) }
    add("SHORE RD", through: [Point(20, 570), Point(580, 570)])
    page.landmarks = [Landmark("Hickman High School", at: Rect(90, 520, 150, 530))]
    var plate = Village.page("Plate1", column: 3)
    plate.kind = .plate
    var lists = PlaceLists(pages: [
      page, IndexedPage(plate, landmarks: [Landmark("Plate1", at: plate.frame, isSheet: true)]),
    ])
    lists.roads = Village.roads(stretches)
    return lists
  }

  /// Cedar St's houses are in Heron Lake, and Gaston has a 214 of its own beyond the maps.
  package static var listsWithTowns: PlaceLists {
    let street = StreetName("Cedar St")
    var lists = lists
    lists.hasAddressPoints = true
    lists.pointStreets = [street]
    lists.points = [("Heron Lake", 300.0), ("Gaston", 9000)].map { town, x in
      var point = AddressPoint(number: "214", street: street.text, place: Village.ground(x, 35))
      point.towns = [town]
      return KeyedPoint(point, street: street)
    }
    return lists
  }

  package static func searcher(_ lists: PlaceLists = lists) -> Searcher { Searcher(Gazetteer(MemoryTables(lists))) }
}
