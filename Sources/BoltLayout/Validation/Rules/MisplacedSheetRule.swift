extension Rule {
  static let misplacedSheet = Rule(
    name: "misplaced-sheet", severity: .error, summary: "Where a sheet lies contradicts its name"
  ) { binder in
    let copies = Set(binder.duplicates.map(\.copy))
    let misplaced = binder.misplaced.filter { !copies.contains($0.key) }.sorted { $0.key < $1.key }
    return misplaced.map { index, fault in fault.finding(on: binder.sheets[index]).on(binder.sheets[index], page: 1) }
  }
}
