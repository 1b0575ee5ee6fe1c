import BoltBase

/// Where a table's cells give a row's place.
enum PlaceColumns: Equatable {
  case pair(x: Column, y: Column)
  case shape(Column)
  case inOneCell(Column, isLatitudeFirst: Bool)

  static let lonNames = [
    "lon", "longitude", "long", "lng", "londd", "longdd", "longitud", "longitudine", "laengengrad", "langengrad",
  ]
  static let latNames = ["lat", "latitude", "latdd", "latitud", "latitudine", "breitengrad"]
  private static let eastingNames = [
    "pointx", "x", "xcoord", "xcoordinate", "coordx", "easting", "east", "rechtswert", "ost", "est", "este", "leste",
  ]
  private static let northingNames = [
    "pointy", "y", "ycoord", "ycoordinate", "coordy", "northing", "north", "hochwert", "nord", "norte",
  ]
  static let telltales = lonNames + latNames + eastingNames + northingNames + ["wkt"]

  private static let sampleSize = 2000
  /// In meters: two readings that differ by less are one.
  private static let samePlace = 10.0

  var columns: [Column] {
    switch self {
    case .pair(let x, let y): [x, y]
    case .shape(let column), .inOneCell(let column, _): [column]
    }
  }

  /// Nil if the cells are empty, or no coordinates.
  func point(in row: Table.Row) -> Point? {
    switch self {
    case .pair(let x, let y):
      guard let x = row[x].flatMap(Double.init(degrees:)), let y = row[y].flatMap(Double.init(degrees:)) else {
        return nil
      }
      return Point(x, y)
    case .shape(let column): return row[column].flatMap(FeatureShape.init(cell:))?.center
    case .inOneCell(let column, let isLatitudeFirst):
      return row[column].flatMap(Point.init(pair:)).map { isLatitudeFirst ? Point($0.y, $0.x) : $0 }
    }
  }

  /// The reading that puts rows on the map, or else the one that the names give. `isOnMap` is nil without a map.
  /// It is asked only about points that `prepare` was given.
  static func find(
    in table: Table, options: TableOptions, preparing prepare: ([Point]) throws -> Void, isOnMap: ((Point) -> Bool)?
  ) throws
    -> PlaceColumns?
  {
    let named = try byName(in: table, options: options)
    guard options.lon == nil, options.lat == nil else { return named.first }
    let shapes = table.columns.filter { $0.share(of: .shape) >= 0.5 }.map(PlaceColumns.shape)
    guard !table.hasShapes else { return (named + shapes).first }
    let sample = table.sample(sampleSize)
    func share(of reading: PlaceColumns, where fits: (Point) -> Bool) -> Double {
      Double(sample.count { reading.point(in: $0).map(fits) ?? false }) / Double(max(1, sample.count))
    }
    func areDegrees(_ point: Point) -> Bool { options.crs != nil || LonLat(lon: point.x, lat: point.y).isPossible }
    let plain = (named + shapes).first { share(of: $0, where: areDegrees) >= 0.5 }
    if let plain {
      try prepare(sample.compactMap(plain.point))
      if isOnMap.map({ share(of: plain, where: $0) > 0 }) ?? true { return plain }
    }
    let candidates = named + shapes + byValues(in: table)
    try prepare(candidates.flatMap { sample.compactMap($0.point) })
    let scored = candidates.map { ($0, share(of: $0, where: isOnMap ?? areDegrees)) }
    guard let best = scored.least(by: { -$0.1 }), best.1 > (isOnMap == nil ? 0.5 : 0) else {
      return plain ?? (named + shapes).first
    }
    let rival = scored.first { other, share in
      share >= 0.9 * best.1 && !best.0.agrees(with: other, on: sample, areDegrees: options.crs == nil)
    }
    guard let rival, !(named + shapes).contains(best.0) else { return best.0 }
    throw BoltError(
      table.file, "its places could be \(best.0.inWords), or \(rival.0.inWords)",
      "Choose with --lon-column and --lat-column.")
  }

  var inWords: String {
    switch self {
    case .pair(let x, let y): "\(x.name.text) and \(y.name.text)"
    case .shape(let column): column.name.text
    case .inOneCell(let column, let isLatitudeFirst):
      "\(column.name.text), \(isLatitudeFirst ? "latitude" : "longitude") first"
    }
  }

  private func agrees(with other: PlaceColumns, on rows: [Table.Row], areDegrees: Bool) -> Bool {
    let gaps = rows.compactMap { row -> Double? in
      guard let a = point(in: row), let b = other.point(in: row) else { return nil }
      return areDegrees ? LonLat(lon: a.x, lat: a.y).meters(to: LonLat(lon: b.x, lat: b.y)) : a.distance(to: b)
    }
    return gaps.median ?? 0 < Self.samePlace
  }

  /// A table often has both pairs, and with --crs it is the projected one that is meant.
  private static func byName(in table: Table, options: TableOptions) throws -> [PlaceColumns] {
    let (x, y) = (try table.column(named: options.lon), try table.column(named: options.lat))
    let names = [(lonNames, latNames), (eastingNames, northingNames)]
    return (options.crs == nil ? names : names.reversed()).compactMap { xNames, yNames in
      guard let x = x ?? table.column(xNames), let y = y ?? table.column(yNames) else { return nil }
      return .pair(x: x, y: y)
    }
  }

  private static func byValues(in table: Table) -> [PlaceColumns] {
    // Projected coordinates may be whole numbers, and are never small.
    let numeric = table.columns.filter {
      $0.share { Content.coordinate.fits($0) || Double(decimal: $0) ?? 0 > 10_000 } >= 0.5
    }
    let pairs = numeric.flatMap { x in numeric.filter { $0 != x }.map { PlaceColumns.pair(x: x, y: $0) } }
    let cells = table.columns.filter { $0.share(of: .coordinatePair) >= 0.5 }
    return pairs + cells.flatMap { [.inOneCell($0, isLatitudeFirst: true), .inOneCell($0, isLatitudeFirst: false)] }
  }
}
