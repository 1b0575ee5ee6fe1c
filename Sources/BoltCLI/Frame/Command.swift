import BoltBase
import BoltSystem

/// As in grep and diff.
enum ExitStatus: Int32 {
  /// Done, clean or found.
  case success = 0
  /// Errors found, no match, differences, or a sheet that failed while the rest went on.
  case negative = 1
  /// The job could not be done.
  case trouble = 2

  init(succeeded: Bool) { self = succeeded ? .success : .negative }
}

struct Command: Sendable {
  /// One word, or two for `mark add`.
  let name: String
  /// As the usage line shows them.
  let arguments: String
  let summary: String
  var details = ""
  let examples: [String]
  var options: [Option] = []
  let run: @Sendable (Invocation) throws -> ExitStatus

  var firstWord: String { name.words[0] }
  var lastWord: String { name.words.last ?? name }
  var allOptions: [Option] { options + [.help] }
  var usage: String {
    ["bolt", name, options.isEmpty ? "" : "[OPTIONS]", arguments].filter { !$0.isEmpty }.joined(separator: " ")
  }
}

/// Runs `bolt` with these arguments and returns its exit status.
package func runBolt(_ words: [String]) -> Int32 {
  Environment.surviveFileSizeLimit()
  var status: ExitStatus
  do {
    switch try Request(words) {
    case .version:
      Console.print("bolt \(Command.version)")
      status = .success
    case .overview(let group):
      Console.print(lines: Help.overview(of: group))
      status = .success
    case .help(let command):
      Console.print(lines: Help.page(for: command))
      status = .success
    case .run(let invocation): status = try invocation.command.run(invocation)
    }
  } catch {
    Console.warn("bolt: \(BoltError(wrapping: error))")
    status = .trouble
  }
  Console.flush()
  return status.rawValue
}
