import BoltBase

/// What a field holds, wherever a kind or a form has it.
package struct FieldDefinition: Sendable, Packable {
  package enum Input: String, Sendable, PackableCase {
    case text, lines, number, date, choice, contacts, vehicle, period, pressure, diameter, flow
  }

  package var name = "", label = ""
  package var input = Input.text
  package var choices: [String] = []
  package var example = ""
  /// Words by which a table's column or a document's heading is known to be this field, besides its name.
  package var headings: [String] = []

  package init() {}

  package init(
    _ name: String, _ input: Input = .text, label: String? = nil, example: String = "", headings: String = ""
  ) {
    self.name = name
    self.input = input
    self.label = label ?? name.substituting("_", " ").capitalizingFirst
    self.example = example
    self.headings = headings.parts(",").map { $0.trimmed }
  }

  /// Why a value that is not empty cannot be right, if it cannot.
  package func objection(to value: String) -> BoltError? {
    func unless(_ isRight: Bool, _ cause: String, _ remedy: String = "") -> BoltError? {
      isRight ? nil : BoltError("\(name)=\(value)", cause, remedy)
    }
    switch input {
    case .number: return unless(MarkWords.number(in: value) != nil, "it is not a number")
    case .date: return unless(Timestamp(value) != nil, "it is not a time", "Write 2026-03-14 or 2026-03-14T09:30.")
    case .period: return unless(Period(value) != nil, "it is not a period", "Write 30 days, 6 months or 1 year.")
    case .choice:
      return unless(choices.contains { $0.squashed == value.squashed }, "it is none of \(choices.listed(most: 20))")
    default: return nil
    }
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&name, &label, &input, &choices, &example, &headings)
  }

  static let builtIn = [
    FieldDefinition(MarkField.until, .date), FieldDefinition(MarkField.tools, example: "jaws, foam"),
    FieldDefinition(MarkField.rates[0], example: "5 mpg, or 45 L/100 km"),
    FieldDefinition(MarkField.rates[1], example: "3.80/gal, or 1.60/L"),
    FieldDefinition(MarkField.rates[2], example: "2.50/mi, or 1.50/km"),
    FieldDefinition(MarkField.floor, example: "1, G or B1"), FieldDefinition("remarks", .lines),
    FieldDefinition(MarkField.flowDate, .date, label: "Flow as of"),
    FieldDefinition(FlowTest.staticField, .pressure), FieldDefinition(FlowTest.residualField, .pressure),
    FieldDefinition(FlowTest.pitotField, .pressure), FieldDefinition(FlowTest.outletField, .diameter),
    FieldDefinition(FlowTest.coefficientField, example: FlowTest.usualCoefficient.plain),
    FieldDefinition(FlowTest.meteredField, .flow, label: "Or flow"),
    FieldDefinition(
      MarkField.name,
      headings: "business, business name, building, building name, facility, facility name, occupant, item"),
    FieldDefinition("occupancy", example: "Apartments, 24 units", headings: "use"),
    FieldDefinition("construction", example: "Wood frame, truss roof", headings: "roof, stories, floors"),
    FieldDefinition(
      MarkField.hazards, .lines, headings: "hazard, hazmat, hazardous, danger, dangers, caution, warnings"),
    FieldDefinition(
      MarkField.contacts, .contacts, example: "Manager 555-0100",
      headings: "contact, phone, telephone, cell, mobile, owner, manager, keyholder, key holder"),
    FieldDefinition(
      MarkField.sprinklerConnection, label: "Sprinkler connection", headings: "fdc, sprinkler, sprinklers, standpipe"),
    FieldDefinition(
      MarkField.shutOffs, .lines, label: "Shut-offs", headings: "shutoff, shutoffs, shut off, utilities, disconnect"),
    FieldDefinition(
      MarkField.keyBox,
      headings:
        "knox, knoxbox, keybox, lockbox, lock box, gate code, door code, alarm code, access code, entry code, combination, password"
    ),
    FieldDefinition(MarkField.lastReview, .date, headings: "reviewed, review date, last updated, inspected"),
    FieldDefinition(MarkField.vehicle, .vehicle, headings: "apparatus, rig, truck"),
    FieldDefinition(MarkField.lastCheck, .date, headings: "checked, inspected, last inspection"),
    FieldDefinition(MarkField.checkEvery, .period, example: "30 days", headings: "interval"),
    FieldDefinition("names", .lines, example: "One to a line"), FieldDefinition("situation", .lines),
    FieldDefinition("actions", .lines), FieldDefinition("injuries", example: "None"),
  ]
}
