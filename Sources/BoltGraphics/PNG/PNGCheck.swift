import BoltSystem

/// Tells whether a PNG on disk is Bolt's, and whether it is whole.
extension PNG {
  private static let headerDataLength = 13
  /// The text chunk with the key comes right after the header chunk.
  private static let keyChunkStart = signature.count + Chunk.frameLength + headerDataLength
  private static let keywordStart = keyChunkStart + Chunk.headLength
  /// So much of a file holds any key.
  private static let headLength = 1024

  /// The key of a PNG that Bolt wrote, without checking the rest of the file.
  package static func claimedKey(of path: String) -> String? { head(of: path).flatMap(key(in:)) }

  /// Whether a file is a PNG of Bolt's, or what a power cut or a stopped copy has left of one.
  package static func isBolts(_ path: String) -> Bool {
    guard FileStatus(path)?.isFile == true, let head = head(of: path) else { return false }
    return isBolts(head: head)
  }

  /// The key of a PNG that Bolt wrote, if every chunk is intact up to the last.
  package static func key(ofWhole path: String) -> String? {
    guard FileStatus(path)?.isFile == true, let bytes = try? Files.read(path, mostMegabytes: .max) else { return nil }
    guard let key = key(in: bytes), isWhole(bytes) else { return nil }
    return key
  }

  static func isBolts(head: [UInt8]) -> Bool {
    let isCutBeforeKey = head.count < keywordStart + keyword.count && zip(head, signature).allSatisfy { $0 == $1 }
    let isZeroed = head.allSatisfy { $0 == 0 }
    return key(in: head) != nil || isCutBeforeKey || isZeroed
  }

  static func isWhole(_ bytes: [UInt8]) -> Bool {
    var start = signature.count
    while let end = Chunk.end(ofIntactChunkIn: bytes, at: start) {
      if Chunk.hasType("IEND", in: bytes, at: start) { return end == bytes.count }
      start = end
    }
    return false
  }

  static func key(in bytes: [UInt8]) -> String? {
    guard bytes.count > keywordStart, bytes.starts(with: signature) else { return nil }
    let rest = bytes[keywordStart...]
    guard Chunk.hasType("tEXt", in: bytes, at: keyChunkStart), rest.starts(with: keyword) else { return nil }
    let text = rest.prefix(Chunk.number(in: bytes, at: keyChunkStart))
    return String(utf8: text.dropFirst(keyword.count))
  }

  private static func head(of path: String) -> [UInt8]? { try? Descriptor(reading: path).read(most: headLength) }
}
