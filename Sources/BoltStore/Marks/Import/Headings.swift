import BoltBase
import BoltMarks
import BoltViewModel

/// Tells which of a kind's fields a table's column, or a line of a document, is about.
struct Headings {
  private let kind: MarkKind
  /// The private ones first, so that an owner's name is a contact and not the building's.
  private let fields: [FieldDefinition]

  /// With one of these, a heading is never that of a field which is passed on.
  private static let secretWords = Set("code codes pin combo combination password passcode key keys phone".words)
  private static let plainContactWords = Set("contact contacts name phone telephone number no 1 2 3".words)

  init(of kind: MarkKind, in legend: Legend) {
    self.kind = kind
    let all = kind.fields.map { legend[field: $0] }
    fields = all.filter { !kind.publicFields.contains($0.name) } + all.filter { kind.publicFields.contains($0.name) }
  }

  static func maySpeakOfSecret(_ text: String) -> Bool {
    text.plainWords.contains(where: secretWords.contains) || !PhoneNumber.all(in: text).isEmpty
  }

  private func phrases(_ field: FieldDefinition) -> [String] {
    ([field.name, field.label] + field.headings).map(\.squashed)
  }

  func exactField(for heading: String) -> FieldDefinition? { fields.first { phrases($0).contains(heading.squashed) } }

  /// Nil for a heading that is none of them.
  func field(for heading: String) -> FieldDefinition? {
    if let exact = exactField(for: heading) { return exact }
    let words = heading.plainWords
    let runs = words.indices.flatMap { start in (1...3).map { words[start...].prefix($0).joined() } }
    return fields.first { field in
      guard field.name != MarkField.name, phrases(field).contains(where: runs.contains) else { return false }
      return !kind.publicFields.contains(field.name) || !Self.maySpeakOfSecret(heading)
    }
  }

  /// Each field with its lines. A cell of no known field gets one of its own.
  func lines(of cells: [(heading: String, value: String)]) -> [(name: String, lines: [String])] {
    let named = cells.map { (name: field(for: $0.heading)?.name ?? MarkWords.field($0.heading), cell: $0) }
    return named.map(\.name).distinct.filter { !$0.isEmpty }.map { name in
      let own = named.filter { $0.name == name }.map(\.cell)
      let filled = own.filter { !$0.value.isEmpty }
      switch fields.first(where: { $0.name == name })?.input {
      case .contacts: return (name, Self.contacts(filled))
      case .text where name != MarkField.name, .lines:
        let telling = name == MarkField.hazards ? filled.filter { !PrePlan.saysNothing($0.value) } : filled
        if telling.isEmpty, !filled.isEmpty { return (name, ["None"]) }
        return (name, telling.flatMap { Self.lines(of: $0, as: name, isAlone: own.count == 1) })
      default: return (name, filled.first?.value.lines ?? [])
      }
    }
  }

  /// "Yes" and "3" mean nothing without their heading.
  private static func lines(of cell: (heading: String, value: String), as field: String, isAlone: Bool) -> [String] {
    let speaksForItself = cell.heading.squashed == field.squashed || (isAlone && cell.value.count > "true".count)
    return cell.value.lines.filter { !$0.trimmed.isEmpty }.map {
      speaksForItself ? $0.trimmed : "\(cell.heading): \($0.trimmed)"
    }
  }

  /// A name and the number in the next column make one line.
  private static func contacts(_ cells: [(heading: String, value: String)]) -> [String] {
    var lines: [String] = []
    for (heading, value) in cells {
      if let last = lines.last, PhoneNumber.all(in: last).isEmpty, !value.contains(where: \.isLetter) {
        lines[lines.count - 1] += " " + value
      } else {
        let role = heading.plainWords.filter { !plainContactWords.contains($0) }.joined(separator: " ")
        lines += (role.isEmpty ? value : "\(role.capitalizingFirst): \(value)").lines
      }
    }
    return lines
  }
}
