import BoltJobs
import BoltSystem

/// The worker's side of a job. Each kind is listed in `WorkerMain.swift`.
protocol PerformedJob: Job {
  func perform() throws -> Reply
}

extension PerformedJob {
  static func answer(_ request: JobRequest) -> [UInt8] {
    var outcome = JobOutcome<Reply>()
    do {
      outcome.reply = try Self(packed: request.job.all)?.perform()
    } catch {
      outcome.trouble = FileError(wrapping: error)
    }
    return outcome.packed
  }
}
