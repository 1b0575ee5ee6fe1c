import BoltModel
import BoltSystem

/// Work that opens a PDF, and so runs in a worker process. Each kind must be listed in BoltKit's `WorkerMain.swift`.
package protocol Job: Codable {
  associatedtype Reply: Codable
  func perform() throws -> Reply
}

private struct Request: Codable {
  let kind: String
  @Blob var job: [UInt8]
}

private enum Outcome<Reply: Codable>: Codable {
  case done(Reply)
  case failed(Trouble)
}

extension Job {
  fileprivate static var kind: String { String(describing: Self.self) }

  fileprivate static func answer(_ request: Request) throws -> [UInt8] {
    let outcome: Outcome<Reply>
    do {
      outcome = .done(try Message.read(Self.self, from: request.job).perform())
    } catch {
      outcome = .failed(Trouble(wrapping: error))
    }
    return try Message.bytes(of: outcome)
  }

  fileprivate static func reply(in message: [UInt8]) -> Result<Reply, Trouble> {
    switch try? Message.read(Outcome<Reply>.self, from: message) {
    case .done(let reply): .success(reply)
    case .failed(let trouble): .failure(trouble)
    case nil: .failure(Trouble("a worker's reply was garbled", "Run this again.", isPassing: true))
    }
  }
}

/// Runs jobs side by side, each in a process where a crash or a hang costs only that job.
package struct Workers {
  /// Starts a program that calls `serve`.
  private let command: [String]
  package let count: Int
  package var limits = Limits()

  package init(command: [String], count: Int) {
    self.command = command
    self.count = count
  }

  /// Hands the jobs out in order, and reports each as it ends.
  package func run<Kind: Job>(_ jobs: [Kind], each: (Int, Result<Kind.Reply, Trouble>) throws -> Void) throws {
    let requests = try jobs.map { try Message.bytes(of: Request(kind: Kind.kind, job: Message.bytes(of: $0))) }
    try WorkerPool(command: command, size: count, limits: limits).run(requests) { index, message in
      try each(index, message.flatMap(Kind.reply))
    }
  }

  /// The results in the jobs' order.
  package func results<Kind: Job>(of jobs: [Kind]) throws -> [Result<Kind.Reply, Trouble>] {
    var results: [Int: Result<Kind.Reply, Trouble>] = [:]
    try run(jobs) { results[$0] = $1 }
    return jobs.indices.compactMap { results[$0] }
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

  /// The worker's side: does jobs of these kinds until its parent goes away.
  package static func serve(_ kinds: [any Job.Type]) {
    WorkerPool.serve { message in
      let request = try? Message.read(Request.self, from: message)
      guard let request, let kind = kinds.first(where: { $0.kind == request.kind }) else { return [] }
      return (try? kind.answer(request)) ?? []
    }
  }
}
