import BoltBase
import CLinux

/// A name in a folder, while that is being listed.
package struct FolderEntry {
  let bytes: UnsafeRawBufferPointer

  /// Stands for the name where there are tens of thousands. `.bolt/sync.json` stores these, so it must never change.
  package var key: Int {
    var print = Fingerprint()
    let wordsEnd = bytes.count / 8 * 8
    for start in stride(from: 0, to: wordsEnd, by: 8) {
      print.mix(UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: start, as: UInt64.self)))
    }
    for byte in bytes[wordsEnd...] { print.mix(UInt64(byte)) }
    return Int(truncatingIfNeeded: print.value)
  }

  package static func key(of name: String) -> Int { Array(name.utf8).withUnsafeBytes { FolderEntry(bytes: $0).key } }
}
