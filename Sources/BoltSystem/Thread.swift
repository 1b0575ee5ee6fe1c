import Glibc
import Synchronization

package enum Thread {
  private final class Work {
    let body: @Sendable () -> Void

    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }

  /// A value that is being worked out beside the caller.
  package final class Outcome<Value: Sendable> {
    private final class Slot: Sendable { let result = Mutex<Result<Value, any Error>?>(nil) }

    private let slot = Slot()
    private let body: @Sendable () throws -> Value
    private var thread: pthread_t?

    package init(_ body: @escaping @Sendable () throws -> Value) {
      self.body = body
      thread = start { [slot] in
        let result = Result(catching: body)
        slot.result.withLock { $0 = result }
      }
    }

    deinit { join() }

    /// If no thread could be started, the caller does the work.
    package func wait() throws -> Value {
      join()
      return try slot.result.withLock { $0 }?.get() ?? body()
    }

    private func join() { if let thread = thread.take() { pthread_join(thread, nil) } }
  }

  /// Runs `body` beside the caller, for as long as it takes.
  package static func detach(_ body: @escaping @Sendable () -> Void) {
    if let thread = start(body) { pthread_detach(thread) }
  }

  private static func start(_ body: @escaping @Sendable () -> Void) -> pthread_t? {
    var thread = pthread_t()
    let started = pthread_create(
      &thread, nil,
      { work in
        if let work { Unmanaged<Work>.fromOpaque(work).takeRetainedValue().body() }
        return nil
      }, Unmanaged.passRetained(Work(body)).toOpaque())
    return started == 0 ? thread : nil
  }
}
