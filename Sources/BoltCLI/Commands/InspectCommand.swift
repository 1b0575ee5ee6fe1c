import BoltBase
import BoltReports
import BoltSystem

extension Command {
  static let inspect = Command(
    name: "inspect", arguments: "[BINDER]", summary: "Say which jobs Bolt can do on a book, and on what evidence",
    details:
      "For each job that it cannot do, it gives the one step that would unlock it. It reads a raw export as well as a binder, and changes nothing.",
    examples: ["bolt inspect Maps", "bolt inspect --report book.html Maps"],
    options: [Option("report", "FILE", "Also write it as one page, with pictures of what was read")]
      + Option.addressFile
      + Option.centerlineFile + [.json, .jobs]
  ) { call in
    let binder = try call.binder()
    let report = try binder.abilities(named: binder.folder.location, addresses: call.addressFile(for: binder))
    if call.has("json") {
      try Console.print(json: InspectOutput(abilities: report.abilities.map(AbilityRow.init)))
    } else {
      printAbilities(report.abilities)
      Console.print(report.summary + (call.has("report") ? "" : " --report FILE writes this with pictures."))
    }
    if let path = call["report"] {
      try call.write(Array(report.html(binderTitle: binder.folder.title).utf8), to: path, beside: binder)
    }
    return reportUnreadable(try binder.load(.sheets).series.sheets)
  }
}

func printAbilities(_ abilities: [Ability]) {
  for ability in abilities {
    Console.print([(ability.isAble ? "yes  " : "no   ", ability.isAble ? .green : .red), (ability.title, .bold)])
    Console.print(lines: ["     " + ability.evidence] + (ability.nextStep.map { ["     Next: " + $0] } ?? []))
  }
  if !abilities.isEmpty { Console.print() }
}

private struct InspectOutput: Encodable { let abilities: [AbilityRow] }

struct AbilityRow: Encodable {
  let name: String
  let able: Bool
  let evidence: String
  @Nullable var nextStep: String?

  init(_ ability: Ability) {
    name = ability.name
    able = ability.isAble
    evidence = ability.evidence
    nextStep = ability.nextStep
  }
}
