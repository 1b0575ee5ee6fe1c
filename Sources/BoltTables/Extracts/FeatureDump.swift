import BoltBase

/// The rows of GDAL's dump for PostGIS: a geometry in hexadecimal WKB, a tab, and the tags.
struct FeatureDump {
  private let bytes: [UInt8]

  init(_ bytes: [UInt8]) { self.bytes = bytes }

  func readFeatures(_ body: (FeatureShape, Extract.Tags) -> Void) {
    var tags: [UInt8] = []
    var position = 0
    while position < bytes.count {
      // Any other line is a statement of SQL.
      var geometry = bytes[position] == "0" ? HexWKB(bytes: bytes, position: position) : nil
      let shape = geometry?.shape()
      position = geometry?.position ?? position
      tags.removeAll(keepingCapacity: true)
      while position < bytes.count, bytes[position] != "\n" {
        if bytes[position] == "\\", position + 1 < bytes.count { position += 1 }
        tags.append(bytes[position])
        position += 1
      }
      position += 1
      if let shape, !shape.parts.isEmpty { body(shape, PackedCells(tags: tags).cells) }
    }
  }
}

/// Flat and little-endian, as GDAL writes an extract's.
private struct HexWKB {
  let bytes: [UInt8]
  var position: Int

  private enum Kind: UInt64 {
    case point = 1
    case line, polygon
    case multipolygon = 6
  }
  private static let hasSystem: UInt64 = 0x2000_0000

  mutating func shape() -> FeatureShape {
    _ = next(byteCount: 1)
    let code = next(byteCount: 4)
    if code & Self.hasSystem != 0 { _ = next(byteCount: 4) }
    switch Kind(rawValue: code & ~Self.hasSystem) {
    case .point: return FeatureShape(parts: [[point()]])
    case .line: return FeatureShape(parts: [line()].filter { $0.count > 1 })
    case .polygon: return FeatureShape(parts: (0..<count()).map { _ in line() }.filter { $0.count > 2 }, isArea: true)
    case .multipolygon: return FeatureShape(parts: (0..<count()).flatMap { _ in shape().parts }, isArea: true)
    case nil: return FeatureShape()
    }
  }

  private mutating func line() -> [Point] { (0..<count()).map { _ in point() } }
  private mutating func count() -> Int { min(Int(next(byteCount: 4)), bytes.count - position) }
  private mutating func point() -> Point { Point(number(), number()) }
  private mutating func number() -> Double { Double(bitPattern: next(byteCount: 8)) }

  private mutating func next(byteCount: Int) -> UInt64 {
    guard position + 2 * byteCount <= bytes.count else { return 0 }
    func digit(_ sign: UInt8) -> UInt64 { UInt64(sign & 0xF) + (sign.isDigit ? 0 : 9) }
    var value: UInt64 = 0
    for index in 0..<byteCount {
      value |= (digit(bytes[position]) << 4 | digit(bytes[position + 1])) << (8 * UInt64(index))
      position += 2
    }
    return value
  }
}
