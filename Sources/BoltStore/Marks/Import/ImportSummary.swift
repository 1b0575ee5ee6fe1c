import BoltBase
import BoltMarks

/// What an import made of its file, and what it did or would do.
package struct ImportSummary {
  package struct Status {
    /// Empty for rows that have none.
    package let words: String
    package let condition: Condition
    package let count: Int
  }

  /// One row as it was understood.
  package struct Example {
    package let origin: String
    package let ground: LonLat
    package var change: MarkChange
    package var condition: Condition
  }

  static let exampleCount = 4

  package var added = 0, updated = 0, unchanged = 0, skipped = 0
  package var idColumn: String?
  package var statusColumns: [String] = []
  /// The one that counts first.
  package var flowColumns: [String] = []
  /// Of pre-plans and equipment: each other column, with the field that it was taken for.
  package var fieldColumns: [(name: String, field: String?)] = []
  /// In words.
  package var placeColumns = ""
  package var examples: [Example] = []
  /// Rows of a list of hydrants that became water sources.
  package var suctionPointCount = 0
  /// The unit of each flow that gets a class, with how many have it.
  package var flowUnits: [Flow.Unit: Int] = [:]
  /// Neither the column nor the user named the unit of a bare number.
  package var isFlowUnitAssumed = false
  /// The commonest first.
  package var statuses: [Status] = []
  /// Marks that came from this list, and that it no longer has.
  package var missing: [Mark] = []
  /// Those of them that it takes out of service.
  package var retired: [Mark] = []
  package var warnings: [String] = []
}
