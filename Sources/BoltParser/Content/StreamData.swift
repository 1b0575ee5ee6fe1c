import BoltCore
import CISAL

/// A stream's decoded bytes, and how far they can be trusted.
struct StreamData {
  enum State { case whole, wrongChecksum, broken }

  var bytes: [UInt8] = []
  var state = State.whole
  /// The decoded length, even where the bytes were not kept.
  var count = 0

  /// Keeps the first `most` bytes. With none to keep, a Flate stream is only measured, any predictor's bytes included.
  init(_ stream: PDFObject, keeping most: Int = .max) {
    let filters = stream["Filter"].oneOrMany
    if filters.last.map(Filter.init) == .flate, most == 0 || !Self.isPredicted(stream),
      let packed = Self.data(of: stream, undoing: filters.dropLast())
    {
      inflate(packed, keeping: most)
    } else if let decoded = stream.data(decoded: !filters.isEmpty) {
      bytes = decoded.count > most ? Array(decoded[..<most]) : decoded
      count = decoded.count
    } else {
      state = .broken
    }
  }

  static func isPredicted(_ stream: PDFObject) -> Bool {
    stream["DecodeParms"].oneOrMany.contains { $0["Predictor"].number ?? 1 > 1 }
  }

  /// Nil if those filters fail, or take parameters.
  private static func data(of stream: PDFObject, undoing filters: [PDFObject]) -> [UInt8]? {
    guard let stored = stream.data(decoded: false) else { return nil }
    guard !filters.isEmpty else { return stored }
    guard stream["DecodeParms"].items.prefix(filters.count).allSatisfy(\.isNull) else { return nil }
    let scratch = PDFDocument()
    let outer = scratch.stream(stored)
    outer["Filter"] = scratch.array(filters.map { scratch.name($0.name ?? "") })
    return outer.data(decoded: true)
  }

  /// ISA-L inflates several times as fast as poppler or zlib, and tells a cut stream from a whole one.
  private mutating func inflate(_ packed: [UInt8], keeping most: Int) {
    guard packed.count > 2 else { return }
    let inflater = UnsafeMutablePointer<inflate_state>.allocate(capacity: 1)
    let chunk = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 18)
    defer {
      inflater.deallocate()
      chunk.deallocate()
    }
    isal_inflate_init(inflater)
    inflater.pointee.crc_flag = UInt32(ISAL_ZLIB_NO_HDR_VER)
    bytes.reserveCapacity(most < .max ? most : min(packed.count * 12, 1 << 25))
    packed.withUnsafeBufferPointer { input in
      inflater.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)?.advanced(by: 2)
      inflater.pointee.avail_in = UInt32(clamping: input.count - 2)
      while true {
        (inflater.pointee.next_out, inflater.pointee.avail_out) = (chunk.baseAddress, UInt32(chunk.count))
        let result = isal_inflate(inflater)
        let produced = chunk.count - Int(inflater.pointee.avail_out)
        count += produced
        bytes.append(contentsOf: UnsafeBufferPointer(rebasing: chunk[..<min(produced, most - bytes.count)]))
        if result == ISAL_INCORRECT_CHECKSUM || (produced == 0 && inflater.pointee.block_state == ISAL_CHECKSUM_CHECK) {
          state = .wrongChecksum
          return
        }
        if result == ISAL_DECOMP_OK, inflater.pointee.block_state == ISAL_BLOCK_FINISH { return }
        if result != ISAL_DECOMP_OK || produced == 0 {
          // Some producers flush their last block without marking it as the last.
          state = result == ISAL_DECOMP_OK && packed.suffix(4) == [0, 0, 255, 255] ? .wrongChecksum : .broken
          return
        }
      }
    }
  }
}
