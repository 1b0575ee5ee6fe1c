import BoltBase
import BoltMarks

extension PlacedMark {
  /// What to tell someone who has just filled in a form for it.
  package func account(of record: FormRecord, as form: Form, inFeet: Bool?) -> String {
    var sentences = [
      "\(form.name) of \(mark.ref ?? mark[field: MarkField.name] ?? title): \(record.result(inFeet: inFeet).nonEmpty ?? "recorded")."
    ]
    if record.flowTest != nil, let band = readings.first?.band { sentences.append("It is \(band.name).") }
    if !isAvailable { sentences.append("It is \(mark.status ?? "expired").") }
    return sentences.joined(separator: " ")
  }
}
