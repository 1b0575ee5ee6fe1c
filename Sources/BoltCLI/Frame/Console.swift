import BoltCore
import BoltKit
import BoltModel
import BoltSystem
import Glibc
import Synchronization

/// Standard output and standard error. All text passes through here, and leaves without control codes.
enum Console {
  enum Color: String {
    case red = "1;31"
    case yellow = "1;33"
    case green = "32"
    case blue = "34"
    case bold = "1"
    case faint = "2"
  }

  private struct State {
    var buffer: [UInt8] = [], warned = Set<String>()
    var task = "", started = 0.0, shown = 0.0, isProgressShowing = false
  }

  private static let state = Mutex(State())
  static let usesColor = Descriptor.output.isTerminal && Environment["NO_COLOR"] == nil && Environment["TERM"] != "dumb"
  private static let showsProgress = Descriptor.errors.isTerminal && Environment["TERM"] != "dumb"

  static func print(_ line: String = "") { write(Array(line.printable().utf8)) }
  static func print(lines: [String]) { for line in lines { print(line) } }
  static func print(_ parts: [(text: String, color: Color?)]) {
    write(
      Array(
        parts.map { text, color in
          color.flatMap { usesColor ? "\u{1B}[\($0.rawValue)m\(text.printable())\u{1B}[0m" : nil } ?? text.printable()
        }.joined().utf8))
  }

  static func print(json: JSON) { write(JSON.object(JSON(["version": 1]).members + json.members).bytes) }
  static func print(raw bytes: [UInt8]) { write(bytes) }

  static func print(csv rows: [JSON], columns: [String], withHeader: Bool = true) {
    for line in CSV.lines(rows, columns: columns).dropFirst(withHeader ? 0 : 1) { write(Array(line.utf8)) }
  }

  /// Aligned columns.
  static func print(table rows: [[String]], indent: String = "") {
    var widths = [Int](repeating: 0, count: rows.map(\.count).max() ?? 0)
    for row in rows {
      for (column, cell) in row.dropLast().enumerated() { widths[column] = max(widths[column], min(44, cell.count)) }
    }
    for row in rows {
      let line = zip(row, widths).map { $0.padded(to: $1) }.joined(separator: "  ")
      print(indent + line.dropLast(line.reversed().prefix { $0 == " " }.count))
    }
  }

  static func warn(_ message: String) {
    flush()
    try? Descriptor.errors.write(Array((message.printable() + "\n").utf8))
  }

  static func warnOnce(_ message: String) {
    if state.withLock({ $0.warned.insert(message).inserted }) { warn("bolt: " + message) }
  }

  static func flush() {
    state.withLock { state in
      if state.isProgressShowing { try? Descriptor.errors.write(Array("\r\u{1B}[K".utf8)) }
      state.isProgressShowing = false
      defer { state.buffer.removeAll(keepingCapacity: true) }
      do { try Descriptor.output.write(state.buffer) } catch {
        // Whoever closed the pipe has heard enough.
        if errno != EPIPE { try? Descriptor.errors.write(Array("bolt: \(error)\n".utf8)) }
        _exit(ExitStatus.trouble.rawValue)
      }
    }
  }

  /// One line that redraws itself, on a terminal only.
  static func show(_ progress: Progress) {
    guard showsProgress else { return }
    state.withLock { state in
      let now = Clock.uptime
      if progress.task != state.task { (state.task, state.started) = (progress.task, now) }
      guard now - state.shown > 0.1, now - state.started > 0.15 else { return }
      let share = Double(progress.done) / Double(max(1, progress.total))
      let filled = min(20, max(0, (share * 20).whole))
      let seconds = share > 0 ? ((now - state.started) * (1 - share) / share).rounded(.up).whole : nil
      let left = seconds.map { $0 >= 90 ? ", \(($0 + 30) / 60) min left" : ", \($0) s left" } ?? ""
      let line = "\(progress.task) [\(String(repeating: "#", count: filled).padded(to: 20))] \(progress.count)\(left)"
        .printable()
      try? Descriptor.errors.write(Array("\r\(line.prefix((Descriptor.errors.columns ?? 80) - 1))\u{1B}[K".utf8))
      (state.shown, state.isProgressShowing) = (now, true)
    }
  }

  /// Part of a line of JSON, which escapes its own control codes.
  static func write(_ json: String) { write(Array(json.utf8), endsLine: false) }

  private static func write(_ line: [UInt8], endsLine: Bool = true) {
    let isFull = state.withLock { state in
      state.buffer += line
      if endsLine { state.buffer.append(10) }
      return state.buffer.count > 1 << 16
    }
    if isFull { flush() }
  }
}

extension Rect {
  /// For people: the middle, in whole points.
  var spot: String { "\(center.x.whole),\(center.y.whole)" }
}

/// A sheet's name, with the page if that is not the first.
func pageName(_ sheet: String, _ page: Int?) -> String { sheet + (page ?? 1 > 1 ? " p.\(page ?? 1)" : "") }
