extension Rule {
  static let badName = Rule(
    name: "bad-name", severity: .warning,
    summary: "A name is meant as a cell's, but is not written as the book's others are"
  ) { binder in
    binder.misnamed.sorted { $0.key < $1.key }.map { index, right in
      let sheet = binder.sheets[index]
      let isTaken = binder.series.index(of: right) != nil
      let fix =
        isTaken
        ? "\(right).pdf exists too: keep one of them under that name, or give this one a plate's name."
        : "Rename it to \(right).pdf."
      let message =
        "\(sheet.name) looks like the cell \(right), but is not written as this book's cells are, "
        + "so it has no neighbors"
      return Finding(message, fix: fix).on(sheet)
    }
  }
}
