import BoltBase
import BoltSystem
import Glibc

extension Point {
  /// Two coordinates in one cell, in their order: `45.307, -123.417`, perhaps in brackets after an address.
  init?(pair text: String) {
    let inside = text.lastIndex(of: "(").map { text[$0...] } ?? text[...]
    let parts = inside.split { "()[],; ".contains($0) }.map(String.init)
    guard parts.count == 2, parts.allSatisfy(\.isCoordinate), FeatureShape(cell: text) == nil,
      let first = Double(degrees: parts[0]), let second = Double(degrees: parts[1])
    else { return nil }
    self.init(first, second)
  }
}

extension FeatureShape {
  /// A GeoJSON geometry.
  init(_ geometry: JSON) {
    self.init(parts: Self.parts(geometry["coordinates"]), isArea: geometry["type"].plainText.has("Polygon"))
  }

  /// From WKT or GeoJSON. It has no parts if any of its points cannot be read.
  init?(cell: String) {
    if cell.utf8.first == "{" {
      guard cell.has("\"coordinates\""), let geometry = try? JSON(parsing: Array(cell.utf8)) else { return nil }
      self.init(geometry)
      return
    }
    guard let (start, rest) = cell.cut(at: "("), start.utf8.count < 40, case let type = start.uppercased(),
      let word = type.split(separator: ";").last.flatMap({ String($0).words.first }),
      ["POINT", "LINESTRING", "POLYGON"].contains(where: { word.hasPrefix($0) || word.hasPrefix("MULTI" + $0) }),
      rest.first(where: { !"( ".contains($0) }).map({ $0.isNumber || $0 == "-" }) == true
    else { return nil }
    let parts = rest.trimmed.hasSuffix(")") ? Self.parts(wkt: Array(rest.utf8)) : nil
    self.init(parts: parts ?? [], isArea: word.has("POLYGON"))
  }

  /// In one pass, since a town's buildings have a million numbers. Nil if a vertex has fewer than two.
  private static func parts(wkt bytes: [UInt8]) -> [[Point]]? {
    var parts: [[Point]] = [[]]
    var numbers: [Double?] = []
    var start = 0
    for (end, byte) in bytes.enumerated() where byte <= " " || byte == "," || byte == "(" || byte == ")" {
      if end > start { numbers.append(Double(decimal: String(utf8: bytes[start..<end]))) }
      start = end + 1
      let isBetweenParts = numbers.isEmpty && parts[parts.count - 1].isEmpty
      guard byte > " ", !isBetweenParts else { continue }
      guard numbers.count >= 2, let x = numbers[0], let y = numbers[1] else { return nil }
      parts[parts.count - 1].append(Point(x, y))
      numbers.removeAll(keepingCapacity: true)
      if byte != "," { parts.append([]) }
    }
    return parts.dropLast()
  }

  private static func parts(_ coordinates: JSON) -> [[Point]] {
    if let point = vertex(coordinates) { return [[point]] }
    let line = coordinates.items.compactMap(vertex)
    // Without its bad vertex, a line would cut a corner.
    return !line.isEmpty && line.count == coordinates.items.count ? [line] : coordinates.items.flatMap(parts)
  }

  private static func vertex(_ coordinates: JSON) -> Point? {
    let pair = coordinates.items.prefix(2).compactMap { $0.double ?? $0.string.flatMap(Double.init(decimal:)) }
    return pair.count == 2 ? Point(pair[0], pair[1]) : nil
  }
}

extension LonLat {
  /// How many decimals each coordinate has, up to the seven that Bolt keeps.
  package var decimals: (lon: Int, lat: Int) {
    func count(_ degrees: Double) -> Int {
      var scale = 1.0
      for places in 0..<7 {
        if abs((degrees * scale).rounded() / scale - degrees) < 1e-9 { return places }
        scale *= 10
      }
      return 7
    }
    return (count(lon), count(lat))
  }

  /// In meters: how far rounding to its decimals may have moved it.
  package var roundingError: Double {
    let halfStep = 0.5 / pow(10, Double(max(decimals.lon, decimals.lat)))
    return meters(to: LonLat(lon: lon + halfStep, lat: lat + halfStep))
  }

  /// Whether it is what is left of a finer place when each coordinate is rounded or cut to its own decimals.
  package func isRounding(of finer: LonLat) -> Bool {
    abs(lon - finer.lon) <= pow(10, -Double(decimals.lon)) && abs(lat - finer.lat) <= pow(10, -Double(decimals.lat))
  }
}
