import BoltModel

extension Rule {
  static let unreadableMarks = Rule(
    name: "unreadable-marks", severity: .warning,
    summary: "A file in Marks is half written, altered, or of a newer format"
  ) { binder in
    binder.marks.problems.map { problem in
      var finding = Finding(problem.cause, fix: problem.remedy)
      finding.file = problem.subject
      return finding
    }
  }
}
