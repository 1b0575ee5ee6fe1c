extension Command {
  static let version = "1.1.0"

  static let sections: [(title: String, commands: [Command])] = [
    ("Check a book", [.validate, .audit, .list, .links, .labels, .roads]),
    ("Make or adopt an edition", [.update, .import, .place, .link, .symbols, .diff, .render, .index, .book]),
    ("Publish it", [.publish, .sync, .status, .login, .logout]),
    ("Find a house and its hydrants", [.search, .route, .nearest, .runsheet, .streets]),
    ("Put it on a tablet", [.serve, .export, .feed]),
    (
      "Keep marks",
      [.markAdd, .markEdit, .markComment, .markRemove, .markList, .markShow, .markImport, .markTake, .markExport]
    ),
    ("Other", [.manual]),
  ]

  static let all = sections.flatMap(\.commands)
}
