import BoltBase
import CLinux
import Glibc

/// Runs requests in worker processes, so that a crash, a hang or runaway memory costs one request and not the run.
package struct WorkerPool {
  private let command: [String]
  private let size: Int
  private let limits: Limits

  /// How often busy workers are held to the limits.
  private static let inspectionMilliseconds: Int32 = 50

  private typealias Ended = (worker: Worker, result: Result<[UInt8], FileError>)

  /// `command` starts a program that calls `serve`.
  package init(command: [String], size: Int, limits: Limits) {
    self.command = command
    self.size = max(1, size)
    self.limits = limits
  }

  /// Hands out the requests in order, and reports each reply or failure as it comes. A request is made while its
  /// worker starts.
  package func run(
    count: Int, request: (Int) throws -> [UInt8], reply: (Int, Result<[UInt8], FileError>) throws -> Void
  ) throws {
    var busy: [Worker] = []
    var next = 0
    var inspected = Clock.uptime
    func assignNext(to idle: Worker?) throws {
      guard next < count else { return }
      let worker = try idle ?? Worker(command)
      let message = try request(next)
      worker.request = next
      worker.started = Clock.uptime
      Self.send(message, to: worker.socket)
      busy.append(worker)
      next += 1
    }
    for _ in 0..<min(size, count) { try assignNext(to: nil) }
    while !busy.isEmpty {
      var ended = answers(from: busy)
      busy.removeAll { worker in ended.contains { $0.worker === worker } }
      if (Clock.uptime - inspected) * 1000 >= Double(Self.inspectionMilliseconds) {
        inspected = Clock.uptime
        ended += stopThosePastALimit(among: &busy)
      }
      for (worker, result) in ended {
        let answered = worker.request
        let isAlive = (try? result.get()) != nil
        try assignNext(to: isAlive ? worker : nil)
        try reply(answered, result)
      }
    }
  }

  private func answers(from busy: [Worker]) -> [Ended] {
    Descriptor.readable(among: busy.map(\.socket), milliseconds: Self.inspectionMilliseconds).map { index in
      let worker = busy[index]
      guard let reply = Self.receive(from: worker.socket) else { return (worker, .failure(crash(of: worker))) }
      return (worker, .success(reply))
    }
  }

  private func stopThosePastALimit(among busy: inout [Worker]) -> [Ended] {
    var stopped: [Ended] = []
    busy.removeAll { worker in
      guard let trouble = excess(of: worker) else { return false }
      worker.process.stop()
      stopped.append((worker, .failure(trouble)))
      return true
    }
    return stopped
  }

  /// The worker's side: answers requests until the pool goes away.
  package static func serve(_ answer: ([UInt8]) -> [UInt8]) {
    bolt_die_with_parent()
    bolt_keep_freed_memory()
    Environment.surviveFileSizeLimit()
    while let request = receive(from: .input) { send(answer(request), to: .input) }
  }

  private func excess(of worker: Worker) -> FileError? {
    if Clock.uptime - worker.started > Double(limits.workerSeconds) {
      return FileError(
        "it took longer than the limit of \(limits.workerSeconds) s", Limits.remedy("worker_seconds"), isPassing: true)
    }
    guard worker.process.residentBytes / .megabyte > limits.workerMegabytes else { return nil }
    return FileError(
      "it needs more memory than the limit of \(limits.workerMegabytes) MB", Limits.remedy("worker_megabytes"),
      isPassing: true)
  }

  private func crash(of worker: Worker) -> FileError {
    let how =
      switch worker.process.stop() {
      case .exited(let status): "exit status \(status)"
      case .signaled(let number): String(cString: strsignal(Int32(number))).lowercased()
      }
    return FileError("the process reading it crashed (\(how))", FileError.exportAgain, isPassing: true)
  }

  /// A dead peer is noticed at the next read, so failure to send needs no report and must raise no signal.
  private static func send(_ message: [UInt8], to socket: Descriptor) {
    var rest = (message.count.packed + message)[...]
    while !rest.isEmpty {
      let sent = rest.withUnsafeBytes { bytes in
        retrying { Glibc.send(socket.number, bytes.baseAddress, bytes.count, Int32(MSG_NOSIGNAL)) }
      }
      guard sent > 0 else { return }
      rest = rest.dropFirst(sent)
    }
  }

  private static func receive(from socket: Descriptor) -> [UInt8]? {
    let length = socket.read(exactly: MemoryLayout<Int64>.size).flatMap(Int.init(packed:))
    return length.flatMap(socket.read(exactly:))
  }

  private final class Worker {
    let process: ChildProcess, socket: Descriptor
    var request = 0, started = 0.0

    init(_ command: [String]) throws {
      var ends: [Int32] = [0, 0]
      guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
        throw BoltError.system("", "start a worker")
      }
      socket = Descriptor(ends[0], name: "a worker")
      // Each core has a worker already, so Tesseract's threads would only slow it down.
      process = try ChildProcess(
        command[0], Array(command.dropFirst()), setting: ["OMP_THREAD_LIMIT=1"],
        input: Descriptor(ends[1], name: "a worker"))
    }
  }
}
