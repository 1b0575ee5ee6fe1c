import BoltBase
import BoltMarks

/// Which marks a query wants.
package struct MarkFilter {
  package var kinds: [String] = []
  package var status: String?
  /// Looked for in a mark's text, ref, address, fields and comments.
  package var text: String?
  package var fields: [FieldTest] = []
  /// Of the last change.
  package var since: Timestamp?, until: Timestamp?
  package var onlyAvailable = false
  package var showsRemoved = false

  package init(kinds: [String] = []) { self.kinds = kinds }
}
