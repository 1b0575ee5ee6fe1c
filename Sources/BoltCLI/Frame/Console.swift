import BoltBase
import BoltSystem
import Glibc
import Synchronization

/// Standard output and standard error. All text passes through here, and leaves without control codes.
enum Console {
  /// By their ANSI codes.
  enum Color: String {
    case red = "1;31"
    case yellow = "1;33"
    case green = "32"
    case blue = "34"
    case bold = "1"
    case faint = "2"
  }

  private struct State {
    var buffer: [UInt8] = []
    var warned = Set<String>()
    var progress = ProgressLine()
  }

  private static let state = Mutex(State())
  private static let isCapable = Environment["TERM"] != "dumb"
  private static let usesColor = Descriptor.output.isTerminal && isCapable && Environment["NO_COLOR"] == nil
  private static let showsProgress = Descriptor.errors.isTerminal && isCapable
  private static let bufferSize = 64 * Int.kilobyte
  /// One long cell does not widen its column past this.
  private static let widestColumn = 44

  static func print(_ line: String = "") { print(raw: line.printable()) }
  static func print(lines: [String]) { for line in lines { print(line) } }

  static func print(_ parts: [(text: String, color: Color?)]) {
    let colored = parts.map { text, color in
      guard usesColor, let color else { return text.printable() }
      return "\u{1B}[\(color.rawValue)m\(text.printable())\u{1B}[0m"
    }
    print(raw: colored.joined())
  }

  /// For text that was already made safe.
  static func print(raw text: String) { write(Array((text + "\n").utf8)) }

  static func print(json body: some Encodable) throws { write(json: try JSON.answer(body) + ["\n"]) }

  static func print<Row>(csv rows: [Row], _ columns: [CSV.Column<Row>], withHeader: Bool = true) {
    if withHeader { print(raw: CSV.header(columns)) }
    for row in rows { print(raw: CSV.line(row, columns)) }
  }

  /// Aligned columns.
  static func print(table rows: [[String]], indent: String = "") {
    var widths = [Int](repeating: 0, count: rows.map(\.count).max() ?? 0)
    for row in rows {
      for (column, cell) in row.dropLast().enumerated() {
        widths[column] = max(widths[column], min(widestColumn, cell.count))
      }
    }
    for row in rows {
      var line = zip(row, widths).map { $0.padded(to: $1) }.joined(separator: "  ")
      while line.last == " " { line.removeLast() }
      print(indent + line)
    }
  }

  /// JSON, or part of it. The control codes that JSON lets stand in a string are written as escapes.
  static func write(json bytes: [UInt8]) {
    guard bytes.contains(where: { $0 > "~" }) else { return write(bytes) }
    let escaped = String(utf8: bytes).unicodeScalars.map { scalar in
      guard scalar > "~", scalar.isControl else { return String(scalar) }
      return "\\u" + String(scalar.value, radix: 16).leftPadded(to: 4, with: "0")
    }
    write(Array(escaped.joined().utf8))
  }

  /// Lines of Bolt's own making, whose terminal codes are to take effect.
  static func print(drawing lines: [String]) { write(Array((lines.joined(separator: "\n") + "\n").utf8)) }

  static func warn(_ message: String) {
    flush()
    try? Descriptor.errors.write(Array((message.printable() + "\n").utf8))
  }

  static func warnOnce(_ message: String) {
    if state.withLock({ $0.warned.insert(message).inserted }) { warn("bolt: " + message) }
  }

  static func show(_ reading: TableReading) {
    guard state.withLock({ $0.warned.insert(reading.lines.joined()).inserted }) else { return }
    warn("bolt: " + reading.lines[0])
    reading.lines.dropFirst().forEach(warn)
  }

  /// Where standard error is a log, a slow task of more than a few steps gets a line now and then.
  private static let fewSlowSteps = 2, slowStepsInLine = 4

  static func show(_ progress: Progress) {
    if showsProgress {
      state.withLock { $0.progress.show(progress) }
    } else if progress.isSlow, progress.total > fewSlowSteps, progress.done.isMultiple(of: slowStepsInLine) {
      warn("\(progress.task): \(progress.count)")
    }
  }

  static func flush() {
    state.withLock { state in
      state.progress.clear()
      defer { state.buffer.removeAll(keepingCapacity: true) }
      do { try Descriptor.output.write(state.buffer) } catch {
        // Whoever closed the pipe has heard enough.
        if errno != EPIPE { try? Descriptor.errors.write(Array("bolt: \(error)\n".utf8)) }
        _exit(ExitStatus.trouble.rawValue)
      }
    }
  }

  private static func write(_ bytes: [UInt8]) {
    let isFull = state.withLock { state in
      state.buffer += bytes
      return state.buffer.count > bufferSize
    }
    if isFull { flush() }
  }
}

/// Prints an answer of one list a part at a time, where the whole would take too much memory.
struct JSONListPrinter {
  private var isEmpty = true

  init(key: String) { Console.write(json: Array(#"{"version":1,"\#(key)":["#.utf8)) }

  mutating func add(_ items: [some Encodable]) throws {
    if !items.isEmpty { add(encoded: try JSON.encode(items)) }
  }

  /// A list that is not empty.
  mutating func add(encoded list: [UInt8]) {
    Console.write(json: (isEmpty ? [] : [","]) + list.dropFirst().dropLast())
    isEmpty = false
  }

  func finish() { Console.print("]}") }
}

extension Rect {
  /// For people: the middle, in whole points.
  var spot: String { "\(center.x.whole),\(center.y.whole)" }
}

/// A sheet's name, with the page if that is not the first.
func pageName(_ sheet: String, _ page: Int?) -> String {
  guard let page, page > 1 else { return sheet }
  return "\(sheet) p.\(page)"
}
