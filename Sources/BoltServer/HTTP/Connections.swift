import BoltSystem
import Glibc
import Synchronization

/// The open connections, by socket. When there are too many, it closes the one that is least likely to be a crew's, so
/// that clients which send or read slowly cannot take every place.
final class Connections: Sendable {
  /// The first are closed first.
  enum Stage: Comparable {
    /// It has not yet shown the token.
    case stranger
    /// It is sending a body, reading an answer, or idle.
    case admitted
    case beingAnswered
  }

  private let open = Mutex<[Int32: (stage: Stage, since: Double)]>([:])
  private let most: Int

  /// In seconds: a new connection has this long to show its token before it counts as a stranger's.
  private static let grace = 1.0

  init(most: Int) { self.most = most }

  func add(_ socket: Int32) {
    open.withLock { open in
      let now = Clock.uptime
      func rank(_ state: (stage: Stage, since: Double)) -> (Stage, Double) {
        (state.stage == .stranger && now - state.since < Self.grace ? .admitted : state.stage, state.since)
      }
      if open.count >= most, let slowest = open.min(by: { rank($0.value) < rank($1.value) })?.key {
        // The library closes the socket, and only after `remove`, so the number cannot be another file's by now.
        shutdown(slowest, Int32(SHUT_RDWR))
        open[slowest] = nil
      }
      open[socket] = (.stranger, now)
    }
  }

  func note(_ stage: Stage, of socket: Int32) {
    open.withLock { if $0[socket] != nil { $0[socket] = (stage, Clock.uptime) } }
  }

  func remove(_ socket: Int32) { open.withLock { $0[socket] = nil } }
}
