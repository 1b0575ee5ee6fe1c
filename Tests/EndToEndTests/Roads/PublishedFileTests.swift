import BoltBase
import BoltKit
import BoltPlaces
import BoltSearch
import BoltSystem
import Testing

/// Files whose one list holds more than Bolt is asked for.
struct PublishedFileTests {
  private let space: Workspace
  private let corner: LonLat

  init() throws {
    space = try Workspace(.small)
    corner = try #require(space.binder().search("110 Alder St").hits.first?.place)
  }

  private func place(_ east: Double, _ north: Double) -> LonLat {
    LonLat(lon: corner.lon + east * 1e-3, lat: corner.lat - north * 1e-3).rounded
  }

  @Test func oneOpenStreetMapFileGivesAddressesRoadsAndHydrants() throws {
    func tags(_ text: String) -> String {
      text.parts(",").compactMap { $0.cut(at: "=") }.map { "<tag k='\($0)' v='\($1)'/>" }.joined()
    }
    let points: [(Double, Double, String)] = [
      (0, 0, ""), (2, 0, ""), (2, 1, ""), (0, 1, ""),
      (1, 0.1, "addr:housenumber=7;9,addr:street=Quail Road,disused:shop=bakery,end_date=2001-01-01"),
      (0.5, 0.05, "emergency=fire_hydrant,ref=H1"), (0.7, 0.05, "disused:emergency=fire_hydrant,ref=H2"),
      (0.9, 0.05, "emergency=suction_point,ref=S1"),
    ]
    let nodes = zip(1..., points).map {
      "<node id='\($0)' lon='\(place($1.0, $1.1).lon)' lat='\(place($1.0, $1.1).lat)'>\(tags($1.2))</node>"
    }
    let lines = [
      ([1, 2], "highway=primary,junction=roundabout,name=Quail Road"),
      ([2, 3, 4], "highway=service,access=private,name=Mill Lane"),
      ([4, 1], "highway=residential,name=Heron Way"), ([2, 1], "waterway=stream"),
    ]
    let ways = zip(1..., lines).map {
      "<way id='\($0)'>\($1.0.map { "<nd ref='\($0)'/>" }.joined())\(tags($1.1))</way>"
    }
    try space.write("<?xml version='1.0'?>\n<osm version='0.6'>\((nodes + ways).joined())</osm>", "town.osm")

    let found = try space.bolt("search", "9 Quail Rd", "--addresses", "town.osm", "--json", "Maps")
    #expect(found["hits"]["certainty"].first == "confirmed")
    #expect(found.errors.has("is read as number: addr:housenumber; street: addr:street"))

    let (start, end) = (place(1.8, 0), place(0.2, 0))
    let route = try space.bolt(
      "route", "\(end.lat), \(end.lon)", "--from", "\(start.lat), \(start.lon)", "--centerlines", "town.osm", "Maps")
    #expect(route.output.has("onto Heron Way"))
    #expect(route.output.has("It uses a private road: Mill Lane."))

    try space.bolt("mark", "import", "town.osm", "--kind", "hydrant", "Maps")
    #expect(try space.bolt("nearest", "110 Alder St", "--json", "Maps")["marks"]["ref"] == ["H1"])
    #expect(try space.bolt("mark", "list", "--kind", "water-source", "--json", "Maps")["marks"]["ref"] == ["S1"])
  }

  @Test func aKMLFilesNamesAndFoldersCount() throws {
    func folder(_ name: String, _ content: String) -> String { "<Folder><name>\(name)</name>\(content)</Folder>" }
    func mark(_ name: String, _ east: Double, _ description: String = "") -> String {
      "<Placemark><name>\(name)</name><description><![CDATA[\(description)]]></description>"
        + "<Point><coordinates>\(place(east, 0).lon),\(place(east, 0).lat)</coordinates></Point></Placemark>"
    }
    let broken = "<table><tr><td>Broken</td><td>Yes</td></tr></table>"
    let folders =
      folder("North", mark("FH-1", 0) + mark("FH-2", 1, broken))
      + folder("Out of service", folder("Zone 1", mark("FH-3", 2)))
    try space.write("<kml xmlns='http://www.opengis.net/kml/2.2'><Document>\(folders)</Document></kml>", "water.kml")
    #expect(
      try space.bolt("mark", "import", "water.kml", "--kind", "hydrant", "--json", "Maps").json["added_count"].double
        == 3)
    #expect(try space.bolt("nearest", "110 Alder St", "--json", "Maps")["marks"]["ref"] == ["FH-1"])
  }
}
