import Testing

@testable import BoltBase
@testable import BoltSamples
@testable import BoltSystem

/// More marks than one batch holds.
struct ManyMarksTests {
  @Test func noneIsLostOrMovedOnTheWayInOrOut() throws {
    let space = try Workspace(.small)
    let corner = try space.bolt("list", "--json", "Maps")["sheets"][0]["corners"].items[0].items.compactMap(\.double)
    let numbers = (0..<5200).map { "H-\(10_000 + $0)" }
    func table(outOfService: Int) -> String {
      "id,status,lon,lat\n"
        + numbers.enumerated().map { index, number in
          let (lon, lat) = (corner[0] + Double(index % 80) * 1.01e-4, corner[1] - Double(index / 80) * 1.01e-4)
          return "\(number),\(index == outOfService ? "out of service" : "in service"),\(lon),\(lat)\n"
        }.joined()
    }
    try space.write(table(outOfService: -1), "hydrants.csv")
    #expect(
      try space.bolt("mark", "import", "hydrants.csv", "--kind", "hydrant", "--json", "Maps").json["added_count"].int
        == 5200)
    let listed = try space.bolt("mark", "list", "--json", "Maps")
    #expect(listed["marks"].map { $0["ref"].plainText } == numbers)
    for file in ["out.geojson", "out.csv"] { try space.bolt("mark", "export", "--out", file, "Maps") }
    #expect(
      try JSON(parsing: space.read("out.geojson"))["features"].items.map { $0["properties"]["ref"].plainText }
        == numbers)
    #expect(try space.text("out.csv").lines.dropFirst().dropLast().map { $0.parts(",")[1] } == numbers)

    space.remove("cache")
    let isSameFromTheLog = try space.bolt("mark", "list", "--json", "Maps").output == listed.output
    #expect(isSameFromTheLog)
    try space.write(table(outOfService: 4000), "hydrants.csv")
    let again = try space.bolt("mark", "import", "hydrants.csv", "--kind", "hydrant", "--json", "Maps").json
    #expect([again["added_count"].int, again["updated_count"].int] == [0, 1])
    #expect(
      try space.bolt("mark", "list", "--status", "out of service", "--json", "Maps")["marks"].map {
        $0["ref"].plainText
      } == ["H-14000"])
  }
}
