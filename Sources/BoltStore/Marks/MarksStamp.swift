import BoltBase
import BoltSystem
import BoltTables

extension BinderFolder {
  /// With more files than this, the log of marks is known by their names, and is not looked at file by file.
  package static let longLog = 500

  /// Of the log of marks in the binder at `root`, as it is now. `damaged` are paths of files that may yet be completed.
  package static func marksStamp(in root: String, damaged: [String] = []) -> String {
    let folder = root / Listing.marksFolder
    var (count, sum) = (0, 0)
    let first = try? Files.names(in: folder) { entry in
      count += 1
      sum &+= entry.key
      return count > longLog
    }
    guard count > longLog else { return Stamp((first ?? []).map { FoundFile($0, in: folder) }).text }
    return String(UInt(bitPattern: sum), radix: 16) + Stamp(damaged.map { FoundFile($0, in: root) }).text
  }
}
