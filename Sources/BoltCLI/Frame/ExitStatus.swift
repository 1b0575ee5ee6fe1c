/// As in grep and diff.
enum ExitStatus: Int32 {
  /// Done, clean or found.
  case success = 0
  /// Errors found, no match, differences, or a sheet that failed while the rest went on.
  case negative = 1
  /// The job could not be done.
  case trouble = 2

  init(succeeded: Bool) { self = succeeded ? .success : .negative }
}
