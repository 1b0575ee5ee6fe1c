import BoltBase
import BoltSystem
import CHogweed

/// The messages of Web Push: encrypted by RFC 8291, and signed by RFC 8292.
enum WebPush {
  private static let recordSize: [UInt8] = [0, 0, 16, 0]
  private static let lastRecord: UInt8 = 2
  private static let tokenLife = 12 * Timestamp.hour

  /// What only the device can read. Nil if its key is none.
  static func encrypted(
    _ message: [UInt8], for deviceKey: [UInt8], secret: [UInt8], sender: P256Key = .random(),
    salt: [UInt8] = .random(count: 16)
  ) -> [UInt8]? {
    guard let shared = sender.sharedSecret(with: deviceKey) else { return nil }
    let material = hkdf(salt: secret, shared, info: Array("WebPush: info\0".utf8) + deviceKey + sender.publicKey)
    let key = hkdf(salt: salt, material, info: Array("Content-Encoding: aes128gcm\0".utf8)).prefix(16)
    let nonce = hkdf(salt: salt, material, info: Array("Content-Encoding: nonce\0".utf8)).prefix(12)
    let head = salt + recordSize + [UInt8(sender.publicKey.count)] + sender.publicKey
    return head + sealed(message + [lastRecord], key: Array(key), nonce: Array(nonce))
  }

  /// The value of the Authorization header for one push service.
  static func authorization(for origin: String, contact: String, key: P256Key) -> String {
    let expiry = Int(Timestamp.now.seconds + tokenLife)
    let claims = JSON(withoutNulls: ["aud": .string(origin), "exp": JSON(expiry), "sub": .string(contact)])
    let signed = [Array(#"{"typ":"JWT","alg":"ES256"}"#.utf8), claims.bytes].map(\.base64URL).joined(separator: ".")
    return "vapid t=\(signed).\(key.signature(of: Array(signed.utf8)).base64URL), k=\(key.publicKey.base64URL)"
  }

  /// Its first block, which is as long as any key here.
  private static func hkdf(salt: [UInt8], _ material: [UInt8], info: [UInt8]) -> [UInt8] {
    hmac(info + [1], key: hmac(material, key: salt))
  }

  private static func hmac(_ message: [UInt8], key: [UInt8]) -> [UInt8] {
    var (context, digest) = (hmac_sha256_ctx(), [UInt8](repeating: 0, count: Int(SHA256_DIGEST_SIZE)))
    nettle_hmac_sha256_set_key(&context, key.count, key)
    nettle_hmac_sha256_update(&context, message.count, message)
    nettle_hmac_sha256_digest(&context, digest.count, &digest)
    return digest
  }

  private static func sealed(_ message: [UInt8], key: [UInt8], nonce: [UInt8]) -> [UInt8] {
    var context = gcm_aes128_ctx()
    var (cipher, tag) = (message, [UInt8](repeating: 0, count: Int(GCM_DIGEST_SIZE)))
    nettle_gcm_aes128_set_key(&context, key)
    nettle_gcm_aes128_set_iv(&context, nonce.count, nonce)
    nettle_gcm_aes128_encrypt(&context, message.count, &cipher, message)
    nettle_gcm_aes128_digest(&context, tag.count, &tag)
    return cipher + tag
  }
}

extension [UInt8] {
  init(base64URL text: String) {
    let plain = text.substituting("-", "+").substituting("_", "/").substituting("=", "")
    self.init(base64: plain + String(repeating: "=", count: (4 - plain.utf8.count % 4) % 4))
  }

  var base64URL: String { base64.substituting("+", "-").substituting("/", "_").substituting("=", "") }
}
