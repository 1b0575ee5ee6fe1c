import BoltCore
import BoltModel
import BoltSystem

/// What a published edition holds. It goes up last, so while it is there, so is everything it names.
struct Manifest: Equatable {
  static let fileName = "bolt-manifest.json"
  /// Goes up first and is deleted last. While it is there, the sheets may be of two editions.
  static let underWay = "bolt-publishing.json"
  static let version = 1

  /// SHA-256 by path.
  var files: [String: String] = [:]
  /// For each file that this edition changed, its hash before; empty for a new file.
  var previous: [String: String] = [:]
  var published = Timestamp.now

  var edition: String { String(SHA256.hex(of: Self.object(files).text).prefix(16)) }

  init(files: [String: String]) { self.files = files }

  /// Nil for anything that is not a whole manifest.
  init?(_ json: JSON, remote: String) throws {
    guard let version = json["version"].int, json["format"].string == "bolt-manifest" else { return nil }
    guard version <= Self.version else {
      throw BoltError(
        remote / Self.fileName, "it is in format \(version), which this Bolt cannot read", "Upgrade Bolt.")
    }
    func table(_ json: JSON) -> [String: String] {
      Dictionary(json.members.filter { isSafe(remotePath: $0.key) }.map { ($0.key, $0.value.plainText) }) { first, _ in
        first
      }
    }
    (files, previous, published) = (
      table(json["files"]), table(json["previous"]), json["published"].string.flatMap(Timestamp.init) ?? Timestamp()
    )
  }

  var json: JSON {
    JSON([
      "format": "bolt-manifest", "version": Self.version, "edition": edition, "published": published,
      "files": Self.object(files), "previous": Self.object(previous),
    ])
  }

  private static func object(_ table: [String: String]) -> JSON {
    .object(table.sorted { $0.key < $1.key }.map { .init($0.key, .string($0.value)) })
  }
}
