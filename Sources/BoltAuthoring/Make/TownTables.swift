import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltStore
import BoltSystem
import BoltTables

/// A town's data in longitudes and latitudes. Each part comes from its table, or else from the extract, or else from the
/// last edition.
struct TownTables {
  private(set) var addresses: [AddressPoint] = []
  private(set) var centerlines = CenterlineList()
  private(set) var features: [MapFeature] = []
  /// The extract's, unless the town has a list of its own.
  private(set) var hydrants: Table?
  private(set) var area: [[[Point]]] = []
  /// The parts that have come from the town's own tables, now or before.
  let ownParts: [BookLayout.Part]
  private let reporter: Reporter

  static let addressFile = "addresses.csv", centerlineFile = "centerlines.csv"

  init(_ options: MakeOptions, last: (folder: BinderFolder, layout: BookLayout)?, reporter: Reporter) throws {
    self.reporter = reporter
    let given: KeyValuePairs<BookLayout.Part, String?> = [
      .addresses: options.addresses?.path, .centerlines: options.centerlines?.path, .hydrants: options.hydrants?.path,
      .buildings: options.buildings?.path, .baseMap: options.baseMap,
    ]
    let kept = given.filter { $0.value == nil && last?.layout.tables.contains($0.key) == true }.map(\.key)
    let ownParts = given.filter { $0.value != nil || kept.contains($0.key) }.map(\.key)
    self.ownParts = ownParts
    if let path = options.extract, !kept.isEmpty {
      reporter.onWarning(
        "\(path): the \(kept.map(\.rawValue).listed()) stay as they are, since they came from the town's own tables.")
    }
    area = try options.area.map(Self.area) ?? last?.layout.outlines ?? []
    let extract = try options.extract.map(Extract.init)
    let settings = last?.folder.settings ?? Settings()
    func extracted(_ part: BookLayout.Part) -> Extract? { ownParts.contains(part) ? nil : extract }

    if let extract = extracted(.addresses) {
      take(try extract.addresses(), isNew: false)
    } else if let file = options.addresses ?? settings.addresses {
      take(try file.read(by: MapEvidence(), limit: settings.limits.addressPoints), isNew: options.addresses != nil)
    }
    if let extract = extracted(.centerlines) {
      take(try extract.centerlines(), isNew: false)
    } else if let file = options.centerlines ?? settings.centerlines {
      take(
        try file.read(by: MapEvidence(area: extent), limit: settings.limits.centerlines),
        isNew: options.centerlines != nil)
    }
    guard !addresses.isEmpty || !centerlines.lines.isEmpty else {
      throw BoltError(
        options.paths.listed(), "there is no address and no road to make a book of",
        "Give an extract that has some, or tables with --addresses and --centerlines.")
    }
    hydrants = extracted(.hydrants)?.hydrants
    let needsLast = (extract == nil && options.baseMap == nil) || kept.contains(.buildings) || kept.contains(.baseMap)
    let lastPath = last.map { $0.folder.root / BaseMapFile.name }
    let before = try needsLast ? lastPath.flatMap { Files.exists($0) ? try readBaseMap($0) : nil } ?? [] : []
    let base = try options.baseMap.map(readBaseMap) ?? extracted(.baseMap)?.features ?? before
    let sources = kept.contains(.buildings) ? [before] : [base, extract?.features ?? before]
    let buildings =
      try options.buildings.map(readBuildings)
      ?? sources.lazy.compactMap { $0.filter { $0.kind == .building }.nonEmpty }.first
    take(base.filter { $0.kind != .building } + (buildings ?? []))
  }

  /// The longitudes and latitudes of most of its addresses, or else of its roads.
  var extent: Rect? {
    let places = addresses.sample(1000).map(\.place).nonEmpty ?? centerlines.lines.sample(1000).map { $0.places[0] }
    let strays = Strays.among(places)
    return places.indices.filter { !strays.contains($0) }.map { places[$0].asPoint }.nonEmpty.map(Rect.init(enclosing:))
  }

  // Places are rounded as the binder's own tables have them, so that a sheet which is made from those comes out the same.

  private mutating func take(_ list: AddressList, isNew: Bool) {
    addresses = list.points
    for index in addresses.indices { addresses[index].place = addresses[index].place.rounded }
    if isNew { reporter.onTableRead(list.reading) }
    list.warnings.forEach(reporter.onWarning)
  }

  private mutating func take(_ list: CenterlineList, isNew: Bool) {
    centerlines = list
    for index in list.lines.indices { centerlines.lines[index].places = list.lines[index].places.map(\.rounded) }
    for index in list.doubtful.indices {
      centerlines.doubtful[index].places = list.doubtful[index].places.map(\.rounded)
    }
    if isNew { reporter.onTableRead(list.reading) }
    list.warnings.forEach(reporter.onWarning)
  }

  /// In an order that does not depend on the file's.
  private mutating func take(_ found: [MapFeature]) {
    let rounded = found.map {
      MapFeature(
        $0.kind, name: $0.name, parts: $0.parts.map { $0.map { LonLat(lon: $0.x, lat: $0.y).rounded.asPoint } })
    }
    let keys = rounded.map {
      ($0.parts[0][0].y, $0.parts[0][0].x, $0.parts.bounds.area, $0.kind.rawValue, $0.name ?? "")
    }
    features = keys.indices.sorted { keys[$0] < keys[$1] }.map { rounded[$0] }
  }

  private func readBuildings(_ source: MakeOptions.Source) throws -> [MapFeature] {
    let file = try AreaFile(path: source.path, layerWords: AreaFile.buildingWords, options: source.columns)
    file.warnings.forEach(reporter.onWarning)
    return file.outlines.map { MapFeature(.building, parts: $0) }
  }

  private func readBaseMap(_ path: String) throws -> [MapFeature] {
    let file = try BaseMapFile(path: path)
    file.warnings.forEach(reporter.onWarning)
    return file.features
  }

  private static func area(_ text: String) throws -> [[[Point]]] {
    let sides = text.parts(",").compactMap { Double(decimal: $0.trimmed) }
    guard !sides.isEmpty, !Files.exists(text) else {
      return try AreaFile(path: text, layerWords: ["district", "boundar", "area", "limit"], options: TableOptions())
        .outlines
    }
    guard sides.count == 4, sides[0] < sides[2], sides[1] < sides[3], LonLat(lon: sides[0], lat: sides[1]).isPossible,
      LonLat(lon: sides[2], lat: sides[3]).isPossible
    else {
      throw BoltError(
        "--area \(text)", "it is neither a file nor a box",
        "Give west, south, east and north, such as -73.77,40.69,-73.71,40.74.")
    }
    return [[Rect(sides[0], sides[1], sides[2], sides[3]).corners]]
  }

  func write(to folder: String) throws {
    func write(_ text: String, as name: String) throws {
      try Files.write(Array(text.utf8), to: folder / name, durably: false)
    }
    if !addresses.isEmpty { try write(addresses.csv, as: Self.addressFile) }
    if !centerlines.lines.isEmpty { try write(centerlines.csv, as: Self.centerlineFile) }
    if !features.isEmpty { try write(BaseMapFile.text(of: features), as: BaseMapFile.name) }
  }
}
