import BoltBase

/// An OpenStreetMap file of a made-up place in Bavaria. Points are meters east and north.
struct ExtractDraft {
  private var nodes: [Point: Int] = [:]
  private var tags: [Int: String] = [:]
  private var ways: [String] = []

  static func place(of point: Point) -> LonLat { LonLat(lon: 11 + point.x / 74_600, lat: 48 + point.y / 111_200) }

  private static func spelled(_ tags: [String: String]) -> String {
    tags.sorted { $0.key < $1.key }.map { "<tag k=\"\($0)\" v=\"\($1)\"/>" }.joined()
  }

  @discardableResult mutating func node(_ x: Double, _ y: Double, _ own: [String: String] = [:]) -> Int {
    let id = nodes[Point(x, y)] ?? nodes.count + 1
    nodes[Point(x, y)] = id
    tags[id, default: ""] += Self.spelled(own)
    return id
  }

  mutating func way(_ points: [(Double, Double)], _ own: [String: String]) {
    let references = points.map { "<nd ref=\"\(node($0, $1))\"/>" }.joined()
    ways.append("<way id=\"\(ways.count + 1)\">\(references)\(Self.spelled(own))</way>")
  }

  mutating func house(_ number: String, _ street: String, _ x: Double, _ y: Double) {
    node(x, y, ["addr:housenumber": number, "addr:street": street])
  }

  /// It leaves Hauptstraße eastward, with three houses.
  mutating func street(_ name: String, at y: Double, numbers: [String] = ["1", "2", "3"]) {
    way([(0, y), (200, y)], ["highway": "residential", "name": name])
    for (position, number) in numbers.enumerated() { house(number, name, 40 + 50 * Double(position), y + 15) }
  }

  init() { way((0...8).map { (0, Double($0) * 60) }, ["highway": "secondary", "name": "Hauptstraße"]) }

  var text: String {
    let points = nodes.sorted { $0.value < $1.value }.map { point, id in
      "<node id=\"\(id)\" lon=\"\(Self.place(of: point).lon.fixed(7))\" lat=\"\(Self.place(of: point).lat.fixed(7))\">\(tags[id] ?? "")</node>"
    }
    return (["<?xml version=\"1.0\" encoding=\"UTF-8\"?>", "<osm version=\"0.6\">"] + points + ways + ["</osm>"])
      .joined(separator: "\n")
  }
}
