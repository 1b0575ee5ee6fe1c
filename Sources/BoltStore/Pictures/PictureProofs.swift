import BoltBase
import BoltGraphics
import BoltSystem

/// Tells whether the PNGs of a folder are whole, and reads one only if its status has changed since it was proved so.
struct PictureProofs {
  private let folder: String
  private let cache: Cache
  private let known: [String: ProofStore.Proof]
  private var learned: [String: ProofStore.Proof] = [:]

  /// A younger file may not have reached the disk. Its proof then lasts only until the machine restarts.
  private static let timeToReachDisk = 600 * Clock.second
  private static let boot = FolderEntry.key(of: (try? Files.readUTF8("/proc/sys/kernel/random/boot_id")) ?? .randomID())

  /// `trustsEarlier` is false to read every file.
  init(in folder: String, cache: Cache, trustsEarlier: Bool) throws {
    self.folder = folder
    self.cache = cache
    known = trustsEarlier ? try cache.use { try ProofStore($0).proofs(in: Files.resolved(folder)) } : [:]
  }

  /// Nil unless the PNG at a path within the folder is Bolt's and whole.
  mutating func key(ofWhole path: String) -> String? {
    guard let status = FileStatus(folder / path) else { return nil }
    if let proof = known[path], [status.stamp, status.stamp &+ Self.boot].contains(proof.stamp) { return proof.key }
    let hasSettled = status.hasSettled
    let key = PNG.key(ofWhole: folder / path)
    // A file that is found damaged under an unchanged status must lose its proof.
    if hasSettled { learn(key ?? "", of: path, status: status) }
    return key
  }

  /// For one that was just drawn, and so is known to be whole.
  mutating func noteDrawn(_ path: String, as status: FileStatus) {
    guard status.hasSettled, FileStatus(folder / path) == status, let key = PNG.claimedKey(of: folder / path) else {
      return
    }
    learn(key, of: path, status: status)
  }

  private mutating func learn(_ key: String, of path: String, status: FileStatus) {
    let isYoung = Clock.nanoseconds &- status.changed < Self.timeToReachDisk
    learned[path] = ProofStore.Proof(stamp: status.stamp &+ (isYoung ? Self.boot : 0), key: key)
  }

  func save() throws {
    if !learned.isEmpty { try cache.use { try ProofStore($0).store(learned, in: Files.resolved(folder)) } }
  }
}
