import BoltCore
import CLinux
import Glibc

/// A running program. It is killed if it is still running when its last reference goes.
package final class ChildProcess {
  package enum Ending: Equatable {
    case exited(Int)
    case signaled(Int)
  }

  package let id: pid_t
  private var ending: Ending?

  /// No shell is involved: each argument reaches the program as it is. A stream that is nil reads or writes nothing.
  package init(
    _ program: String, _ arguments: [String], input: Descriptor? = nil, output: Descriptor? = nil,
    errors: Descriptor? = nil
  ) throws {
    let nothing = try Descriptor("/dev/null", flags: O_RDWR)
    let words = ([program] + arguments).map { strdup($0) } + [nil]
    defer { for word in words { free(word) } }
    var id: pid_t = 0
    let code = withExtendedLifetime((nothing, input, output, errors)) {
      bolt_spawn(&id, program, words, (input ?? nothing).number, (output ?? nothing).number, (errors ?? nothing).number)
    }
    guard code == 0 else { throw BoltError.system(program, "start it", code: code) }
    self.id = id
  }

  deinit { stop() }

  @discardableResult package func stop() -> Ending {
    if ending == nil { kill(id, SIGKILL) }
    return wait()
  }

  package func wait() -> Ending {
    if let ending { return ending }
    var status: Int32 = 0
    _ = retrying { waitpid(id, &status, 0) }
    let result: Ending = status & 0x7F == 0 ? .exited(Int(status >> 8 & 0xFF)) : .signaled(Int(status & 0x7F))
    ending = result
    return result
  }

  package var residentBytes: Int {
    let fields = String(utf8: (try? Files.read("/proc/\(id)/statm")) ?? []).parts(" ")
    return fields.count > 1 ? (Int(fields[1]) ?? 0) * Int(getpagesize()) : 0
  }

  package struct Outcome {
    package var ending: Ending, output: [UInt8], errors: String
    package var succeeded: Bool { ending == .exited(0) }
  }

  /// Runs a program to its end, or kills it after `seconds`. `goesOn` hears its standard error as it comes, and can
  /// end it sooner.
  package static func run(
    _ program: String, _ arguments: [String], seconds: Double = .infinity, goesOn: ([UInt8]) -> Bool = { _ in true }
  ) throws -> Outcome {
    func start() throws -> (ChildProcess, [Descriptor]) {
      let output = try Descriptor.pipe()
      let errors = try Descriptor.pipe()
      return (
        try ChildProcess(program, arguments, output: output.writer, errors: errors.writer),
        [output.reader, errors.reader]
      )
    }
    let (child, streams) = try start()
    var deadline = Clock.uptime + seconds
    var collected: [[UInt8]] = [[], []]
    var open = [0, 1]
    while !open.isEmpty, Clock.uptime < deadline {
      for index in Descriptor.readable(among: open.map { streams[$0] }, milliseconds: 200).map({ open[$0] }) {
        let chunk = try streams[index].read(most: 1 << 16)
        if chunk.isEmpty { open.removeAll { $0 == index } }
        if index == 1, !goesOn(chunk) { deadline = 0 }
        collected[index] += chunk
      }
    }
    return Outcome(
      ending: open.isEmpty ? child.wait() : child.stop(), output: collected[0], errors: String(utf8: collected[1]))
  }
}

extension Descriptor {
  /// The positions of those that have something to read, or have ended.
  static func readable(among streams: [Descriptor], milliseconds: Int32) -> [Int] {
    var watched = streams.map { pollfd(fd: $0.number, events: Int16(POLLIN), revents: 0) }
    guard poll(&watched, nfds_t(watched.count), milliseconds) > 0 else { return [] }
    return watched.indices.filter { watched[$0].revents != 0 }
  }
}
