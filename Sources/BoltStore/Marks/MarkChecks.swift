import BoltBase
import BoltMarks

extension MarkChange {
  /// Why this should not be recorded, if it should not. Every change is held to this, wherever it comes from.
  /// `isNew` says that it makes its mark.
  package func objection(legend: Legend, isNew: Bool) -> BoltError? {
    if let kind, case .failure(let error) = legend.kind(named: kind) { return error }
    if place?.isNowhere == true {
      return BoltError("the place", "it needs a sheet, or a longitude and latitude")
    }
    if let heading, !heading.isEmpty, degrees.map((0...360).contains) != true {
      return BoltError("heading \(heading)", "it must be a number from 0 to 360, or N, NE and so on")
    }
    if ![photo?.nonEmpty, commentPhoto].compactMap({ $0 }).allSatisfy(Photos.isName) {
      return BoltError("the photo", "it must have the name that Bolt gave it")
    }
    if let objection = fields.lazy.compactMap(Self.objection).first { return objection }
    return isNew && isEmptyNote(in: legend) ? BoltError("a note", "it needs text or a photo") : nil
  }

  private static func objection(to field: (name: String, value: String)) -> BoltError? {
    let written = "\(field.name)=\(field.value)"
    let name = MarkWords.field(field.name)
    guard !name.isEmpty else { return BoltError(written, "a field needs a name", "Write NAME=VALUE.") }
    guard name == MarkField.until, let end = field.value.trimmed.nonEmpty, Timestamp(end) == nil else { return nil }
    return BoltError(written, "it is not a time", "Write 2026-03-14 or 2026-03-14T09:30.")
  }

  private func isEmptyNote(in legend: Legend) -> Bool {
    let isNote = (try? legend.kind(named: kind ?? MarkKind.note).get())?.id == MarkKind.note
    return isNote && [text, photo, comment].allSatisfy { $0?.nonEmpty == nil }
  }
}
