import BoltBase
import BoltKit
import BoltMarks
import BoltSystem

extension Command {
  static let markShow = Command(
    name: "mark show", arguments: "ID [BINDER]", summary: "Show a mark with its history, newest first",
    examples: ["bolt mark show H-3-2 Maps"], options: [.json]
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    let history = Array(try binder.markLog.history(of: placed.mark.id).reversed())
    guard !call.has("json") else {
      try Console.print(json: ShowOutput(mark: MarkOutput(placed), history: history.map(\.json)))
      return .success
    }
    let mark = placed.mark
    Console.print([("\(placed.title)  \(mark.id)\(mark.isRemoved ? "  (removed)" : "")", .bold)])
    let ground = mark.place.ground.map { "\($0.lat.plain), \($0.lon.plain)" }
    let place = [mark.place.address, placed.location, ground].compactMap { $0 }.joined(separator: "; ")
    Console.print(
      lines: [placed.summary(inFeet: binder.settings.usesFeet).nonEmpty, place, mark.photoPath].compactMap { $0 } + [""]
    )
    Console.print(table: history.map(\.cells))
    return .success
  }
}

private struct ShowOutput: Encodable {
  let mark: MarkOutput
  /// As the log has it.
  let history: [JSON]
}

extension MarkEntry {
  fileprivate var cells: [String] {
    let changes =
      values.map(\.inWords) + [comment.map { "“\($0)”" }, commentPhoto.map { Mark.photoFolder / $0 }].compactMap { $0 }
    return [time.local, author + (isImport ? " (import)" : ""), changes.joined(separator: "; ")]
  }
}

extension MarkValue {
  fileprivate var inWords: String {
    var name = key
    if case .signature = self { return "noted what its map shows" }
    if case .field(let field, _) = self { name = field }
    return words.map { "\(name): \($0)" } ?? "\(name) cleared"
  }
}
