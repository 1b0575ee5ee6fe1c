import BoltBase
import BoltMarks
import BoltStore
import BoltSystem

/// The older files of a long log that a device and its remote both have. Such files never change, so an exchange only
/// sees that their names are still there, and `sync --force` looks at them again.
struct SettledMarks {
  /// What the folders of marks held beside the settled files, when they last had some stamp.
  struct Rest: Codable {
    let stamps: [Int]
    let paths: [String]
  }

  /// Their names, as `FolderEntry` keys.
  private(set) var keys: Set<Int> = []
  /// Of this copy and of a remote that is a folder, which need no listing while their stamps hold.
  private(set) var rests: [Rest] = []

  static let folders = [Listing.marksFolder, Mark.photoFolder]
  private static let sideCount = 2

  init() {}

  /// The keys are in Base64, eight bytes each with the lowest first.
  init(keys text: String?, rests: [Rest]?) {
    keys = [UInt8](base64: text ?? "").withUnsafeBytes { raw in
      Set((0..<raw.count / 8).map { Int(littleEndian: raw.loadUnaligned(fromByteOffset: $0 * 8, as: Int.self)) })
    }
    self.rests = keys.isEmpty ? [] : rests ?? []
  }

  var keysAsText: String? { keys.map(\.littleEndian).withUnsafeBytes { Array($0) }.base64.nonEmpty }

  func has(_ path: String) -> Bool {
    !keys.isEmpty && keys.contains(FolderEntry.key(of: path.fileName)) && path.isMarkFile
  }

  mutating func add(_ paths: [String]) { keys.formUnion(paths.map { FolderEntry.key(of: $0.fileName) }) }

  mutating func remove(_ paths: [String]) {
    if !paths.isEmpty { keep(keys.subtracting(paths.map { FolderEntry.key(of: $0.fileName) })) }
  }

  /// The rests lack a file that was settled when they were listed.
  private mutating func keep(_ fewer: Set<Int>) {
    if fewer.count < keys.count { (keys, rests) = (fewer, []) }
  }

  /// The paths in the folders of marks at `root`, but for the settled ones. Those that are not there are settled no more.
  mutating func others(in root: String) throws -> [String] {
    let folders = Self.folders.filter { Files.isFolder(root / $0) }
    let stamps = folders.compactMap { Files.stamp(ofNamesIn: root / $0) }
    let isStamped = !stamps.isEmpty && stamps.count == folders.count
    if isStamped, let known = rests.firstIndex(where: { $0.stamps == stamps }) {
      let rest = Rest(stamps: stamps, paths: rests.remove(at: known).paths.filter { !has($0) })
      rests.append(rest)
      return rest.paths
    }
    var present: [Int] = []
    let paths = try folders.flatMap { folder in
      let names = try Files.names(in: root / folder) { entry in
        guard case let key = entry.key, keys.contains(key) else { return false }
        present.append(key)
        return true
      }
      return names.map { folder / $0 }
    }
    if present.count != keys.count { keep(Set(present)) }
    if isStamped, !keys.isEmpty { rests = rests.suffix(Self.sideCount - 1) + [Rest(stamps: stamps, paths: paths)] }
    return paths
  }

  /// The same for a listing that is already made.
  mutating func others(among files: [RemoteFile]) -> [RemoteFile] {
    let (settled, others) = (files.filter { has($0.path) }, files.filter { !has($0.path) })
    keep(Set(settled.map { FolderEntry.key(of: $0.path.fileName) }))
    return others
  }
}
