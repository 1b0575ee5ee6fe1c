import BoltCore

/// What the words of a command line ask for.
enum Request {
  case version
  /// The list of all commands, or of those that start with a word.
  case overview(String?)
  case help(Command)
  case run(Invocation)

  init(_ words: [String]) throws {
    var (positional, flags) = Self.split(words)
    var wantsHelp = flags.contains { $0.name == "help" }
    if positional.first == "help" {
      positional.removeFirst()
      wantsHelp = true
    }
    guard let first = positional.first else {
      if flags.contains(where: { $0.name == "version" }) {
        self = .version
        return
      }
      if let flag = flags.first, !wantsHelp {
        throw BoltError("--\(flag.name)", "a command is missing", "`bolt --help` lists them.")
      }
      self = .overview(nil)
      return
    }
    let group = Command.all.filter { $0.name.words[0] == first }
    guard !group.isEmpty else {
      throw BoltError(
        first, "there is no such command",
        Self.hint(first, Command.all.map { $0.name.words[0] }.distinct, otherwise: "`bolt --help` lists them."))
    }
    guard let command = group.first(where: { positional.starts(with: $0.name.words) }) else {
      if wantsHelp {
        self = .overview(first)
        return
      }
      let actions = group.map { $0.name.words[1] }
      throw BoltError(
        positional.prefix(2).joined(separator: " "),
        positional.count > 1 ? "there is no such command" : "it needs a second word",
        (positional.dropFirst().first ?? "").suggestion(among: actions))
    }
    guard !wantsHelp else {
      self = .help(command)
      return
    }
    var values: [String: [String]] = [:]
    for (name, value) in flags {
      guard let option = command.options.first(where: { $0.name == name }) else {
        throw BoltError(
          "--\(name)", "`bolt \(command.name)` has no such option",
          Self.hint(
            "--" + name, command.allOptions.map { "--" + $0.name },
            otherwise: "`bolt \(command.name) --help` lists them."))
      }
      guard (option.value == nil) == (value == nil) else {
        throw BoltError(
          "--\(name)", option.value == nil ? "it takes no value" : "its value is missing", "Write \(option.spelling).")
      }
      guard values[name] == nil || option.repeats || option.value == nil else {
        throw BoltError("--\(name)", "it is given twice", "Give it once.")
      }
      values[name, default: []].append(value ?? "")
    }
    self = .run(
      Invocation(command: command, words: Array(positional.dropFirst(command.name.words.count)), values: values))
  }

  /// A flag takes a value in every command or in none, so flags may stand anywhere, even before the command.
  private static func split(_ words: [String]) -> (positional: [String], flags: [(name: String, value: String?)]) {
    var rest = words[...]
    var positional: [String] = []
    var flags: [(name: String, value: String?)] = []
    while let word = rest.popFirst() {
      if word == "--" {
        positional += rest
        break
      }
      // A negative longitude is no flag.
      guard word.hasPrefix("-"), word.count > 1, word.utf8.dropFirst().first?.isDigit == false else {
        positional.append(word)
        continue
      }
      let bare = word == "-h" ? "help" : String(word.drop { $0 == "-" })
      if let (name, value) = bare.cut(at: "=") {
        flags.append((name, value))
        continue
      }
      let takesValue = Command.all.contains { $0.options.contains { $0.name == bare && $0.value != nil } }
      flags.append((bare, takesValue && rest.first?.hasPrefix("--") == false ? rest.popFirst() : nil))
    }
    return (positional, flags)
  }

  private static func hint(_ typed: String, _ choices: [String], otherwise: String) -> String {
    typed.closest(among: choices).map { "Did you mean \($0)?" } ?? otherwise
  }
}
