import BoltBase

/// The town's data, as a GIS would export it.
extension SampleBook {
  package var tables: [String: String] {
    [
      "addresses.csv": addressTable, "hydrants.csv": hydrantTable, "centerlines.csv": streetTable,
      "basemap.csv": baseMapTable,
    ]
  }

  private var streetTable: String {
    let rows = town.roads(near: area).flatMap { road in
      let kind = road.name == "Cedar Street" ? "secondary" : road.name == "4th Avenue" ? "primary" : "residential"
      let lines = town.lines(of: road, near: area).flatMap { $0.clipped(to: area) }
      return lines.map {
        "\(road.name),\(kind),\(road.name == "Elm Street" ? "yes" : "no"),\"LINESTRING (\(Self.spelled($0)))\"\n"
      }
    }
    return "name,highway,oneway,WKT\n" + rows.joined()
  }

  private var baseMapTable: String {
    let ovals = [("water,Heron Lake", town.lake), ("park,Founders Park", town.park)].compactMap { cells, box in
      box.map { (cells, Town.oval($0)) }
    }
    let rows = (ovals + houses.map { ("building,", $0.outline) }).map {
      "\($0),\"POLYGON ((\(Self.spelled($1 + [$1[0]]))))\"\n"
    }
    return "kind,name,WKT\n" + rows.joined()
  }

  private static func spelled(_ line: [Point]) -> String {
    line.map(Town.place).map { "\($0.lon.fixed(6)) \($0.lat.fixed(6))" }.joined(separator: ",")
  }

  package var addressTable: String {
    Self.table("LON,LAT,NUMBER,STREET", houses.map { ($0.center, "\($0.number),\($0.street)") })
  }

  package var hydrantTable: String {
    let rows = hydrants.map { hydrant in
      let status = hydrant.isInService ? "in service" : "out of service"
      return (hydrant.center, "\(hydrant.id),\(hydrant.flow),\(status)")
    }
    return Self.table("Longitude,Latitude,ID,Flow,Status", rows)
  }

  /// CSV, with each row's longitude and latitude before its other cells.
  private static func table(_ header: String, _ rows: [(point: Point, cells: String)]) -> String {
    let lines = rows.map { row in
      let place = Town.place(of: row.point)
      return "\(place.lon.fixed(7)),\(place.lat.fixed(7)),\(row.cells)\n"
    }
    return header + "\n" + lines.joined()
  }
}
