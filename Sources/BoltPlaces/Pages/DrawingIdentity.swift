import BoltBase

/// What tells one page's map from all others, under any name.
package struct DrawingIdentity: Sendable, Equatable, Packable {
  /// The start of the PDF's hash.
  package private(set) var fileHash = ""
  /// Of what the frame shows: as it is made now, and then as release 1.0 made it, without inline images.
  package private(set) var mapHashes: [String] = []
  package private(set) var sketch = DrawingSample()

  private static let fileHashDigits = 16

  package init() {}

  package init(fileHash: String, mapHashes: [UInt64], sketch: DrawingSample) {
    self.fileHash = String(fileHash.prefix(Self.fileHashDigits))
    self.mapHashes = mapHashes.map { String($0, radix: 16) }
    self.sketch = sketch
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&fileHash, &mapHashes, &sketch) }
}
