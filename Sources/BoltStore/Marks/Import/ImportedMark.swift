import BoltBase
import BoltMarks
import BoltSystem

/// One mark as a table or the maps give it.
struct ImportedMark {
  let id: String
  var change: MarkChange
  /// The row, for messages.
  let origin: String
  var time: Timestamp?

  /// The same on any device that imports the same file. It is stored, so what goes into it must never change.
  static func id(kind: String, key: String) -> String {
    var hash = SHA256()
    hash.add(Array("\(kind)\n\(key)".utf8))
    return Array(hash.digest.prefix(8)).hex
  }
}
