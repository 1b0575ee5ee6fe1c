/// Carries an error across the core, whose look-ups cannot throw.
package final class FirstFailure {
  private var error: (any Error)?

  package init() {}

  /// The rows, or none if they cannot be had.
  func catching<Row>(_ body: () throws -> [Row]) -> [Row] {
    guard error == nil else { return [] }
    do {
      return try body()
    } catch {
      self.error = error
      return []
    }
  }

  /// Runs `body`, and throws in place of its outcome if a look-up failed, since that rests on missing rows.
  func checking<Value>(_ body: () throws -> Value) throws -> Value {
    let outcome = Result(catching: body)
    if let error { throw error }
    return try outcome.get()
  }
}
