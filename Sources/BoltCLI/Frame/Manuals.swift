import BoltBase

/// The man page and the manual's command reference, both made from the command table.
struct Manuals {
  let commands: [Command]
  let version: String

  var formats: [(name: String, lines: () -> [String])] {
    let completions = Completions(commands: commands)
    return [
      ("man", manPage), ("bash", completions.bash), ("zsh", completions.zsh), ("fish", completions.fish),
      ("markdown", markdown),
    ]
  }

  func markdown() -> [String] {
    let head =
      ["# Commands", "", "`bolt manual markdown` writes this page from the table that parses the command line."]
      + Help.conventions.flatMap { [""] + Help.wrap($0, width: 120) }
      + ["", "[Output](Output.md) describes the JSON and CSV."]
    return head
      + commands.flatMap { command -> [String] in
        let options = command.options.map { "| `\($0.spelling)` | \($0.help) |" }
        let description =
          ["", "## \(command.name)", "", "`\(command.usage)`", ""]
          + Help.wrap(command.summary + ". " + command.details, width: 120)
        return description + (options.isEmpty ? [] : ["", "| option | meaning |", "|---|---|"] + options) + [""]
          + command.examples.map { "    " + $0 }
      }
  }

  func manPage() -> [String] {
    func roff(_ text: String) -> String {
      "\\&" + text.substituting("\\", "\\e").substituting("-", "\\-").substituting("'", "\\(aq").substituting("`", "")
    }
    var lines = [
      ".TH BOLT 1 \"\" \"bolt \(version)\"", ".SH NAME",
      "bolt \\- " + Help.tagline.prefix(1).lowercased() + roff(String(Help.tagline.dropFirst())), ".SH SYNOPSIS",
      ".B bolt", "COMMAND [OPTIONS] [ARGUMENTS] [BINDER]", ".SH DESCRIPTION",
    ]
    lines += Help.conventions.map(roff).joined(separator: "\n.PP\n").lines + [".SH COMMANDS"]
    for command in commands {
      lines += [".SS " + roff(command.usage), roff((command.summary + ". " + command.details).trimmed)]
      lines += command.options.flatMap { [".TP", ".B " + roff($0.spelling), roff($0.help)] }
      lines += [".PP", ".EX"] + command.examples.map(roff) + [".EE"]
    }
    let variables = [
      ("BOLT_BINDER", "The binder to use when none is named."),
      ("BOLT_CACHE", "Where indexes are kept, in place of $XDG_CACHE_HOME/bolt."),
      ("BOLT_AUTHOR", "Who signs marks, in place of $USER."), ("NO_COLOR", "Turns color off."),
    ]
    return lines + [".SH ENVIRONMENT"] + variables.flatMap { [".TP", ".B " + $0, roff($1)] }
  }
}
