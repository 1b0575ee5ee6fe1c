import BoltBase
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
  /// `variables` are set in its environment, each as NAME=VALUE.
  package init(
    _ program: String, _ arguments: [String], setting variables: [String] = [], input: Descriptor? = nil,
    output: Descriptor? = nil,
    errors: Descriptor? = nil
  ) throws {
    let nothing = try Descriptor("/dev/null", flags: O_RDWR)
    let words = ([program] + arguments).map { strdup($0) } + [nil]
    let inherited = (0...).lazy.map { environ[$0] }.prefix { $0 != nil }
    let own = variables.map { strdup($0) }
    defer { for word in words + own { free(word) } }
    var id: pid_t = 0
    let code = withExtendedLifetime((nothing, input, output, errors)) {
      bolt_spawn(
        &id, program, words, own + inherited + [nil], (input ?? nothing).number, (output ?? nothing).number,
        (errors ?? nothing).number)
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
    // Swift does not import WTERMSIG and WEXITSTATUS.
    let signal = Int(status & 0x7F)
    let exitStatus = Int(status >> 8 & 0xFF)
    let result: Ending = signal == 0 ? .exited(exitStatus) : .signaled(signal)
    ending = result
    return result
  }

  var residentBytes: Int {
    let fields = (try? Files.readUTF8("/proc/\(id)/statm"))?.parts(" ") ?? []
    let residentPages = fields.dropFirst().first.flatMap { Int($0) } ?? 0
    return residentPages * Int(getpagesize())
  }

  package struct Outcome {
    package var ending: Ending, output: [UInt8], errors: String
    package var succeeded: Bool { ending == .exited(0) }
  }

  /// Runs a program to its end, or kills it after `seconds` or once its output is past `mostBytes`. `goesOn` hears its standard error as it comes, and can
  /// end it sooner.
  package static func run(
    _ program: String, _ arguments: [String], seconds: Double = .infinity, mostBytes: Int = .max,
    goesOn: ([UInt8]) -> Bool = { _ in true }
  ) throws -> Outcome {
    // In a function of its own, so that this process lets go of the pipes' writing ends.
    func start() throws -> (child: ChildProcess, output: Descriptor, errors: Descriptor) {
      let output = try Descriptor.pipe()
      let errors = try Descriptor.pipe()
      let child = try ChildProcess(program, arguments, output: output.writer, errors: errors.writer)
      return (child, output.reader, errors.reader)
    }
    let (child, outputStream, errorStream) = try start()
    let deadline = Clock.uptime + seconds
    var open = [outputStream, errorStream]
    var output: [UInt8] = []
    var errors: [UInt8] = []
    var isWanted = true
    while !open.isEmpty, isWanted, output.count <= mostBytes, Clock.uptime < deadline {
      for stream in Descriptor.readable(among: open, milliseconds: 200).map({ open[$0] }) {
        let chunk = try stream.read(most: Descriptor.chunkSize)
        if chunk.isEmpty { open.removeAll { $0 === stream } }
        if stream === outputStream {
          output += chunk
        } else {
          errors += chunk
          isWanted = goesOn(chunk)
        }
      }
    }
    return Outcome(ending: open.isEmpty ? child.wait() : child.stop(), output: output, errors: String(utf8: errors))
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
