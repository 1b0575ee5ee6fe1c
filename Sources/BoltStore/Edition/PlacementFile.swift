import BoltBase
import BoltLayout
import BoltSystem

/// Reading and writing a binder's placements.
extension BinderFolder {
  /// For one PDF, the file of the folder that it lies in.
  package var placementsPath: String { root / Placements.fileName }

  /// None if it has no such file.
  package func placements() throws -> Placements {
    guard placementsFile.status != nil else { return Placements() }
    return try Placements(file: placementsPath)
  }

  package func save(_ placements: Placements) throws { try placements.write(to: placementsPath) }
}

extension Placements {
  private struct Version: Decodable { let format: Int }

  init(file: String) throws {
    let bytes = try Files.readText(file)
    if let format = try? JSON.decode(Version.self, from: bytes).format, format > Self.currentFormat {
      throw BoltError(file, "it is in format \(format), which this Bolt cannot read", "Upgrade Bolt.")
    }
    guard let read = try? JSON.decode(Self.self, from: bytes) else {
      throw BoltError(file, "it is damaged, or is not Bolt's", "Restore it, or remove it and run `bolt place` again.")
    }
    self = read
  }

  /// A line for each sheet, so that two editions can be compared.
  package func write(to path: String) throws {
    let lines = try sheets.map { String(utf8: try JSON.encode($0)) }
    try Files.write("{\"format\":\(format),\"sheets\":[\n\(lines.joined(separator: ",\n"))\n]}\n", to: path)
  }
}
