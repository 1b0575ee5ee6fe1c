import BoltSystem

/// One line on the terminal that redraws itself.
struct ProgressLine {
  private var task = ""
  private var started = 0.0
  private var drawn = 0.0
  private var isShowing = false

  /// In seconds. A task that is over sooner than the delay shows nothing.
  private static let interval = 0.1, delay = 0.15
  private static let barWidth = 20
  private static let eraseToEnd = "\u{1B}[K"

  mutating func show(_ progress: Progress) {
    let now = Clock.uptime
    if progress.task != task {
      task = progress.task
      started = now
    }
    guard progress.isSlow || (now - drawn > Self.interval && now - started > Self.delay) else { return }
    let line = Self.text(of: progress, after: now - started).printable()
    draw(String(line.prefix((Descriptor.errors.columns ?? 80) - 1)))
    drawn = now
    isShowing = true
  }

  mutating func clear() {
    if isShowing { draw("") }
    isShowing = false
  }

  static func text(of progress: Progress, after seconds: Double) -> String {
    let share = Double(progress.done) / Double(max(1, progress.total))
    let filled = min(barWidth, max(0, (share * Double(barWidth)).whole))
    let line = "\(progress.task) [\(String(repeating: "#", count: filled).padded(to: barWidth))] \(progress.count)"
    guard share > 0 else { return line }
    let left = (seconds * (1 - share) / share).rounded(.up)
    return line + (left >= 90 ? ", \((left / 60).whole) min left" : ", \(left.whole) s left")
  }

  private func draw(_ line: String) { try? Descriptor.errors.write(Array("\r\(line)\(Self.eraseToEnd)".utf8)) }
}
