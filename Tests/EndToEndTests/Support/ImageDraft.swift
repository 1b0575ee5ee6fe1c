import BoltBase
import TestSupport

/// A small gray picture in any of the encodings that an inline image may have, with the letters EI among its data.
struct ImageDraft {
  enum Encoding: CaseIterable {
    case plain, hex, ascii85, flate, ascii85Flate, hexFlate, predictedFlate, lzw, runLength, jpeg, ascii85JPEG, fax
  }

  private static let side = 8
  private var entries = "/BitsPerComponent 8"
  /// The outermost first.
  private var filters: [(long: String, short: String)] = []
  private var data: [UInt8]

  init(_ encoding: Encoding, random: inout Seeded) {
    data = Self.pixels(random: &random)
    compress(as: encoding, random: &random)
    switch encoding {
    case .hex, .hexFlate: wrap("ASCIIHexDecode", "AHx", Array((data.hex + ">").utf8))
    case .ascii85, .ascii85Flate, .ascii85JPEG: wrap("ASCII85Decode", "A85", Self.ascii85(data))
    default: break
    }
  }

  /// Noise with something in it that looks like the end of an image. Now and then, one flat color instead.
  private static func pixels(random: inout Seeded) -> [UInt8] {
    let traps = ["\nEI\n", " EI Q ", "EI(", "\r\nEI\r\nq 1 0 0 1 0 0 cm ", "~>", "%"]
    var pixels = (0..<side * side).map { _ in UInt8.random(in: 0...255, using: &random) }
    let trap = Array(random.pick(traps).utf8)
    let start = Int.random(in: 0...pixels.count - trap.count, using: &random)
    pixels.replaceSubrange(start..<start + trap.count, with: trap)
    // In ASCII85 these four bytes read "EI" and three more letters.
    pixels.replaceSubrange(1..<5, with: [0x71, 0x80, 0x00, 0x00])
    let isFlat = Int.random(in: 0..<6, using: &random) == 0
    return isFlat ? pixels.map { _ in pixels[0] } : pixels
  }

  private mutating func compress(as encoding: Encoding, random: inout Seeded) {
    let pixels = data
    switch encoding {
    case .plain, .hex, .ascii85: break
    case .flate, .ascii85Flate, .hexFlate: wrap("FlateDecode", "Fl", Self.deflated(pixels))
    case .predictedFlate:
      entries += " /DecodeParms << /Predictor 12 /Columns \(Self.side) >>"
      let upFilter: UInt8 = 2
      let rows = stride(from: 0, to: pixels.count, by: Self.side).flatMap { [upFilter] + pixels[$0..<$0 + Self.side] }
      wrap("FlateDecode", "Fl", Self.deflated(rows))
    case .lzw:
      let clearTable = 256
      let endOfData = 257
      let codes = [clearTable] + pixels.map(Int.init) + [endOfData]
      wrap("LZWDecode", "LZW", Self.packed(codes.map { Self.bits($0, count: 9) }))
    case .runLength:
      let endOfData: UInt8 = 128
      wrap("RunLengthDecode", "RL", [UInt8(pixels.count - 1)] + pixels + [endOfData])
    case .jpeg, .ascii85JPEG: wrap("DCTDecode", "DCT", Self.jpeg(comment: pixels))
    case .fax:
      entries = "/BitsPerComponent 1 /DecodeParms << /K -1 /Columns \(Self.side) >>"
      let halfBlackRow = "001" + "1011" + "011"
      let sameRows = String(repeating: "11", count: Self.side - 1)
      let endOfBlock = Bool.random(using: &random) ? "000000000001000000000001" : ""
      wrap("CCITTFaxDecode", "CCF", Self.packed([halfBlackRow, sameRows, endOfBlock]))
    }
  }

  private mutating func wrap(_ long: String, _ short: String, _ encoded: [UInt8]) {
    filters.insert((long, short), at: 0)
    data = encoded
  }

  private func filterEntry(_ key: String, _ names: [String]) -> String {
    guard !names.isEmpty else { return "" }
    let list = names.map { "/" + $0 }.joined(separator: " ")
    return names.count == 1 ? "/\(key) \(list)" : "/\(key) [\(list)]"
  }

  var inline: [UInt8] {
    let header = "BI /W \(Self.side) /H \(Self.side) /CS /G \(entries) \(filterEntry("F", filters.map(\.short))) ID\n"
    return Array(header.utf8) + data + Array("\nEI".utf8)
  }

  var asObject: (entries: String, data: [UInt8]) {
    let size = "/Width \(Self.side) /Height \(Self.side)"
    let filter = filterEntry("Filter", filters.map(\.long))
    return ("/Subtype /Image \(size) /ColorSpace /DeviceGray \(entries) \(filter)", data)
  }

  /// One stored block, in which the bytes stand as they are.
  private static func deflated(_ bytes: [UInt8]) -> [UInt8] {
    let zlibHeader: [UInt8] = [0x78, 0x01]
    let lastStoredBlock: UInt8 = 1
    let length = [UInt8(bytes.count), 0]
    let blockHeader = [lastStoredBlock] + length + length.map { ~$0 }
    return zlibHeader + blockHeader + bytes + adler32(bytes)
  }

  private static func adler32(_ bytes: [UInt8]) -> [UInt8] {
    let modulus = 65521
    var low = 1
    var high = 0
    for byte in bytes {
      low = (low + Int(byte)) % modulus
      high = (high + low) % modulus
    }
    return [high, low].flatMap { [UInt8($0 / 256), UInt8($0 % 256)] }
  }

  /// With a line break after every EI, as happens by chance in ArcMap's lines.
  private static func ascii85(_ bytes: [UInt8]) -> [UInt8] {
    let placeValues = [52_200_625, 614_125, 7225, 85, 1]
    let zeroDigit = UInt8(ascii: "!")
    let letters = stride(from: 0, to: bytes.count, by: 4).flatMap { start in
      let group = bytes[start...].prefix(4)
      let value = (group + [0, 0, 0]).prefix(4).reduce(0) { $0 * 256 + Int($1) }
      return placeValues.map { zeroDigit + UInt8(value / $0 % 85) }.prefix(group.count + 1)
    }
    return Array((String(utf8: letters).replacing("EI", with: "EI\r\n") + "~>").utf8)
  }

  /// One flat, dark block.
  private static func jpeg(comment: [UInt8]) -> [UInt8] {
    func segment(_ marker: UInt8, _ body: [UInt8]) -> [UInt8] { [0xFF, marker, 0, UInt8(body.count + 2)] + body }
    let oneCodeOfOneBit: [UInt8] = [1] + Array(repeating: 0, count: 15)
    let startOfImage: [UInt8] = [0xFF, 0xD8]
    let note = segment(0xFE, comment)
    let quantization = segment(0xDB, [0] + Array(repeating: 32, count: 64))
    let grayFrame = segment(0xC0, [8, 0, 8, 0, 8, 1, 1, 0x11, 0])
    let dcCodes = segment(0xC4, [0x00] + oneCodeOfOneBit + [4])
    let acCodes = segment(0xC4, [0x10] + oneCodeOfOneBit + [0])
    let startOfScan = segment(0xDA, [1, 1, 0, 0, 63, 0])
    let block: [UInt8] = [0b0000_0011]
    let endOfImage: [UInt8] = [0xFF, 0xD9]
    return [startOfImage, note, quantization, grayFrame, dcCodes, acCodes, startOfScan, block, endOfImage].flatMap {
      $0
    }
  }

  private static func bits(_ value: Int, count: Int) -> String {
    String(value, radix: 2).leftPadded(to: count, with: "0")
  }

  /// Eight to a byte, with zeros to fill the last.
  private static func packed(_ bits: [String]) -> [UInt8] {
    let all = Array(bits.joined() + "0000000")
    return stride(from: 0, through: all.count - 8, by: 8).compactMap { UInt8(String(all[$0..<$0 + 8]), radix: 2) }
  }
}
