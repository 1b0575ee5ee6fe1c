import BoltBase
import CNettle
import Glibc

package struct SHA256 {
  private var state = sha256_ctx()

  package init() { nettle_sha256_init(&state) }

  package mutating func add(_ bytes: [UInt8]) { nettle_sha256_update(&state, bytes.count, bytes) }

  package var digest: [UInt8] {
    var copy = state
    var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_SIZE))
    nettle_sha256_digest(&copy, digest.count, &digest)
    return digest
  }

  package static func hex(of bytes: [UInt8]) -> String {
    var hash = SHA256()
    hash.add(bytes)
    return hash.digest.hex
  }

  package static func hex(of text: String) -> String { hex(of: Array(text.utf8)) }

  package static func hex(ofFile path: String) throws -> String {
    var hash = SHA256()
    try Descriptor(reading: path).forEachChunk { hash.add($0) }
    return hash.digest.hex
  }
}

extension String {
  /// Sixteen hex digits that no other device will come up with.
  package static func randomID() -> String { randomIDs(1)[0] }

  /// With one request to the kernel.
  package static func randomIDs(_ count: Int) -> [String] {
    let length = 8
    var bytes = [UInt8](repeating: 0, count: count * length)
    arc4random_buf(&bytes, bytes.count)
    return (0..<count).map { Array(bytes[$0 * length..<($0 + 1) * length]).hex }
  }
}
