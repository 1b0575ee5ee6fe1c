import BoltServer

extension Command {
  static let markTake = Command(
    name: "mark take", arguments: "FILE [BINDER]", summary: "Take in the changes that were made in an export",
    details:
      "The exported viewer saves them as a file, under Settings. Taking a file twice changes nothing. Exits 1 if a change was refused.",
    examples: ["bolt mark take bolt-changes.json Maps"], options: [.json]
  ) { call in
    let (words, path) = try call.arguments(1)
    let handed = try ExportedChanges(file: words[0], into: call.open(path))
    if call.has("json") {
      try Console.print(
        json: MarkTakeOutput(
          takenCount: handed.takenCount, knownCount: handed.knownCount, problems: handed.problems.map(\.description)))
    } else {
      Console.print("Took \(handed.takenCount.counted("change")); \(handed.knownCount) had been taken before.")
    }
    for problem in handed.problems { Console.warn("bolt: \(problem)") }
    return ExitStatus(succeeded: handed.problems.isEmpty)
  }
}

private struct MarkTakeOutput: Encodable {
  let takenCount: Int, knownCount: Int
  let problems: [String]
}
