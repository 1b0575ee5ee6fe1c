import BoltCore
import BoltModel
import CLinux
import Glibc

/// Runs requests in worker processes, so that a crash, a hang or runaway memory costs one request and not the run.
package struct WorkerPool {
  private let command: [String], size: Int, limits: Limits

  /// `command` starts a program that calls `serve`.
  package init(command: [String], size: Int, limits: Limits) {
    (self.command, self.size, self.limits) = (command, max(1, size), limits)
  }

  /// Hands out the requests in order, and reports each reply or failure as it comes.
  package func run(_ requests: [[UInt8]], reply: (Int, Result<[UInt8], Trouble>) throws -> Void) throws {
    var busy: [Worker] = []
    var next = 0
    var inspected = Clock.uptime
    func assign(_ idle: Worker?) throws {
      guard next < requests.count else { return }
      let worker = try idle ?? Worker(command)
      (worker.request, worker.started) = (next, Clock.uptime)
      Self.send(requests[next], to: worker.socket)
      busy.append(worker)
      next += 1
    }
    for _ in 0..<min(size, requests.count) { try assign(nil) }
    while !busy.isEmpty {
      let ready = Descriptor.readable(among: busy.map(\.socket), milliseconds: 50)
      var finished = ready.map { index in
        (
          worker: busy[index],
          result: Self.receive(from: busy[index].socket).map(Result<[UInt8], Trouble>.success)
            ?? .failure(crash(of: busy[index]))
        )
      }
      if Clock.uptime - inspected >= 0.05 {
        inspected = Clock.uptime
        for (index, worker) in busy.enumerated() where !ready.contains(index) {
          if let trouble = excess(of: worker) {
            worker.process.stop()
            finished.append((worker, .failure(trouble)))
          }
        }
      }
      for (worker, result) in finished {
        let request = worker.request
        busy.removeAll { $0 === worker }
        try assign((try? result.get()) == nil ? nil : worker)
        try reply(request, result)
      }
    }
  }

  /// The worker's side: answers requests until the pool goes away.
  package static func serve(_ answer: ([UInt8]) -> [UInt8]) {
    bolt_die_with_parent()
    bolt_keep_freed_memory()
    Environment.surviveFileSizeLimit()
    while let request = receive(from: .input) { send(answer(request), to: .input) }
  }

  private func excess(of worker: Worker) -> Trouble? {
    if Clock.uptime - worker.started > Double(limits.workerSeconds) {
      return Trouble(
        "it took longer than the limit of \(limits.workerSeconds) s", Limits.remedy("worker_seconds"), isPassing: true)
    }
    guard worker.process.residentBytes >> 20 > limits.workerMegabytes else { return nil }
    return Trouble(
      "it needs more memory than the limit of \(limits.workerMegabytes) MB", Limits.remedy("worker_megabytes"),
      isPassing: true)
  }

  private func crash(of worker: Worker) -> Trouble {
    let how =
      switch worker.process.stop() {
      case .exited(let status): "exit status \(status)"
      case .signaled(let number): String(cString: strsignal(Int32(number))).lowercased()
      }
    return Trouble("the process reading it crashed (\(how))", "Export the sheet again.", isPassing: true)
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
    socket.read(exactly: 8).flatMap(Int.init(packed:)).flatMap(socket.read(exactly:))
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
      process = try ChildProcess(command[0], Array(command.dropFirst()), input: Descriptor(ends[1], name: "a worker"))
    }
  }
}
