import Glibc

package enum Thread {
  private final class Work {
    let body: @Sendable () -> Void

    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }

  /// Runs `body` beside the caller, for as long as it takes.
  package static func detach(_ body: @escaping @Sendable () -> Void) {
    var thread = pthread_t()
    let started = pthread_create(
      &thread, nil,
      { work in
        if let work { Unmanaged<Work>.fromOpaque(work).takeRetainedValue().body() }
        return nil
      }, Unmanaged.passRetained(Work(body)).toOpaque())
    if started == 0 { pthread_detach(thread) }
  }
}
