import BoltBase
import BoltKit
import BoltLayout
import BoltSystem
import Synchronization

/// Tells whether the served path still leads to the binder. Another folder may take its place, as when editions are
/// swapped by renaming, and counts only if it has the binder's maps.
final class ServedFolder: Sendable {
  private let root: String
  private let known: Mutex<(folder: Descriptor, series: MapSeries)>

  static let gone = "The binder has been moved or deleted. Put it back, or serve it from its new place."

  init(_ binder: Binder) throws {
    root = binder.folder.root
    known = Mutex((try Descriptor(reading: root), try binder.load(.sheets).series))
  }

  var isInPlace: Bool { known.withLock { $0.folder.isOpen(on: root) } }

  /// Takes what now lies at the path for the binder, or refuses it.
  func follow(_ binder: Binder) throws {
    let (folder, series) = (try Descriptor(reading: root), try binder.load(.sheets).series)
    try known.withLock { known in
      if !known.folder.isOpen(on: root) {
        let missing = known.series.sheets(missingFrom: series)
        guard missing.count * 2 < known.series.sheets.count else {
          throw BoltError(root, "it is another binder now", Self.gone)
        }
      }
      known = (folder, series)
    }
  }
}
