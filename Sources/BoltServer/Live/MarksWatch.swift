import BoltBase
import BoltStore
import BoltSystem
import Synchronization

/// The stamp of the log, for many requests a second. Files are added and replaced by renaming, which the folder's own
/// status shows at once. A change in place, or on a share, waits for the next look inside.
final class MarksWatch: Sendable {
  private let root: String
  private let last = Mutex((folder: "", stamp: "", nextLook: 0.0))
  /// The files of the log that were last found damaged, by path.
  let damaged = Mutex<[String]>([])

  /// Looking inside may take this share of the time.
  private static let shareOfTime = 0.01

  init(root: String) { self.root = root }

  var stamp: String {
    last.withLock { last in
      let (start, folder) = (Clock.uptime, Stamp([FoundFile(root / Listing.marksFolder)]).text)
      guard folder != last.folder || start >= last.nextLook else { return last.stamp }
      let stamp = BinderFolder.marksStamp(in: root, damaged: damaged.withLock { $0 })
      last = (folder, stamp, start + (Clock.uptime - start) / Self.shareOfTime)
      return stamp
    }
  }
}
