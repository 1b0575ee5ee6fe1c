import BoltBase
import BoltSystem
import CHogweed

/// A private key on the curve P-256, which Nettle holds.
final class P256Key {
  /// A whole number of GMP's.
  private final class Number {
    var value = __mpz_struct()

    init(_ bytes: some Sequence<UInt8> = [0]) {
      nettle_mpz_init_set_str_256_u(&value, Array(bytes).count, Array(bytes))
    }
    deinit { __gmpz_clear(&value) }

    var bytes: [UInt8] {
      var bytes = [UInt8](repeating: 0, count: P256Key.size)
      nettle_mpz_get_str_256(bytes.count, &bytes, &value)
      return bytes
    }
  }

  private final class CurvePoint {
    var value = ecc_point()

    init() { nettle_ecc_point_init(&value, nettle_get_secp_256r1()) }
    deinit { nettle_ecc_point_clear(&value) }

    var coordinates: (x: [UInt8], y: [UInt8]) {
      let (x, y) = (Number(), Number())
      nettle_ecc_point_get(&value, &x.value, &y.value)
      return (x.bytes, y.bytes)
    }
  }

  let secret: [UInt8]
  private var scalar = ecc_scalar()

  /// In bytes, of a number.
  private static let size = 32
  private static let uncompressed: UInt8 = 4

  /// Nil for a number that is no key.
  init?(secret: [UInt8]) {
    self.secret = secret
    nettle_ecc_scalar_init(&scalar, nettle_get_secp_256r1())
    let number = Number(secret)
    guard secret.count == Self.size, nettle_ecc_scalar_set(&scalar, &number.value) == 1 else { return nil }
  }

  deinit { nettle_ecc_scalar_clear(&scalar) }

  static func random() -> P256Key { P256Key(secret: .random(count: size)) ?? random() }

  var publicKey: [UInt8] {
    let point = CurvePoint()
    nettle_ecc_point_mul_g(&point.value, &scalar)
    return [Self.uncompressed] + point.coordinates.x + point.coordinates.y
  }

  /// By Diffie and Hellman. Nil if the other key is no point of the curve.
  func sharedSecret(with publicKey: [UInt8]) -> [UInt8]? {
    guard publicKey.count == 1 + 2 * Self.size, publicKey[0] == Self.uncompressed else { return nil }
    let (x, y) = (Number(publicKey[1...Self.size]), Number(publicKey.suffix(Self.size)))
    let (theirs, shared) = (CurvePoint(), CurvePoint())
    guard nettle_ecc_point_set(&theirs.value, &x.value, &y.value) == 1 else { return nil }
    nettle_ecc_point_mul(&shared.value, &scalar, &theirs.value)
    return shared.coordinates.x
  }

  /// ES256, as a JSON Web Token has it.
  func signature(of message: [UInt8]) -> [UInt8] {
    var hash = SHA256()
    hash.add(message)
    var signature = dsa_signature()
    nettle_dsa_signature_init(&signature)
    defer { nettle_dsa_signature_clear(&signature) }
    nettle_ecdsa_sign(
      &scalar, nil, { _, count, target in target?.update(from: [UInt8].random(count: count), count: count) }, Self.size,
      hash.digest, &signature)
    return [signature.r, signature.s].flatMap { part in
      let number = Number()
      withUnsafePointer(to: part) { __gmpz_set(&number.value, $0) }
      return number.bytes
    }
  }
}

extension [UInt8] {
  /// From the system's source of secrets.
  static func random(count: Int) -> [UInt8] { (0..<count).map { _ in UInt8.random(in: 0 ... .max) } }
}
