import BoltBase

/// What the words of a command line ask for.
enum Request {
  case version
  /// The list of all commands, or of those that start with a word.
  case overview(String?)
  case help(Command)
  case run(Command, Invocation)

  private typealias Flag = (name: String, value: String?)

  init(_ words: [String]) throws {
    var (positional, flags) = Self.split(words)
    if positional.first == "help" {
      positional.removeFirst()
      flags.append(("help", nil))
    }
    self = try positional.isEmpty ? Self.withoutCommand(flags) : Self.command(positional, flags)
  }

  private static func withoutCommand(_ flags: [Flag]) throws -> Request {
    let names = flags.map(\.name)
    if names.contains("version") { return .version }
    guard let first = names.first, !names.contains("help") else { return .overview(nil) }
    throw BoltError("--\(first)", "a command is missing", "`bolt --help` lists them.")
  }

  private static func command(_ words: [String], _ flags: [Flag]) throws -> Request {
    let wantsHelp = flags.contains { $0.name == "help" }
    let group = Command.all.filter { $0.firstWord == words[0] }
    guard !group.isEmpty else {
      let advice = hint(words[0], Command.all.map(\.firstWord).distinct, otherwise: "`bolt --help` lists them.")
      throw BoltError(words[0], "there is no such command", advice)
    }
    guard let command = group.first(where: { words.starts(with: $0.name.words) }) else {
      if wantsHelp { return .overview(words[0]) }
      let cause = words.count > 1 ? "there is no such command" : "it needs a second word"
      let advice = (words.dropFirst().first ?? "").suggestion(among: group.map(\.lastWord))
      throw BoltError(words.prefix(2).joined(separator: " "), cause, advice)
    }
    if wantsHelp { return .help(command) }
    let arguments = Array(words.dropFirst(command.name.words.count))
    return .run(
      command,
      Invocation(
        name: command.name, arguments: command.arguments, example: command.examples[0], options: command.options,
        words: arguments, values: try values(of: flags, for: command)))
  }

  private static func values(of flags: [Flag], for command: Command) throws -> [String: [String]] {
    var values: [String: [String]] = [:]
    for (name, value) in flags {
      let flag = "--" + name
      guard let option = command.options.first(where: { $0.name == name }) else {
        let known = command.allOptions.map { "--" + $0.name }
        let advice = hint(flag, known, otherwise: "`bolt \(command.name) --help` lists them.")
        throw BoltError(flag, "`bolt \(command.name)` has no such option", advice)
      }
      let takesValue = option.value != nil
      guard takesValue == (value != nil) else {
        throw BoltError(flag, takesValue ? "its value is missing" : "it takes no value", "Write \(option.spelling).")
      }
      if takesValue, !option.repeats, values[name] != nil {
        throw BoltError(flag, "it is given twice", "Give it once.")
      }
      values[name, default: []].append(value ?? "")
    }
    return values
  }

  /// A flag takes a value in every command or in none, so flags may stand anywhere, even before the command.
  private static func split(_ words: [String]) -> (positional: [String], flags: [Flag]) {
    var rest = words[...]
    var positional: [String] = []
    var flags: [Flag] = []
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
