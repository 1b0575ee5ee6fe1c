import BoltCore
import BoltIndex
import BoltSystem

/// Which marks a query wants.
package struct MarkFilter {
  /// `flow>=1000`, `tools~jaws` or `priority=1`.
  package struct FieldTest {
    let name: String, relation: String, value: String

    package init(_ text: String) throws {
      guard let start = text.firstIndex(where: { "=<>~!".contains($0) }), start > text.startIndex else {
        throw BoltError(text, "it is no test of a field", "Write NAME=VALUE, NAME~PART, NAME>NUMBER or NAME<=NUMBER.")
      }
      relation = ["<=", ">=", "!="].first { text[start...].hasPrefix($0) } ?? String(text[start])
      (name, value) = (
        Mark.fieldName(String(text[..<start])), String(text[start...].dropFirst(relation.count)).trimmed.folded
      )
      guard ["=", "~", "!="].contains(relation) || (relation != "!" && Double(decimal: value) != nil) else {
        throw BoltError(text, "\(relation) needs a number")
      }
    }

    func holds(for mark: Mark) -> Bool {
      guard let own = mark[field: name]?.folded else { return relation == "!=" }
      guard relation != "~" else { return own.has(value) }
      guard let wanted = Double(decimal: value), let number = Mark.number(in: own) else {
        return relation == "=" ? own == value : relation == "!=" && own != value
      }
      return (number == wanted && relation.has("=") && relation != "!=")
        || (number < wanted && (relation.has("<") || relation == "!="))
        || (number > wanted && (relation.has(">") || relation == "!="))
    }
  }

  package var kinds: [String] = [], sheet: String?, status: String?, text: String?, fields: [FieldTest] = []
  /// Of the last change.
  package var since: Timestamp?, until: Timestamp?
  package var onlyAvailable = false, showsRemoved = false
  /// Longitudes and latitudes. Marks with no place on the ground pass.
  var area: Rect?

  package init(kinds: [String] = []) { self.kinds = kinds }

  /// The tests that the cache's columns cannot make exactly.
  func passes(_ mark: Mark) -> Bool {
    (!onlyAvailable || mark.isAvailable()) && fields.allSatisfy { $0.holds(for: mark) }
  }
}
