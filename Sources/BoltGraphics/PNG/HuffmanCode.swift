import CISAL

/// Deflates without looking for repeats. The grain of a photo has none worth finding, and this is four times as fast.
/// ISA-L makes the code, but has no way to use it so.
struct HuffmanCode {
  /// The lowest bit comes first.
  private struct Bits {
    var value: UInt32 = 0, count: UInt32 = 0
  }

  private let header: [Bits]
  /// For each byte, and then for the end of a block.
  private let codes: [Bits]
  /// For any two bytes, the first lowest.
  private let pairs: [Bits]

  private static let endOfBlock = 256
  private static let longestCode = 15
  /// With what is left of a byte, so many bits fit into a word.
  private static let mostBitsAtOnce: UInt32 = 56
  /// An empty stored block, less its first three bits, which are zeros. It ends on a byte boundary.
  private static let flushMarker: [UInt8] = [0, 0, 0xFF, 0xFF]

  /// Suits bytes like these, and can spell any.
  init(fitting sample: UnsafeBufferPointer<UInt8>) {
    let histogram = UnsafeMutablePointer<isal_huff_histogram>.allocate(capacity: 1)
    defer { histogram.deallocate() }
    UnsafeMutableRawPointer(histogram).initializeMemory(
      as: UInt8.self, repeating: 0, count: MemoryLayout<isal_huff_histogram>.size)
    withUnsafeMutableBytes(of: &histogram.pointee.lit_len_histogram) { bytes in
      let counts = bytes.bindMemory(to: UInt64.self)
      for byte in sample { counts[Int(byte)] += 1 }
    }
    var tables = isal_hufftables()
    isal_create_hufftables(&tables, histogram)
    let (wholeBytes, lastBits) = (Int(tables.deflate_hdr_count), tables.deflate_hdr_extra_bits)
    var header = withUnsafeBytes(of: tables.deflate_hdr) { $0[...wholeBytes].map { Bits(value: UInt32($0), count: 8) } }
    header[wholeBytes] = Bits(value: header[wholeBytes].value & ~(.max << lastBits), count: lastBits)
    // The first bit would mark the block as the stream's last.
    header[0].value &= ~1
    self.header = header
    let values = withUnsafeBytes(of: tables.lit_table) { Array($0.bindMemory(to: UInt16.self)) }
    let counts = withUnsafeBytes(of: tables.lit_table_sizes) { Array($0) }
    let codes = (0...Self.endOfBlock).map { Bits(value: UInt32(values[$0]), count: UInt32(counts[$0])) }
    self.codes = codes
    pairs = (0..<256 * 256).map { pair in
      let (first, second) = (codes[pair % 256], codes[pair / 256])
      return Bits(value: first.value | second.value &<< first.count, count: first.count &+ second.count)
    }
  }

  /// One block, which starts and ends on a byte boundary.
  func compress(_ input: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    let room = header.count + input.count * Self.longestCode / 8 + 32
    var block = [UInt8](unsafeUninitializedCapacity: room) { output, length in
      var writer = BitWriter(output: UnsafeMutableRawBufferPointer(output))
      for bits in header { writer.write(bits) }
      let whole = input.count / 8 * 8
      pairs.withUnsafeBufferPointer { Self.write(UnsafeRawBufferPointer(input), count: whole, by: $0, to: &writer) }
      for byte in input[whole...] { writer.write(codes[Int(byte)]) }
      writer.write(codes[Self.endOfBlock])
      writer.write(Bits(value: 0, count: 3))
      length = writer.length + (writer.waitingCount > 0 ? 1 : 0)
    }
    block += Self.flushMarker
    return block
  }

  /// Eight bytes at a time.
  private static func write(
    _ input: UnsafeRawBufferPointer, count: Int, by pairs: UnsafeBufferPointer<Bits>, to shared: inout BitWriter
  ) {
    // A copy can stay in registers.
    var writer = shared
    func pair(at offset: Int) -> Bits {
      pairs[Int(input.loadUnaligned(fromByteOffset: offset, as: UInt16.self).littleEndian)]
    }
    for group in 0..<count / 8 {
      let start = group &* 8
      let (a, b, c, d) = (pair(at: start), pair(at: start &+ 2), pair(at: start &+ 4), pair(at: start &+ 6))
      let isLong = a.count &+ b.count &+ c.count &+ d.count > mostBitsAtOnce
      writer.add(a, storing: isLong)
      writer.add(b, storing: isLong)
      writer.add(c, storing: isLong)
      writer.write(d)
    }
    shared = writer
  }

  private struct BitWriter {
    let output: UnsafeMutableRawBufferPointer
    /// In whole bytes.
    var length = 0
    var waiting: UInt64 = 0, waitingCount: UInt32 = 0

    @inline(__always) mutating func add(_ bits: Bits, storing: Bool) {
      waiting |= UInt64(bits.value) &<< waitingCount
      waitingCount &+= bits.count
      if storing { store() }
    }

    /// Stores all that waits, and counts the bytes that are whole.
    @inline(__always) mutating func store() {
      output.storeBytes(of: waiting.littleEndian, toByteOffset: length, as: UInt64.self)
      length &+= Int(waitingCount / 8)
      waiting &>>= UInt64(waitingCount / 8 * 8)
      waitingCount %= 8
    }

    @inline(__always) mutating func write(_ bits: Bits) { add(bits, storing: true) }
  }
}
