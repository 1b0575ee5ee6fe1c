import BoltBase
import BoltStore
import BoltSystem

/// What a published edition holds. It goes up last, so while it is there, so is everything it names.
struct Manifest: Equatable {
  /// Goes up first and is deleted last. While it is there, the sheets may be of two editions.
  static let underWay = "bolt-publishing.json"
  static let version = 1
  private static let editionDigits = 16, supersededDigits = 12, mostSuperseded = 20_000

  /// SHA-256 by path.
  var files: [String: String] = [:]
  /// For each file that this edition changed, its hash before; empty for a new file.
  var previous: [String: String] = [:]
  /// The hashes of the files that lay on the remote, and that this edition does without.
  var withdrawn: [String: String] = [:]
  /// The starts of the hashes of the files that editions have replaced or done without, the latest last.
  private var superseded: [String] = []
  var lineage: Lineage

  var edition: String { lineage.edition }

  /// Devices of every release must agree on this, so the text that is hashed is spelled out here and never changes.
  static func edition(of files: [String: String]) -> String {
    let members = files.sorted { $0.key < $1.key }.map { path, hash in
      let escapedPath = path.substituting("\"", #"\""#)
      return #""\#(escapedPath)":"\#(hash)""#
    }
    let object = "{" + members.joined(separator: ",") + "}"
    return String(SHA256.hex(of: object).prefix(Self.editionDigits))
  }

  init(files: [String: String], lineage: Lineage? = nil) {
    self.files = files
    self.lineage = lineage ?? Lineage(id: Self.edition(of: files), published: .now, follows: nil)
  }

  /// Nil for anything that is not a whole manifest.
  init?(bytes: [UInt8], remote: String) throws {
    guard let header = try? JSON.decode(Header.self, from: bytes), header.format == Header().format else { return nil }
    guard header.version <= Self.version else {
      throw BoltError(
        remote / PublishingFile.manifest, "it is in format \(header.version), which this Bolt cannot read",
        "Upgrade Bolt.")
    }
    guard let manifest = try? JSON.decode(Manifest.self, from: bytes) else { return nil }
    self = manifest
  }

  mutating func noteChanges(since old: Manifest?) {
    for (path, hash) in files where hash != old?.files[path] { previous[path] = old?.files[path] ?? "" }
    let gone = (old?.files ?? [:]).filter { files[$0] != $1 }.values.sorted() + withdrawn.values.sorted()
    let current = Set(files.values.map(Self.start))
    let all = ((old?.superseded ?? []) + gone.map(Self.start)).distinct
    superseded = all.filter { !current.contains($0) }.suffix(Self.mostSuperseded)
  }

  func hasSuperseded(_ hash: String) -> Bool { superseded.contains(Self.start(ofHash: hash)) }

  private static func start(ofHash hash: String) -> String { String(hash.prefix(supersededDigits)) }
}

extension Manifest: Codable {
  /// What every format of it starts with.
  private struct Header: Codable {
    var format = "bolt-manifest"
    var version = Manifest.version
  }

  private struct Body: Codable {
    var edition: String?
    var published: Timestamp?
    var files: [String: String]?
    var previous: [String: String]?
    // Releases before 1.2 neither write nor read these.
    var id: String?
    var follows: [String]?
    var size: EditionSize?
    var drawings: [String]?
    var withdrawn: [String: String]?
    var superseded: String?
    var forced: Timestamp?
  }

  init(from decoder: any Decoder) throws {
    let body = try Body(from: decoder)
    files = (body.files ?? [:]).filter { isSafe(remotePath: $0.key) }
    previous = (body.previous ?? [:]).filter { isSafe(remotePath: $0.key) }
    withdrawn = body.withdrawn ?? [:]
    superseded = body.superseded?.words ?? []
    lineage = Lineage(
      id: body.id ?? Self.edition(of: files), published: body.published ?? Timestamp(), follows: body.follows,
      size: body.size, drawings: body.drawings, forced: body.forced)
  }

  func encode(to encoder: any Encoder) throws {
    try Header().encode(to: encoder)
    try Body(
      edition: edition, published: lineage.published, files: files, previous: previous, id: lineage.id,
      follows: lineage.follows, size: lineage.size, drawings: lineage.drawings, withdrawn: withdrawn,
      superseded: superseded.joined(separator: " "), forced: lineage.forced
    ).encode(to: encoder)
  }
}

/// The content of `Manifest.underWay`, for whoever finds it lying there.
struct PublishNotice: Encodable {
  let edition: String
  let started = Timestamp.now
}
