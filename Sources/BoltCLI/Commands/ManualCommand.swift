import BoltBase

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
