import BoltBase
import BoltSystem
import CWorkerEntry

/// Work that takes poppler, qpdf, Tesseract or PROJ, and so runs in a worker process. BoltPDF's `Worker` folder does it.
package protocol Job: Packable {
  associatedtype Reply: Packable
}

extension Job {
  /// By which a worker tells what it is sent.
  package static var kind: String { String(describing: Self.self) }
}

/// What a worker is sent.
package struct JobRequest: Packable {
  package var kind = ""
  package var job = Bytes()

  package init() {}

  package mutating func exchange(with wire: inout Wire) { wire.pass(&kind, &job) }
}

/// What it sends back: one of the two.
package struct JobOutcome<Reply: Packable>: Packable {
  package var reply: Reply?
  package var trouble: FileError?

  package init() {}

  package mutating func exchange(with wire: inout Wire) { wire.pass(&reply, &trouble) }
}

/// Runs jobs side by side, each in a process where a crash or a hang costs only that job.
package struct Workers {
  package let count: Int
  package var limits = Limits()

  /// `bolt` has a second executable, so that it starts without the PDF libraries: beside it where it was built, and under
  /// `libexec` where it was installed. It is held open from the start, so that a server outlives an upgrade with the
  /// worker of its own build.
  private static let separateProgram: Descriptor? = {
    let folder = Files.resolved("/proc/self/exe").folder
    let places = [folder / "bolt-worker", folder.folder / "libexec/bolt/bolt-worker"]
    return bolt_is_own_worker() ? nil : places.lazy.compactMap { try? Descriptor(reading: $0) }.first
  }()

  private static let garbled = FileError("a worker's reply was garbled", "Run this again.", isPassing: true)

  package init(count: Int) {
    self.count = count
    _ = Self.separateProgram
  }

  /// A program that links BoltKit is its own worker.
  private static func command() throws -> [String] {
    let argument = String(cString: bolt_worker_argument())
    if bolt_is_own_worker() { return ["/proc/self/exe", argument] }
    guard let separateProgram else {
      throw BoltError(
        "bolt-worker", "it is missing, and PDFs cannot be read without it", "Install Bolt again, or run `make`.")
    }
    return [separateProgram.pathForChildren, argument]
  }

  /// Hands the jobs out in order, and reports each as it ends.
  package func run<Kind: Job>(_ jobs: [Kind], each: (Int, Result<Kind.Reply, FileError>) throws -> Void) throws {
    guard !jobs.isEmpty else { return }
    try run(jobCount: jobs.count, job: { jobs[$0] }, each: each)
  }

  private func run<Kind: Job>(
    jobCount: Int, job: (Int) throws -> Kind, each: (Int, Result<Kind.Reply, FileError>) throws -> Void
  ) throws {
    try WorkerPool(command: Self.command(), size: count, limits: limits).run(count: jobCount) { index in
      var request = JobRequest()
      request.kind = Kind.kind
      request.job = Bytes(try job(index).packed)
      return request.packed
    } reply: { index, message in
      let outcome = message.map { JobOutcome<Kind.Reply>(packed: $0) }
      try each(index, outcome.flatMap { $0?.reply.map(Result.success) ?? .failure($0?.trouble ?? Self.garbled) })
    }
  }

  /// The results in the jobs' order.
  package func results<Kind: Job>(of jobs: [Kind]) throws -> [Result<Kind.Reply, FileError>] {
    var results: [Int: Result<Kind.Reply, FileError>] = [:]
    try run(jobs) { results[$0] = $1 }
    return jobs.indices.compactMap { results[$0] }
  }

  /// The job is made while the worker starts. `subject` names it if it fails.
  package func result<Kind: Job>(of job: @autoclosure () throws -> Kind, subject: String) throws -> Kind.Reply {
    var result: Result<Kind.Reply, FileError> = .failure(Self.garbled)
    try run(jobCount: 1, job: { _ in try job() }, each: { result = $1 })
    return try result.mapError { $0.about(subject) }.get()
  }

  /// Runs jobs of which none may fail. `subject` names the one that does.
  package func runAll<Kind: Job>(_ jobs: [Kind], task: String, reporter: Reporter, subject: (Kind) -> String) throws {
    var done = 0
    try run(jobs) { index, result in
      if case .failure(let trouble) = result { throw trouble.about(subject(jobs[index])) }
      done += 1
      reporter.onProgress(Progress(task, done: done, total: jobs.count))
    }
  }

}
