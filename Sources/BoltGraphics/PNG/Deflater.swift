import CISAL

/// One of ISA-L's deflate streams.
final class Deflater {
  private let stream = UnsafeMutablePointer<isal_zstream>.allocate(capacity: 1)
  private let workspace = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1024 * 1024)
  private let output = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 128 * 1024)
  private var hasNoHistory = true

  init(level: UInt32) {
    // Left as found, stale match tables would make the output depend on what was compressed before.
    UnsafeMutableRawPointer(stream).initializeMemory(
      as: UInt8.self, repeating: 0, count: MemoryLayout<isal_zstream>.size)
    workspace.initialize(repeating: 0)
    isal_deflate_init(stream)
    stream.pointee.level = level
    stream.pointee.level_buf = workspace.baseAddress
    stream.pointee.level_buf_size = UInt32(workspace.count)
  }

  deinit {
    stream.deallocate()
    workspace.deallocate()
    output.deallocate()
  }

  /// The last part of a run ends on a byte boundary, and no later one refers back to it, so that other rows can follow.
  func compress(_ part: UnsafeMutableBufferPointer<UInt8>, isLast: Bool, to bytes: inout [UInt8]) {
    guard let input = part.baseAddress, case let count = part.count else { return }
    // Left to ISA-L's fast loop, a first byte makes one output in a few thousand vary with memory addresses.
    let head = hasNoHistory && count > 1 ? 1 : 0
    hasNoHistory = isLast
    if head > 0 { compress(input, count: head, flush: SYNC_FLUSH, to: &bytes) }
    compress(input + head, count: count - head, flush: isLast ? FULL_FLUSH : NO_FLUSH, to: &bytes)
  }

  /// A whole stream at once.
  fileprivate func gzip(_ bytes: [UInt8]) -> [UInt8]? {
    var (input, packed) = (bytes, bytes)
    stream.pointee.gzip_flag = UInt16(IGZIP_GZIP)
    stream.pointee.end_of_stream = 1
    stream.pointee.avail_in = UInt32(clamping: bytes.count)
    stream.pointee.avail_out = UInt32(clamping: bytes.count)
    let status = input.withUnsafeMutableBufferPointer { input in
      packed.withUnsafeMutableBufferPointer { packed in
        stream.pointee.next_in = input.baseAddress
        stream.pointee.next_out = packed.baseAddress
        return isal_deflate_stateless(stream)
      }
    }
    return status == COMP_OK ? Array(packed.prefix(Int(stream.pointee.total_out))) : nil
  }

  private func compress(_ input: UnsafeMutablePointer<UInt8>, count: Int, flush: Int32, to bytes: inout [UInt8]) {
    stream.pointee.next_in = input
    stream.pointee.avail_in = UInt32(count)
    stream.pointee.flush = UInt16(flush)
    repeat {
      stream.pointee.next_out = output.baseAddress
      stream.pointee.avail_out = UInt32(output.count)
      precondition(isal_deflate(stream) == COMP_OK, "ISA-L refused its parameters")
      let produced = output.count - Int(stream.pointee.avail_out)
      bytes.append(contentsOf: UnsafeBufferPointer(rebasing: output[..<produced]))
    } while stream.pointee.avail_in > 0 || stream.pointee.avail_out == 0
  }
}

extension [UInt8] {
  /// Nil if that is no shorter.
  package var gzipped: [UInt8]? { Deflater(level: 3).gzip(self) }
}
