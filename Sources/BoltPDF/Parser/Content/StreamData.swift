import CISAL

/// A stream's decoded bytes, and how far they can be trusted.
struct StreamData {
  enum State { case whole, wrongChecksum, broken }

  var bytes: [UInt8] = []
  var state = State.whole
  /// The decoded length, even where the bytes were not kept.
  var count = 0

  private static let zlibHeaderLength = 2
  /// How a deflate stream ends that was flushed but not closed: with an empty stored block.
  private static let flushMarker: [UInt8] = [0, 0, 0xFF, 0xFF]
  private static let chunkLength = 256 * 1024
  /// A guess at how many times longer a stream becomes, and the most room that is set aside on that guess.
  private static let likelyExpansion = 12
  private static let mostReserved = 32 * 1024 * 1024

  /// Keeps the first `most` bytes. With none to keep, a Flate stream is only measured, any predictor's bytes included.
  init(_ stream: PDFObject, keeping most: Int = .max) {
    let filters = stream["Filter"].oneOrMany
    let canInflateHere = filters.last.map(Filter.init) == .flate && (most == 0 || !Self.isPredicted(stream))
    if canInflateHere, let packed = Self.data(of: stream, undoing: filters.dropLast()) {
      inflate(packed, keeping: most)
    } else if let decoded = stream.data(decoded: !filters.isEmpty) {
      bytes = decoded.count > most ? Array(decoded[..<most]) : decoded
      count = decoded.count
    } else {
      state = .broken
    }
  }

  static func isPredicted(_ stream: PDFObject) -> Bool {
    stream["DecodeParms"].oneOrMany.contains { ($0["Predictor"].number ?? 1) > 1 }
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
    guard packed.count > Self.zlibHeaderLength else { return }
    let inflater = UnsafeMutablePointer<inflate_state>.allocate(capacity: 1)
    let chunk = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: Self.chunkLength)
    defer {
      inflater.deallocate()
      chunk.deallocate()
    }
    isal_inflate_init(inflater)
    inflater.pointee.crc_flag = UInt32(ISAL_ZLIB_NO_HDR_VER)
    let likelyCount = min(packed.count * Self.likelyExpansion, Self.mostReserved)
    bytes.reserveCapacity(most < .max ? most : likelyCount)
    packed.withUnsafeBufferPointer { input in
      inflater.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)?.advanced(by: Self.zlibHeaderLength)
      inflater.pointee.avail_in = UInt32(clamping: input.count - Self.zlibHeaderLength)
      while true {
        inflater.pointee.next_out = chunk.baseAddress
        inflater.pointee.avail_out = UInt32(chunk.count)
        let result = isal_inflate(inflater)
        let produced = chunk.count - Int(inflater.pointee.avail_out)
        count += produced
        bytes.append(contentsOf: UnsafeBufferPointer(rebasing: chunk[..<min(produced, most - bytes.count)]))
        if let ending = Self.ending(result, at: inflater.pointee.block_state, isStalled: produced == 0, of: packed) {
          state = ending
          return
        }
      }
    }
  }

  /// What a round of inflating shows of the stream. Nil if there is more to come.
  private static func ending(_ result: Int32, at stage: isal_block_state, isStalled: Bool, of packed: [UInt8]) -> State?
  {
    let lacksChecksum = isStalled && stage == ISAL_CHECKSUM_CHECK
    if result == ISAL_INCORRECT_CHECKSUM || lacksChecksum { return .wrongChecksum }
    guard result == ISAL_DECOMP_OK else { return .broken }
    if stage == ISAL_BLOCK_FINISH { return .whole }
    guard isStalled else { return nil }
    // Some producers flush their last block without marking it as the last.
    return packed.suffix(flushMarker.count).elementsEqual(flushMarker) ? .wrongChecksum : .broken
  }
}
