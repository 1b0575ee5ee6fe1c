import BoltBase
import BoltGraphics
import BoltKit
import BoltSystem
import Synchronization

/// Finds the files of pictures and tiles for the server's threads, and has the missing ones drawn.
final class Pictures: Sendable {
  private final class Renderer: Sendable { let lock = Mutex(()) }

  private let open: @Sendable () throws -> Binder
  /// One for each worker process that may draw at once. A picture always takes the same one, so it is drawn once.
  private let easels: [Renderer]
  /// Those known to be whole, as they were then.
  private let verified = Mutex<[String: FoundFile]>([:])

  init(drawingAtOnce count: Int, open: @escaping @Sendable () throws -> Binder) {
    self.open = open
    easels = (0..<count).map { _ in Renderer() }
  }

  func file(of picture: PagePicture, tile: String?, isCompact: Bool) throws -> String {
    let path = tile.map { TilePyramid.folder(for: picture.path) / $0 } ?? picture.path
    let key = "\(picture.hash) \(isCompact) \(path)"
    if let file = verifiedFile(key) { return file }
    return try easels[Fingerprint.bucket(of: picture.path, among: easels.count)].lock.withLock { _ in
      // Another thread may have drawn it while this one waited.
      if let file = verifiedFile(key) { return file }
      let file = try open().renders.file(
        at: path, ofSheet: picture.sheet, page: picture.page, isTile: tile != nil, isCompact: isCompact)
      guard PNG.claimedKey(of: file).flatMap(RenderKey.init)?.sourceHash == picture.hash else {
        throw HTTPResponse(.conflict, "\(picture.sheet) has changed; a new edition is on its way.")
      }
      verified.withLock { $0[key] = FoundFile(file) }
      return file
    }
  }

  private func verifiedFile(_ key: String) -> String? {
    guard let known = verified.withLock({ $0[key] }), let status = FileStatus(known.path) else { return nil }
    return status == known.status ? known.path : nil
  }
}
