import BoltBase
import BoltSystem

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
    case .run(let command, let invocation): status = try command.run(invocation)
    }
  } catch {
    Console.warn("bolt: \(BoltError(wrapping: error))")
    status = .trouble
  }
  Console.flush()
  return status.rawValue
}

extension Help {
  static func overview(of group: String?) -> [String] {
    var lines = ["bolt: " + tagline, "", "Usage: bolt COMMAND [OPTIONS] [ARGUMENTS] [BINDER]"]
    if let group { lines = ["Usage: bolt \(group) ACTION [OPTIONS] [BINDER]"] }
    for section in Command.sections {
      let commands = section.commands.filter { group == nil || $0.firstWord == group }
      if !commands.isEmpty {
        lines += ["", section.title] + commands.map { "  \($0.name.padded(to: 14))\($0.summary)" }
      }
    }
    let example = Command.all.first { $0.firstWord == group ?? "search" }?.examples[0] ?? ""
    return lines + conventions.flatMap { [""] + wrap($0) } + [
      "", "Example: \(example)", "`bolt COMMAND --help` tells more, and `bolt --version` gives the version.",
    ]
  }
}
