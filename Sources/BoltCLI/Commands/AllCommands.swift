extension Command {
  static let version = "1.2.0"

  static let sections: [(title: String, commands: [Command])] = [
    ("Check a book", [.inspect, .validate, .audit, .list, .links, .labels, .roads]),
    ("Make or adopt an edition", [.make, .update, .import, .place, .link, .symbols, .diff, .render, .index, .book]),
    ("Publish it", [.publish, .sync, .status, .login, .logout]),
    ("Find a house and its hydrants", [.search, .route, .nearest, .runsheet, .streets]),
    ("Put it on a tablet", [.serve, .export, .feed]),
    (
      "Keep marks",
      [.markAdd, .markEdit, .markComment, .markRemove, .markList, .markShow, .markImport, .markTake, .markExport]
    ),
    ("Work between calls", [.report, .markCheck, .markTest, .markFill, .markPrint, .markFollow, .survey]),
    ("Other", [.manual]),
  ]

  static let all: [Command] = sections.flatMap(\.commands)

  static let manual: Command = Command(
    name: "manual", arguments: "FORMAT", summary: "Print the man page, or completions for a shell",
    details: "FORMAT is man, bash, zsh, fish or markdown.", examples: ["bolt manual bash"]
  ) { call in
    let formats = Manuals(commands: all, version: version).formats
    guard call.words.count == 1, let format = formats.first(where: { $0.name == call.words[0] }) else {
      throw call.misuse("it needs one of \(formats.map(\.name).listed(or: true))")
    }
    Console.print(lines: format.lines())
    return .success
  }
}
