import BoltBase

/// A checklist, a test or a report that is filled in for a mark.
package struct Form: Sendable, Packable {
  package var id = "", name = ""
  /// Of the marks that it is for.
  package var kinds: [String] = []
  /// Each passes or fails. One that fails takes the mark out of service.
  package var checks: [String] = []
  package var fields: [String] = []
  package var required: [String] = []
  package var period: Period?
  /// The field in which a table says when it was last done.
  package var dateField: String?

  package static let flowTest = "flow-test", hydrantCheck = "hydrant-check", equipmentCheck = "equipment-check"
  package static let review = "review", attendance = "attendance", commandersReport = "commander-report"

  package init() {}

  package init(
    _ id: String, _ name: String, for kind: String? = nil, checks: [String] = [], fields: [String] = [],
    required: [String] = [], every: String = "", dateField: String? = nil
  ) {
    self.id = id
    self.name = name
    kinds = kind.map { [$0] } ?? []
    self.checks = checks
    self.fields = fields
    self.required = required
    period = Period(every)
    self.dateField = dateField
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &name, &kinds, &checks)
    wire.pass(&fields, &required, &period, &dateField)
  }

  static let builtIn = [
    Form(
      hydrantCheck, "Hydrant check", for: MarkKind.hydrant,
      checks: ["Can be reached", "Caps come off", "Opens and closes", "Water flows", "Drains without leaking"],
      fields: ["remarks"], every: "year"),
    Form(
      flowTest, "Flow test", for: MarkKind.hydrant, fields: FlowTest.fields + ["remarks"],
      required: [FlowTest.staticField, FlowTest.residualField], every: "5 years", dateField: MarkField.flowDate),
    Form(review, "Review", for: MarkKind.prePlan, fields: ["remarks"], every: "year", dateField: MarkField.lastReview),
    Form(
      equipmentCheck, "Equipment check", for: MarkKind.equipment, checks: ["Is there", "Is undamaged", "Works"],
      fields: ["remarks"], every: "month", dateField: MarkField.lastCheck),
    Form(attendance, "Attendance", for: MarkKind.incident, fields: ["names", MarkField.vehicle], required: ["names"]),
    Form(
      commandersReport, "Commander's report", for: MarkKind.incident,
      fields: ["commander", "situation", "actions", "cause", "injuries", "damage"],
      required: ["commander", "situation", "actions"]),
  ]

  /// `outcomes` say of each check whether it passed. A bare number is in the units that go with feet or with meters.
  package func record(
    answers: [(name: String, value: String)], outcomes: [String: Bool], legend: Legend, inFeet: Bool
  ) throws(BoltError) -> FormRecord {
    var record = FormRecord()
    record.form = id
    if let open = checks.first(where: { outcomes[$0] == nil }) {
      throw BoltError(name, "“\(open)” has neither passed nor failed")
    }
    record.passed = checks.filter { outcomes[$0] == true }
    record.failed = checks.filter { outcomes[$0] == false }
    if let odd = answers.first(where: { !fields.contains(MarkWords.field($0.name)) }) {
      throw BoltError(odd.name, "\(name) has no such field", fields.isEmpty ? "" : "It has \(fields.listed(most: 20)).")
    }
    for field in fields.map({ legend[field: $0] }) {
      guard let value = answers.last(where: { MarkWords.field($0.name) == field.name })?.value.trimmed.nonEmpty else {
        if required.contains(field.name) { throw BoltError(name, "\(field.label.lowercased()) is missing") }
        continue
      }
      if let objection = field.objection(to: value) { throw objection }
      let unit = value.utf8.allSatisfy { $0.isDigit || $0 == "." || $0 == "," } ? field.input.unit(inFeet: inFeet) : nil
      record.answers.append(FormRecord.Answer(field.name, value + (unit.map { " " + $0 } ?? "")))
    }
    if let objection = record.objection { throw objection }
    return record
  }
}

extension FieldDefinition.Input {
  /// Of a number that is typed without one.
  package func unit(inFeet: Bool) -> String? {
    switch self {
    case .pressure: inFeet ? "psi" : "bar"
    case .diameter: inFeet ? "in" : "mm"
    case .flow: (inFeet ? Flow.Unit.gallonsPerMinute : .litersPerMinute).rawValue
    default: nil
    }
  }
}
