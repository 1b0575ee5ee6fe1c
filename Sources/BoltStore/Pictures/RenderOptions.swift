import BoltBase
import BoltGraphics

package struct RenderOptions {
  /// Nil for the binder's own Renders.
  package var folder: String?
  /// Nil for the resolution in bolt.ini.
  package var style: RenderStyle?
  /// All of them if empty.
  package var sheets: [String] = []
  package var force = false
  /// Reads every PNG, even one that was proved whole and shows no sign of a change.
  package var verifies = false
  package var keepsDamaged = false
  package var makesThumbnails = false
  package var makesTiles = false
  /// Part `index`, from 1, of `count`.
  package var shard: (index: Int, count: Int)?

  package init(folder: String? = nil, sheets: [String] = []) {
    self.folder = folder
    self.sheets = sheets
  }

  /// Whether a sheet is in this shard. Every machine gives the same answer, however it spells accents.
  func takes(_ path: String) -> Bool {
    guard let shard else { return true }
    return Fingerprint.bucket(of: path.composed, among: shard.count) == shard.index - 1
  }
}
