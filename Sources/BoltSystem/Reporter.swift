/// How far a long task has come. `done` and `total` weigh the work; `count` says it in words.
package struct Progress {
  package let task: String
  package let done: Int
  package let total: Int
  package let count: String
  /// Each step takes seconds, so that silence would look like a hang.
  package let isSlow: Bool

  package init(_ task: String, done: Int, total: Int, count: String? = nil, isSlow: Bool = false) {
    self.isSlow = isSlow
    self.task = task
    self.done = done
    self.total = total
    self.count = count ?? "\(done)/\(total)"
  }
}

/// Whoever listens while a job runs.
package final class Reporter {
  package var onProgress: (Progress) -> Void
  /// Hears of input that was passed over, such as a bad row.
  package var onWarning: (String) -> Void
  /// Hears how address points or centerlines were understood, whenever their file is read anew.
  package var onTableRead: (TableReading) -> Void = { _ in }

  package init(onProgress: @escaping (Progress) -> Void = { _ in }, onWarning: @escaping (String) -> Void = { _ in }) {
    self.onProgress = onProgress
    self.onWarning = onWarning
  }
}
