import BoltBase

extension Rule {
  static let unreadablePlacements = Rule(
    name: "unreadable-placements", severity: .error, summary: "The file of placements cannot be read"
  ) { binder in
    binder.placementsProblem.map { [Finding($0.cause, fix: $0.remedy).onFile(Placements.fileName)] } ?? []
  }
}
