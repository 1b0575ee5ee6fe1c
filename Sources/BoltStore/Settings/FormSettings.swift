import BoltBase
import BoltMarks

/// The [field NAME], [form NAME] and [report NAME] sections of bolt.ini. Each changes a built-in one, or adds its own.
extension Legend {
  static let formSettingKeys = [
    "field": ["label", "type", "choices", "example", "headings"],
    "form": ["name", "kinds", "checks", "fields", "required", "every", "date_field"],
    "report": ["name", "kind", "form", "rows", "order", "columns"],
  ]

  /// False if the entry's key is none that its section has.
  mutating func readFormSetting(_ entry: INIFile.Entry) throws -> Bool {
    let id = entry.section == "field" ? MarkWords.field(entry.subject) : MarkWords.kind(entry.subject)
    guard !id.isEmpty else {
      throw BoltError(
        entry.origin, "this [\(entry.section)] section has no name", "Write it as [\(entry.section) NAME].")
    }
    guard Self.formSettingKeys[entry.section]?.contains(entry.key) == true else { return false }
    switch entry.section {
    case "field": try fields.change(where: { $0.name == id }, adding: FieldDefinition(id), by: { try $0.read(entry) })
    case "form": try forms.change(where: { $0.id == id }, adding: Form(id, entry.subject), by: { try $0.read(entry) })
    default:
      try reports.change(where: { $0.id == id }, adding: ReportLayout(id, entry.subject), by: { try $0.read(entry) })
    }
    return true
  }

  /// Of what the sections name, once all have been read.
  var formWarnings: [String] {
    let known = kinds.map(\.id)
    let ofForms = forms.compactMap { form -> String? in
      if form.kinds.isEmpty { return "[form \(form.id)] has no kinds, so no mark offers it." }
      if let odd = form.required.first(where: { !form.fields.contains($0) }) {
        return "[form \(form.id)] requires \(odd), which is none of its fields."
      }
      return form.kinds.first { !known.contains($0) }.map {
        "[form \(form.id)] is for \($0), which is no kind. \($0.suggestion(among: known))"
      }
    }
    let ofReports = reports.compactMap { report -> String? in
      if let form = report.form, !forms.contains(where: { $0.id == form }) {
        return "[report \(report.id)] names \(form), which is no form."
      }
      return known.contains(report.kind) ? nil : "[report \(report.id)] lists \(report.kind), which is no kind."
    }
    return ofForms + ofReports
  }
}

extension Array {
  fileprivate mutating func change(
    where isIt: (Element) -> Bool, adding new: Element, by body: (inout Element) throws -> Void
  ) rethrows {
    if !contains(where: isIt) { append(new) }
    if let index = firstIndex(where: isIt) { try body(&self[index]) }
  }
}

extension INIFile.Entry {
  fileprivate func choice<Value: RawRepresentable<String> & CaseIterable>() throws -> Value {
    guard let chosen = Value(rawValue: value.lowercased()) else {
      throw invalid(Value.allCases.map(\.rawValue).listed(or: true, most: 20))
    }
    return chosen
  }
}

extension FieldDefinition {
  fileprivate mutating func read(_ entry: INIFile.Entry) throws {
    switch entry.key {
    case "label": label = entry.value
    case "type": input = try entry.choice()
    case "choices": (input, choices) = (.choice, entry.list)
    case "example": example = entry.value
    default: headings += entry.list
    }
  }
}

extension Form {
  fileprivate mutating func read(_ entry: INIFile.Entry) throws {
    switch entry.key {
    case "name": name = entry.value
    case "kinds": kinds = entry.list.map(MarkWords.kind)
    case "checks": checks = entry.list.distinct
    case "fields": fields = entry.list.map(MarkWords.field).distinct
    case "required": required = entry.list.map(MarkWords.field)
    case "date_field": dateField = MarkWords.field(entry.value).nonEmpty
    default:
      period = Period(entry.value)
      if period == nil, !["", "never"].contains(entry.value.lowercased()) {
        throw entry.invalid("a period such as 30 days, 6 months or 1 year")
      }
    }
  }
}

extension ReportLayout {
  fileprivate mutating func read(_ entry: INIFile.Entry) throws {
    switch entry.key {
    case "name": name = entry.value
    case "kind": kind = MarkWords.kind(entry.value)
    case "form": form = MarkWords.kind(entry.value).nonEmpty
    case "rows": rows = try entry.choice()
    case "order": order = try entry.choice()
    default:
      guard let named = entry.list.map(MarkWords.field).nonEmpty else {
        throw entry.invalid("a list such as number, place, due")
      }
      columns = named
    }
  }
}
