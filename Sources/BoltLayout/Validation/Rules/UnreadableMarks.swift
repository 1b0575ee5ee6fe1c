import BoltBase

extension Rule {
  static let unreadableMarks = Rule(
    name: "unreadable-marks", severity: .warning,
    summary: "A file in Marks is half written, altered, or of a newer format"
  ) { binder in
    binder.marks.problems.map { Finding($0.cause, fix: $0.remedy).onFile($0.subject) }
  }
}
