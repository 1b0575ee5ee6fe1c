import BoltCore
import CNettle

/// The hashes that cloud services give for their files, by rclone's names for them.
package enum RemoteHash: String, CaseIterable, Sendable {
  /// SHA-256 over the SHA-256 of each 4 MiB block.
  case dropbox
  case md5

  package func hex(ofFile path: String) throws -> String {
    let file = try Descriptor(reading: path)
    guard self == .dropbox else {
      var state = md5_ctx()
      var digest = [UInt8](repeating: 0, count: 16)
      nettle_md5_init(&state)
      try file.forEachChunk { nettle_md5_update(&state, $0.count, $0) }
      nettle_md5_digest(&state, digest.count, &digest)
      return digest.hex
    }
    var whole = SHA256()
    var block = SHA256()
    var room = 4 << 20
    while case let chunk = try file.read(most: min(room, 1 << 18)), !chunk.isEmpty {
      block.add(chunk)
      room -= chunk.count
      if room == 0 {
        whole.add(block.digest)
        (block, room) = (SHA256(), 4 << 20)
      }
    }
    if room < 4 << 20 { whole.add(block.digest) }
    return whole.digest.hex
  }
}
