import BoltAuthoring

extension Command {
  static let book = Command(
    name: "book", arguments: "[BINDER]", summary: "Bind everything into one PDF that works in any viewer",
    details:
      "The overview comes first, links become links between its pages, and bookmarks and the street index are added.",
    examples: ["bolt book --out book.pdf Maps"],
    options: [Option("out", "FILE", "The PDF to write")] + Option.addressFile + [.json, .jobs]
  ) { call in
    let path = try call.required("out")
    let binder = try call.binder()
    let book = try call.write(to: path, beside: [binder]) {
      try binder.writeBook(to: $0, addresses: call.addressFile(for: binder))
    }
    book.warnOfLeftOut()
    if call.has("json") {
      try Console.print(json: BookOutput(file: path, pageCount: book.pageCount, unread: book.leftOut.map(\.subject)))
    }
    return ExitStatus(succeeded: book.leftOut.isEmpty)
  }
}

private struct BookOutput: Encodable {
  let file: String
  let pageCount: Int
  let unread: [String]
}

extension Book {
  func warnOfLeftOut() { for problem in leftOut { Console.warn("bolt: \(problem)") } }
}
