import BoltBase
import BoltStore

/// Which published edition something is, and which came before it. Two copies whose histories meet are one binder.
struct Lineage: Codable, Equatable {
  /// The hash of its files, a hyphen and a random part: the same files may be published again to undo a mistake.
  /// Before release 1.2 it was the hash alone.
  let id: String
  let published: Timestamp
  /// The ids of all earlier editions, the oldest first. Nil if a release before 1.2 published it.
  let follows: [String]?
  var size: EditionSize?
  /// A hash of what is drawn in this edition and in each earlier one, by which an old export is known.
  var drawings: [String]?
  /// When this edition or one before it was last published by force, over all that had been published there.
  var forced: Timestamp?

  var history: [String] { (follows ?? []) + [id] }
  var edition: String { Self.edition(of: id) }

  static func edition(of id: String) -> String { id.cut(at: "-")?.before ?? id }
}
