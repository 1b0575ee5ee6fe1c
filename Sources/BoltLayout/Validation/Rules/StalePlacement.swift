import BoltJobs

extension Rule {
  static let stalePlacement = Rule(
    name: "stale-placement", severity: .warning,
    summary: "A sheet's map has changed since it was placed, so it has no place"
  ) { binder in
    binder.countedSheets.filter { $0.hasLostItsPlacement && $0.info.isWhole }.map { sheet in
      Finding(
        "its map has changed since it was placed, so nothing is measured on it",
        fix: "Run `bolt place` again, with the scale or the control points if they were this sheet's."
      ).on(sheet)
    }
  }
}
