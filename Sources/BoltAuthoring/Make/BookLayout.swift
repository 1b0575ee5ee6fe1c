import BoltBase
import BoltJobs
import BoltStore
import BoltSystem
import BoltTables

/// What a made binder remembers of how it was made, so that its next edition has the same grid.
package struct BookLayout: Codable {
  /// The parts that a table can supply.
  enum Part: String, Codable {
    case addresses, centerlines, hydrants, buildings
    case baseMap = "base map"
  }

  struct DatedSheet: Codable { let name: String, date: String }

  private var format = Self.format
  package let paper: Paper
  /// 2400 for 1:2400.
  package let scale: Int
  /// The center of its projection: longitude and latitude.
  let origin: [Double]
  /// The top left of the cell A0, in meters east and south of the origin.
  let corner: [Double]
  /// Outlines, each of rings, each of longitudes and latitudes. Empty unless an area was given.
  var area: [[[[Double]]]] = []
  /// Those that came from the town's own tables, and that an extract does not replace.
  var tables: [Part] = []
  /// Of the town's own tables.
  var credit = ""
  var hasOpenStreetMapData = false
  var sheets: [DatedSheet] = []

  private static let format = 1

  init(paper: Paper, scale: Int, origin: LonLat, corner: Point) {
    (self.paper, self.scale, self.origin, self.corner) = (
      paper, scale, [origin.lon, origin.lat], [corner.x, corner.y]
    )
  }

  init(of binder: BinderFolder) throws {
    let path = binder.root / BinderFolder.layoutFile
    guard BinderFolder.isMade(binder.root) else {
      throw BoltError(
        binder.location, "it has no \(BinderFolder.layoutFile), so it was not made from data",
        "Name a binder that `bolt make` wrote, or make a first edition with `bolt make` and no --from.")
    }
    let bytes = try Files.read(path)
    if let format = try? JSON(parsing: bytes)["format"].int, format > Self.format {
      throw BoltError(path, "it is in format \(format), which this Bolt cannot read", "Upgrade Bolt.")
    }
    guard let read = try? JSON.decode(Self.self, from: bytes), read.isSound else {
      throw BoltError(
        path, "it is damaged, and the cells cannot keep their names without it", "Restore it from an earlier edition.")
    }
    self = read
  }

  private var isSound: Bool {
    ([origin, corner] + area.joined().joined()).allSatisfy { $0.count == 2 } && center.isPossible
      && MakeOptions.scales.contains(scale)
  }

  var credits: String {
    [credit, hasOpenStreetMapData ? Extract.credit : ""].filter { !$0.isEmpty }.joined(separator: "; ")
  }
  var center: LonLat { LonLat(lon: origin[0], lat: origin[1]) }
  var grid: BookGrid { BookGrid(paper: paper, scale: scale, corner: Point(corner[0], corner[1])) }

  var outlines: [[[Point]]] {
    get { area.map { $0.map { $0.map { Point($0[0], $0[1]) } } } }
    set { area = newValue.map { $0.map { $0.map { [$0.x, $0.y] } } } }
  }

  func write(to folder: String) throws {
    try Files.write(JSON.encode(self) + ["\n"], to: folder / BinderFolder.layoutFile, durably: false)
  }
}
