import BoltCore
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

/// A flag. Parsing, help, the man page and completions all come from these declarations.
struct Option: Sendable {
  let name: String
  /// What its value is called; nil for a switch.
  let value: String?
  let help: String
  var repeats = false

  init(_ name: String, _ value: String? = nil, _ help: String, repeats: Bool = false) {
    (self.name, self.value, self.help, self.repeats) = (name, value, help, repeats)
  }

  var spelling: String { "--" + name + (value.map { " " + $0 } ?? "") }

  func described(as help: String) -> Option { Option(name, value, help, repeats: repeats) }

  static let help = Option("help", nil, "Show this help")
  static let json = Option("json", nil, "Print one JSON object")
  static let csv = Option("csv", nil, "Print CSV")
  static let jobs = Option("jobs", "N", "Use N worker processes (default: one for each core)")
  static let sheets = Option("sheet", "SHEET", "Only this sheet; may be repeated", repeats: true)
  static let sheet = Option("sheet", "SHEET", "Only this sheet")
  static let dryRun = Option("dry-run", nil, "Show the plan and change nothing")
  static let addresses = Option("addresses", "FILE", "Address points: CSV, GeoJSON, or anything ogr2ogr reads")
  static let placeColumns = [
    Option("lon-column", "NAME", "The file's column of longitudes"),
    Option("lat-column", "NAME", "The file's column of latitudes"),
  ]
  static let addressFile =
    [
      addresses, Option("number-column", "NAME", "The file's column of house numbers"),
      Option("street-column", "NAME", "The file's column of streets, or several with commas between"),
    ] + placeColumns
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
