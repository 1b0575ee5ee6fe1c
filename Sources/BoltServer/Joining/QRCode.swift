import BoltBase
import CQREncode

/// A QR code for a terminal, by libqrencode.
enum QRCode {

  private static let quietZone = 3
  private static let blackOnWhite = "\u{1B}[30;107m", plain = "\u{1B}[0m"

  /// Each line holds two rows of modules.
  static func lines(of text: String) throws -> [String] {
    guard let encoded = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L) else {
      throw BoltError(text, "it is too long for a QR code")
    }
    defer { QRcode_free(encoded) }
    let symbol = encoded.pointee
    let side = 0..<Int(symbol.width)
    func isDark(_ x: Int, _ y: Int) -> Bool {
      side.contains(x) && side.contains(y) && symbol.data[y * side.count + x] & 1 == 1
    }
    return stride(from: -quietZone, to: side.count + quietZone, by: 2).map { y in
      let blocks = (-quietZone..<side.count + quietZone).map { x in
        isDark(x, y) ? (isDark(x, y + 1) ? "█" : "▀") : (isDark(x, y + 1) ? "▄" : " ")
      }
      return blackOnWhite + blocks.joined() + plain
    }
  }
}
