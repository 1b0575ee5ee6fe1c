import BoltCore
import BoltModel

extension Rule {
  static let markConflict = Rule(
    name: "mark-conflict", severity: .warning,
    summary: "A mark's status was changed in two places that had not seen each other"
  ) { binder in
    binder.marks.conflicted.map { mark in
      let name = [mark.kind, mark.ref ?? mark.shortID].joined(separator: " ")
      var finding = Finding(
        "\(name): \(mark.claims.conflict.inWords); for safety it counts as \(mark.status ?? "having no status")",
        fix:
          "Find out which is true, and settle it with `bolt mark edit \(mark.shortID) --status`. Until then a device on 1.0 may show either."
      )
      finding.file = "Marks"
      return finding
    }
  }
}
