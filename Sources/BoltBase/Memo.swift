/// Remembers what was worked out for each key. It starts over when it is full, so that a server's memory does not grow
/// with all that it is asked.
package final class Memo<Value> {
  @usableFromInline var values: [String: Value] = [:]
  @usableFromInline let most: Int

  package init(most: Int = 20_000) { self.most = most }

  @inlinable package func value(for key: String, make: () -> Value) -> Value {
    if let known = values[key] { return known }
    let made = make()
    if values.count >= most { values = [:] }
    values[key] = made
    return made
  }
}
