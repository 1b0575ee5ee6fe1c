import BoltCore
import TestSupport

/// A small gray picture in any of the encodings that an inline image may have, with the letters EI among its data.
struct ImageDraft {
  enum Encoding: CaseIterable {
    case plain, hex, ascii85, flate, ascii85Flate, hexFlate, predictedFlate, lzw, runLength, jpeg, ascii85JPEG, fax
  }

  private static let side = 8
  private var entries = "/BitsPerComponent 8", filters: [(long: String, short: String)] = []
  private var data: [UInt8]

  init(_ encoding: Encoding, random: inout Seeded) {
    let traps = ["\nEI\n", " EI Q ", "EI(", "\r\nEI\r\nq 1 0 0 1 0 0 cm ", "~>", "%"]
    var pixels = (0..<Self.side * Self.side).map { _ in UInt8.random(in: 0...255, using: &random) }
    let trap = Array(random.pick(traps).utf8)
    let start = Int.random(in: 0...pixels.count - trap.count, using: &random)
    pixels.replaceSubrange(start..<start + trap.count, with: trap)
    // In ASCII85 these four bytes read "EI" and three more letters.
    pixels.replaceSubrange(1..<5, with: [0x71, 0x80, 0x00, 0x00])
    if Int.random(in: 0..<6, using: &random) == 0 { pixels = pixels.map { _ in pixels[0] } }
    data = pixels
    switch encoding {
    case .plain, .hex, .ascii85: break
    case .flate, .ascii85Flate, .hexFlate: wrap("FlateDecode", "Fl", Self.deflated(pixels))
    case .predictedFlate:
      entries += " /DecodeParms << /Predictor 12 /Columns \(Self.side) >>"
      let rows = stride(from: 0, to: pixels.count, by: Self.side).flatMap { [2] + pixels[$0..<$0 + Self.side] }
      wrap("FlateDecode", "Fl", Self.deflated(rows))
    case .lzw: wrap("LZWDecode", "LZW", Self.packed(([256] + pixels.map(Int.init) + [257]).map { Self.bits($0, 9) }))
    case .runLength: wrap("RunLengthDecode", "RL", [UInt8(pixels.count - 1)] + pixels + [128])
    case .jpeg, .ascii85JPEG: wrap("DCTDecode", "DCT", Self.jpeg(comment: pixels))
    case .fax:
      entries = "/BitsPerComponent 1 /DecodeParms << /K -1 /Columns \(Self.side) >>"
      let halfBlackRow = "001" + "1011" + "011"
      let endOfBlock = Bool.random(using: &random) ? "000000000001000000000001" : ""
      wrap("CCITTFaxDecode", "CCF", Self.packed([halfBlackRow, String(repeating: "11", count: 7), endOfBlock]))
    }
    switch encoding {
    case .hex, .hexFlate: wrap("ASCIIHexDecode", "AHx", Array((data.hex + ">").utf8))
    case .ascii85, .ascii85Flate, .ascii85JPEG: wrap("ASCII85Decode", "A85", Self.ascii85(data))
    default: break
    }
  }

  private mutating func wrap(_ long: String, _ short: String, _ encoded: [UInt8]) {
    filters.insert((long, short), at: 0)
    data = encoded
  }

  private func filterEntry(_ key: String, _ names: [String]) -> String {
    let list = names.map { "/" + $0 }.joined(separator: " ")
    return names.isEmpty ? "" : "/\(key) " + (names.count == 1 ? list : "[\(list)]")
  }

  var inline: [UInt8] {
    let header = "BI /W \(Self.side) /H \(Self.side) /CS /G \(entries) \(filterEntry("F", filters.map(\.short))) ID\n"
    return Array(header.utf8) + data + Array("\nEI".utf8)
  }

  var asObject: (entries: String, data: [UInt8]) {
    let size = "/Width \(Self.side) /Height \(Self.side)"
    return (
      "/Subtype /Image \(size) /ColorSpace /DeviceGray \(entries) \(filterEntry("Filter", filters.map(\.long)))", data
    )
  }

  /// One stored block, in which the bytes stand as they are.
  private static func deflated(_ bytes: [UInt8]) -> [UInt8] {
    var low = 1
    var high = 0
    for byte in bytes {
      low = (low + Int(byte)) % 65521
      high = (high + low) % 65521
    }
    let count = UInt8(bytes.count)
    let checksum = [high >> 8, high, low >> 8, low].map { UInt8(truncatingIfNeeded: $0) }
    return [0x78, 1, 1, count, 0, ~count, 255] + bytes + checksum
  }

  /// With a line break after every EI, as happens by chance in ArcMap's lines.
  private static func ascii85(_ bytes: [UInt8]) -> [UInt8] {
    let letters = stride(from: 0, to: bytes.count, by: 4).flatMap { start in
      let group = bytes[start...].prefix(4)
      let value = (group + [0, 0, 0]).prefix(4).reduce(0) { $0 << 8 | Int($1) }
      return [52_200_625, 614_125, 7225, 85, 1].map { UInt8(value / $0 % 85 + 33) }.prefix(group.count + 1)
    }
    return Array((String(utf8: letters).replacing("EI", with: "EI\r\n") + "~>").utf8)
  }

  /// One flat, dark block.
  private static func jpeg(comment: [UInt8]) -> [UInt8] {
    func segment(_ marker: UInt8, _ body: [UInt8]) -> [UInt8] { [0xFF, marker, 0, UInt8(body.count + 2)] + body }
    let oneCodeOfOneBit: [UInt8] = [1] + Array(repeating: 0, count: 15)
    let parts: [[UInt8]] = [
      [0xFF, 0xD8], segment(0xFE, comment), segment(0xDB, [0] + Array(repeating: 32, count: 64)),
      segment(0xC0, [8, 0, 8, 0, 8, 1, 1, 0x11, 0]), segment(0xC4, [0x00] + oneCodeOfOneBit + [4]),
      segment(0xC4, [0x10] + oneCodeOfOneBit + [0]), segment(0xDA, [1, 1, 0, 0, 63, 0]), [0b0000_0011], [0xFF, 0xD9],
    ]
    return parts.flatMap { $0 }
  }

  private static func bits(_ value: Int, _ count: Int) -> String {
    String(value, radix: 2).leftPadded(to: count, with: "0")
  }

  private static func packed(_ bits: [String]) -> [UInt8] {
    let all = Array(bits.joined() + "0000000")
    return stride(from: 0, through: all.count - 8, by: 8).compactMap { UInt8(String(all[$0..<$0 + 8]), radix: 2) }
  }
}
