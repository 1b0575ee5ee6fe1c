import BoltBase
import CNettle

/// The hashes that cloud services give for their files, by rclone's names for them.
package enum RemoteHash: String, CaseIterable, Sendable {
  /// SHA-256 over the SHA-256 of each 4 MiB block.
  case dropbox
  case md5

  package func hex(ofFile path: String) throws -> String {
    let file = try Descriptor(reading: path)
    return try (self == .dropbox ? Self.dropboxDigest(of: file) : Self.md5Digest(of: file)).hex
  }

  private static func md5Digest(of file: Descriptor) throws -> [UInt8] {
    var state = md5_ctx()
    var digest = [UInt8](repeating: 0, count: Int(MD5_DIGEST_SIZE))
    nettle_md5_init(&state)
    try file.forEachChunk { nettle_md5_update(&state, $0.count, $0) }
    nettle_md5_digest(&state, digest.count, &digest)
    return digest
  }

  private static func dropboxDigest(of file: Descriptor) throws -> [UInt8] {
    let blockSize = 4 * Int.megabyte
    var whole = SHA256()
    var block = SHA256()
    var filled = 0
    while case let chunk = try file.read(most: min(blockSize - filled, Descriptor.chunkSize)), !chunk.isEmpty {
      block.add(chunk)
      filled += chunk.count
      guard filled == blockSize else { continue }
      whole.add(block.digest)
      block = SHA256()
      filled = 0
    }
    if filled > 0 { whole.add(block.digest) }
    return whole.digest
  }
}
