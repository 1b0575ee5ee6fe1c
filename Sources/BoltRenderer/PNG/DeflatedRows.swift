import BoltCore
import BoltSystem
import CISAL

/// Rows of a PNG, compressed so that they can be joined to rows compressed elsewhere.
package struct DeflatedRows: Codable {
  @Blob var bytes: [UInt8] = []
  /// The Adler-32 sum and the length of the rows before compression.
  var checksum = 1, length = 0

  package init() {}

  package init(_ bitmap: Bitmap, box: PixelBox? = nil, palette: Palette? = nil) {
    let box = box ?? PixelBox(width: bitmap.width, height: bitmap.height)
    let rowLength = 1 + box.width * (palette == nil ? 3 : 1)
    let batch = max(1, (1 << 18) / rowLength)
    let rows = UnsafeMutablePointer<UInt8>.allocate(capacity: batch * rowLength + RowFilter.overrun)
    defer { rows.deallocate() }
    let deflater = Deflater(level: palette == nil ? 1 : 2)
    let matcher = palette.map(Palette.Matcher.init)
    for top in stride(from: 0, to: box.height, by: batch) {
      let count = min(batch, box.height - top)
      for row in 0..<count {
        let source = bitmap.pixels + (box.y + top + row) * bitmap.width + box.x
        let target = rows + row * rowLength
        if let matcher {
          target[0] = RowFilter.plain.rawValue
          matcher.index(source, count: box.width, into: target + 1)
        } else {
          RowFilter.write(source, above: top + row > 0 ? source - bitmap.width : nil, count: box.width, into: target)
        }
      }
      checksum = Int(isal_adler32(UInt32(checksum), rows, UInt64(count * rowLength)))
      deflater.compress(rows, count: count * rowLength, isLast: top + count == box.height, to: &bytes)
    }
    length = rowLength * box.height
  }
}

private final class Deflater {
  private let stream = UnsafeMutablePointer<isal_zstream>.allocate(capacity: 1)
  private let workspace = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 20)
  private let output = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 17)

  init(level: UInt32) {
    // Left as found, stale match tables would make the output depend on what was compressed before.
    UnsafeMutableRawPointer(stream).initializeMemory(
      as: UInt8.self, repeating: 0, count: MemoryLayout<isal_zstream>.size)
    workspace.initialize(repeating: 0)
    isal_deflate_init(stream)
    (stream.pointee.level, stream.pointee.level_buf, stream.pointee.level_buf_size) = (
      level, workspace.baseAddress, UInt32(workspace.count)
    )
  }

  deinit {
    stream.deallocate()
    workspace.deallocate()
    output.deallocate()
  }

  /// The last part ends on a byte boundary without closing the stream, so that other rows can follow.
  func compress(_ input: UnsafeMutablePointer<UInt8>, count: Int, isLast: Bool, to bytes: inout [UInt8]) {
    (stream.pointee.next_in, stream.pointee.avail_in) = (input, UInt32(count))
    stream.pointee.flush = UInt16(isLast ? FULL_FLUSH : NO_FLUSH)
    repeat {
      (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(output.count))
      precondition(isal_deflate(stream) == COMP_OK, "ISA-L refused its parameters")
      bytes.append(contentsOf: UnsafeBufferPointer(rebasing: output[..<(output.count - Int(stream.pointee.avail_out))]))
    } while stream.pointee.avail_in > 0 || stream.pointee.avail_out == 0
  }
}
