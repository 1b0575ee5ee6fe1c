import BoltBase
import BoltKit
import BoltMarks
import BoltSystem
import BoltViewModel

extension Option {
  fileprivate static let form = Option("form", "FORM", "The form, as bolt.ini or the manual names it")
  fileprivate static let answer = Option(
    "field", "NAME=VALUE", "An answer, such as remarks=\"Cap is stiff\"; may be repeated", repeats: true)
}

extension Command {
  static let markTest = Command(
    name: "mark test", arguments: "ID [BINDER]", summary: "Record a hydrant's flow test, and set its class",
    details:
      "It works out the flow, and the flow at 20 psi, by NFPA 291. The latter becomes the hydrant's flow. Pressures are in psi, or have a unit: 4.8bar or 480kPa.",
    examples: ["bolt mark test H-3-2 --static 80 --residual 60 --pitot 36 Maps"],
    options: [
      Option("static", "PRESSURE", "With no water flowing"), Option("residual", "PRESSURE", "While the water flows"),
      Option("pitot", "PRESSURE", "In the stream"),
      Option("outlet", "DIAMETER", "In inches, or such as 65mm (default: 2.5)"),
      Option("coefficient", "N", "Of the outlet (default: 0.9)"),
      Option("flow", "FLOW", "From a meter, in place of --pitot: 600gpm or 2300L/min"), .answer, .units,
    ] + Option.signature
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    let bareFlowUnit = FieldDefinition.Input.flow.unit(inFeet: binder.settings.usesFeet != false) ?? ""
    let flow = call["flow"].map {
      [(name: FlowTest.meteredField, value: $0.contains(where: \.isLetter) ? $0 : "\($0) \(bareFlowUnit)")]
    }
    let readings = FlowTest.fields.compactMap { name in call[name].map { (name: name, value: $0) } } + (flow ?? [])
    let form = try call.form(named: Form.flowTest, for: placed, in: binder)
    return try call.file(form, answers: readings + call.fields(), failures: [], for: placed, in: binder)
  }

  static let markCheck = Command(
    name: "mark check", arguments: "ID [BINDER]", summary: "Record the check of a hydrant or a piece of equipment",
    details: "Each item of the checklist passes unless --fail names it. One that fails takes the mark out of service.",
    examples: ["bolt mark check H-3-2 Maps", "bolt mark check H-3-3 --fail caps --field remarks=Seized Maps"],
    options: [
      Option("fail", "ITEM", "An item that failed, by some of its words; may be repeated", repeats: true), .answer,
      Option.form.described(as: "The checklist, if the kind has several"),
    ] + Option.signature
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    let checklist = binder.settings.legend.forms(for: placed.kind.id).first { !$0.checks.isEmpty }
    let form = try call.form(named: call["form"] ?? checklist?.id ?? "a checklist", for: placed, in: binder)
    return try call.file(
      form, answers: call.fields(), failures: call.all("fail").map(form.check), for: placed, in: binder)
  }

  static let markFill = Command(
    name: "mark fill", arguments: "ID [BINDER]", summary: "Fill in any other form for a mark",
    details: "A pre-plan has the form review. An incident has attendance, and commander-report, which closes it.",
    examples: ["bolt mark fill F26-1 --form attendance --field names=\"Ruiz, Okafor\" --field vehicle=E1 Maps"],
    options: [.form, .answer] + Option.signature
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    let form = try call.form(named: call.required("form"), for: placed, in: binder)
    guard form.checks.isEmpty else { throw BoltError(form.id, "it is a checklist", "Use `bolt mark check`.") }
    return try call.file(form, answers: call.fields(), failures: [], for: placed, in: binder)
  }
}

extension Form {
  /// The one item that has these words.
  fileprivate func check(_ words: String) throws -> String {
    let found = checks.filter { check in
      words.plainWords.allSatisfy { word in check.plainWords.contains { $0.hasPrefix(word) } }
    }
    if let exact = checks.first(where: { $0.squashed == words.squashed }) { return exact }
    guard found.count == 1, !words.squashed.isEmpty else {
      throw BoltError(
        "--fail \(words)", "it must name one item of \(name)", "Those are: \(checks.joined(separator: "; ")).")
    }
    return found[0]
  }
}

private struct FlowTestOutput: Encodable {
  private enum CodingKeys: String, CodingKey {
    case flow, doubt, mark
    case flowAt20psi = "flow_at_20_psi"
  }

  let flow: Double, flowAt20psi: Double
  @Nullable var doubt: String?
  let mark: MarkOutput
}

extension Invocation {
  fileprivate func form(named name: String, for placed: PlacedMark, in binder: Binder) throws -> Form {
    let forms = binder.settings.legend.forms(for: placed.kind.id)
    guard let form = forms.first(where: { [$0.id, MarkWords.kind($0.name)].contains(MarkWords.kind(name)) }) else {
      let remedy = forms.isEmpty ? "A [form NAME] section in bolt.ini adds one." : "It has \(forms.map(\.id).listed())."
      throw BoltError(placed.title, "\(name) is no form of its kind", remedy)
    }
    return form
  }

  fileprivate func file(
    _ form: Form, answers: [(name: String, value: String)], failures: [String], for placed: PlacedMark,
    in binder: Binder
  ) throws -> ExitStatus {
    let time = try time("time") ?? .now
    guard time.seconds <= Timestamp.now.seconds + Timestamp.hour else {
      throw BoltError("--time \(self["time"] ?? "")", "it is yet to come")
    }
    guard !placed.mark.isRemoved else {
      throw BoltError(placed.title, "it was removed", "Bring it back with `bolt mark edit --restore`.")
    }
    let inFeet = try usesFeet(in: binder)
    let outcomes = Dictionary(uniqueKeysWithValues: form.checks.map { ($0, !failures.contains($0)) })
    let record = try form.record(answers: answers, outcomes: outcomes, legend: binder.settings.legend, inFeet: true)
    let edits = try binder.marks().withMap { Fleet(on: $0, inFeet: true).file(record, for: placed.mark) }
    let recorder = try binder.recorder()
    for edit in edits { _ = try recorder.record(edit.change, to: edit.mark ?? .randomID(), author: author, time: time) }
    let filed = try binder.marks().mark(named: placed.mark.id)
    if let test = record.flowTest, has("json") {
      try Console.print(
        json: FlowTestOutput(
          flow: test.flow.rounded(places: 1), flowAt20psi: test.flowAt20psi.rounded(places: 1), doubt: test.doubt,
          mark: MarkOutput(filed)))
    } else if has("json") {
      try Console.print(json: ChangedMarkOutput(filed))
    } else {
      Console.print(filed.account(of: record, as: form, inFeet: inFeet))
    }
    return .success
  }
}
