import BoltBase
import CNettle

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
  package static func randomID() -> String { withUnsafeBytes(of: UInt64.random(in: 0 ... .max)) { Array($0).hex } }
}
