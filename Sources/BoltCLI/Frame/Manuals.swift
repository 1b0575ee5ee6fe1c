import BoltCore

/// The man page, the shell completions and the manual's command reference, all made from the command table.
enum Manuals {
  static var formats: [(name: String, lines: () -> [String])] {
    [("man", manPage), ("bash", bash), ("zsh", zsh), ("fish", fish), ("markdown", markdown)]
  }

  private static var firstWords: [String] { Command.all.map { $0.name.words[0] }.distinct }
  private static var groups: [String] { Command.all.filter { $0.name.has(" ") }.map { $0.name.words[0] }.distinct }
  private static func actions(of group: String) -> [Command] { Command.all.filter { $0.name.hasPrefix(group + " ") } }
  private static func summary(of word: String) -> String {
    Command.all.first { $0.name == word }?.summary ?? "Add, change, list and exchange \(word)s"
  }

  static func markdown() -> [String] {
    let head =
      ["# Commands", "", "`bolt manual markdown` writes this page from the table that parses the command line."]
      + Help.conventions.flatMap { [""] + Help.wrap($0, width: 120) }
      + ["", "[Output](Output.md) describes the JSON and CSV."]
    return head
      + Command.all.flatMap { command -> [String] in
        let options = command.options.map { "| `\($0.spelling)` | \($0.help) |" }
        let description =
          ["", "## \(command.name)", "", "`\(command.usage)`", ""]
          + Help.wrap(command.summary + ". " + command.details, width: 120)
        return description + (options.isEmpty ? [] : ["", "| option | meaning |", "|---|---|"] + options) + [""]
          + command.examples.map { "    " + $0 }
      }
  }

  static func manPage() -> [String] {
    func roff(_ text: String) -> String {
      "\\&" + text.substituting("\\", "\\e").substituting("-", "\\-").substituting("'", "\\(aq").substituting("`", "")
    }
    var lines = [
      ".TH BOLT 1 \"\" \"bolt \(Command.version)\"", ".SH NAME",
      "bolt \\- " + Help.tagline.prefix(1).lowercased() + roff(String(Help.tagline.dropFirst())), ".SH SYNOPSIS",
      ".B bolt", "COMMAND [OPTIONS] [ARGUMENTS] [BINDER]", ".SH DESCRIPTION",
    ]
    lines += Help.conventions.map(roff).joined(separator: "\n.PP\n").lines + [".SH COMMANDS"]
    for command in Command.all {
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

  static func bash() -> [String] {
    let cases = Command.all.map {
      "    \"\($0.name) \"*) words=\"\($0.allOptions.map { "--" + $0.name }.joined(separator: " "))\" ;;"
    }
    let seconds = groups.map {
      "  elif [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == \($0) ]]; then\n    words=\"\(actions(of: $0).map { $0.name.words[1] }.joined(separator: " "))\""
    }
    return """
      _bolt() {
        local current=${COMP_WORDS[COMP_CWORD]} words=
        if [[ $COMP_CWORD == 1 ]]; then
          words="\(firstWords.joined(separator: " "))"
      \(seconds.joined(separator: "\n"))
        elif [[ $current == -* ]]; then
          case "${COMP_WORDS[1]} ${COMP_WORDS[2]} " in
      \(cases.joined(separator: "\n"))
          esac
        fi
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
      }
      complete -o default -F _bolt bolt
      """.lines
  }

  static func zsh() -> [String] {
    func quoted(_ text: String) -> String { "'" + text.substituting("'", "'\\''") + "'" }
    func specification(_ option: Option) -> String {
      let help = option.help.substituting("[", "(").substituting("]", ")").substituting(":", "\\:")
      return quoted(
        "\(option.repeats ? "*" : "")--\(option.name)[\(help)]"
          + (option.value.map { ":\($0.substituting(":", "")):_files" } ?? ""))
    }
    func describe(_ entries: [(String, String)]) -> String {
      "choices=(\(entries.map { quoted("\($0):\($1)") }.joined(separator: " "))); _describe command choices; return"
    }
    var lines = [
      "#compdef bolt", "local -a choices",
      "if (( CURRENT == 2 )); then \(describe(firstWords.map { ($0, summary(of: $0)) })); fi",
    ]
    lines += groups.map {
      "if [[ $CURRENT == 3 && $words[2] == \($0) ]]; then \(describe(actions(of: $0).map { ($0.name.words[1], $0.summary) })); fi"
    }
    return lines + ["case \"$words[2] $words[3] \" in"]
      + Command.all.map {
        "  \"\($0.name) \"*) _arguments \($0.allOptions.map(specification).joined(separator: " ")) '*:file:_files' ;;"
      } + ["esac"]
  }

  static func fish() -> [String] {
    func quoted(_ text: String) -> String { "'" + text.substituting("\\", "\\\\").substituting("'", "\\'") + "'" }
    let firsts = firstWords.map {
      "complete -c bolt -f -n __fish_use_subcommand -a \($0) -d \(quoted(summary(of: $0)))"
    }
    let condition =
      "function __bolt_is; string match -q -- \"$argv *\" (string join ' ' -- (commandline -opc)[2..] ''); end"
    let actions = groups.flatMap(actions).map {
      "complete -c bolt -f -n '__bolt_is \($0.name.words[0]); and test (count (commandline -opc)) = 2' -a \($0.name.words[1]) -d \(quoted($0.summary))"
    }
    return [condition] + firsts + actions
      + Command.all.flatMap { command in
        command.allOptions.map {
          "complete -c bolt -n '__bolt_is \(command.name)' -l \($0.name)\($0.value == nil ? "" : " -r") -d \(quoted($0.help))"
        }
      }
  }
}

extension Command {
  static let manual = Command(
    name: "manual", arguments: "FORMAT", summary: "Print the man page, or completions for a shell",
    details: "FORMAT is man, bash, zsh, fish or markdown.", examples: ["bolt manual bash"]
  ) { call in
    guard call.words.count == 1, let format = Manuals.formats.first(where: { $0.name == call.words[0] }) else {
      throw call.misuse("it needs one of \(Manuals.formats.map(\.name).listed(or: true))")
    }
    Console.print(lines: format.lines())
    return .success
  }
}
