import BoltBase
import BoltMarks
import BoltSystem

/// Each vehicle's latest position, in a small file of its own beside the index. They stay on this machine.
package struct PositionFolder: Sendable {
  private let path: String

  private static let version = 1

  package init(_ loader: EditionLoader) { path = loader.spareFolder / "positions" }

  package func all() -> [VehiclePosition] {
    ((try? Files.names(in: path)) ?? []).filter { $0.fileExtension == "json" }.compactMap { Self.read(path / $0) }
  }

  /// It reads each file once.
  var reader: (_ key: String) -> VehiclePosition? {
    var known: [String: VehiclePosition?] = [:]
    return { key in
      let position = known[key] ?? Self.read(file(key))
      known[key] = .some(position)
      return position
    }
  }

  /// The next report mends what a power cut loses, so nothing waits for the disk.
  package func write(_ position: VehiclePosition) throws {
    let json = JSON.object([JSON.Member("version", JSON(Self.version))] + position.json.members)
    try Files.write(json.bytes, to: file(VehiclePosition.key(of: position.unit)), durably: false)
  }

  private func file(_ key: String) -> String { path / "\(SHA256.hex(of: key).prefix(16)).json" }

  private static func read(_ file: String) -> VehiclePosition? {
    guard let json = try? JSON(parsing: Files.read(file)), json["version"].int == version else { return nil }
    return VehiclePosition(json)
  }
}

extension VehiclePosition {
  package var json: JSON {
    JSON(withoutNulls: [
      "unit": .string(unit), "lon": JSON(place.lon), "lat": JSON(place.lat), "time": .string(time.text),
      "heading": JSON(heading), "odometer": JSON(odometer.rounded(places: 1)),
      "counted": counted == place ? .null : JSON(withoutNulls: ["lon": JSON(counted.lon), "lat": JSON(counted.lat)]),
    ])
  }
}
