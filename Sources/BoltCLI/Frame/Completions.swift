import BoltBase
import BoltSystem

/// Completions for each shell, made from the command table.
struct Completions {
  let commands: [Command]

  private var firstWords: [String] { commands.map { $0.firstWord }.distinct }
  private var groups: [String] { commands.filter { $0.name.has(" ") }.map { $0.firstWord }.distinct }
  private func actions(of group: String) -> [Command] { commands.filter { $0.name.hasPrefix(group + " ") } }
  private func summary(of word: String) -> String {
    commands.first { $0.name == word }?.summary ?? "Add, change, list and exchange \(word)s"
  }

  func bash() -> [String] {
    let cases = commands.map {
      "    \"\($0.name) \"*) words=\"\($0.allOptions.map { "--" + $0.name }.joined(separator: " "))\" ;;"
    }
    let seconds = groups.map {
      "  elif [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == \($0) ]]; then\n    words=\"\(actions(of: $0).map { $0.lastWord }.joined(separator: " "))\""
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

  func zsh() -> [String] {
    func quoted(_ text: String) -> String { text.shellQuoted }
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
      "if [[ $CURRENT == 3 && $words[2] == \($0) ]]; then \(describe(actions(of: $0).map { ($0.lastWord, $0.summary) })); fi"
    }
    return lines + ["case \"$words[2] $words[3] \" in"]
      + commands.map {
        "  \"\($0.name) \"*) _arguments \($0.allOptions.map(specification).joined(separator: " ")) '*:file:_files' ;;"
      } + ["esac"]
  }

  func fish() -> [String] {
    func quoted(_ text: String) -> String { "'" + text.substituting("\\", "\\\\").substituting("'", "\\'") + "'" }
    let firsts = firstWords.map {
      "complete -c bolt -f -n __fish_use_subcommand -a \($0) -d \(quoted(summary(of: $0)))"
    }
    let condition =
      "function __bolt_is; string match -q -- \"$argv *\" (string join ' ' -- (commandline -opc)[2..] ''); end"
    let actions = groups.flatMap(actions).map {
      "complete -c bolt -f -n '__bolt_is \($0.firstWord); and test (count (commandline -opc)) = 2' -a \($0.lastWord) -d \(quoted($0.summary))"
    }
    return [condition] + firsts + actions
      + commands.flatMap { command in
        command.allOptions.map {
          "complete -c bolt -n '__bolt_is \(command.name)' -l \($0.name)\($0.value == nil ? "" : " -r") -d \(quoted($0.help))"
        }
      }
  }
}
