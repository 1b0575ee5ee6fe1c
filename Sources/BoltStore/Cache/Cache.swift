import BoltBase
import BoltSystem

/// The way to one binder's index. All that the index holds can be made again, so trouble with it is mended by
/// starting over: with a new file, or failing that, in memory.
package final class Cache {
  package let path: String
  /// Rises each time it starts over, when whatever was read before may no longer be there.
  private(set) var generation = 0
  private let folder: IndexFolder
  private let reporter: Reporter
  private var database: Database?
  private var isInUse = false

  private enum Recovery { case newIndex, intoMemory }

  private static let remedy = "Free or check its disk, or set BOLT_CACHE to another folder."

  package init(in path: String, reporter: Reporter) {
    self.path = path
    self.reporter = reporter
    folder = IndexFolder(path)
  }

  /// Runs `body` with the index. It runs again if it meets trouble that starting over can mend.
  package func use<Result>(_ body: (Database) throws -> Result) throws -> Result {
    // Only the outermost call starts over, or it would go on reading the index that an inner call gave up.
    if isInUse, let database { return try body(database) }
    isInUse = true
    defer { isInUse = false }
    var tried: [Recovery] = []
    while true {
      do {
        return try body(open(after: tried.last))
      } catch {
        tried.append(try recovery(from: error, after: tried))
        generation += 1
      }
    }
  }

  /// Runs `body` while no other process updates this index, so that two never do the same slow work.
  func exclusively<Result>(_ body: () throws -> Result) throws -> Result {
    try withExtendedLifetime(isInMemory ? nil : folder.lock(), body)
  }

  private var isInMemory: Bool { database?.isInMemory == true }

  private func open(after recovery: Recovery?) throws -> Database {
    if recovery == nil, let database { return database }
    let opened: Database
    if recovery == .intoMemory {
      opened = try folder.copyInMemory()
    } else if isInMemory {
      opened = try Schema.create(at: Database.memory)
    } else {
      opened = try folder.open(replacing: database, onDamage: warnOfDamage)
    }
    database = opened
    return opened
  }

  /// Each is tried once. Any other error goes on to the caller.
  private func recovery(from error: any Error, after tried: [Recovery]) throws -> Recovery {
    switch error {
    case let stale as StaleCache:
      guard !tried.contains(.newIndex) else {
        throw BoltError(path, "a new index was damaged or removed as soon as it was made", Self.remedy)
      }
      if stale.isDamaged { warnOfDamage() }
      return .newIndex
    case let unusable as UnusableCache:
      guard !tried.contains(.intoMemory) else {
        throw BoltError(path, "cannot use the index: \(unusable.cause)", Self.remedy)
      }
      reporter.onWarning(
        "\(path): the index cannot be stored (\(unusable.cause)), so each command reads the changes again. \(Self.remedy)"
      )
      return .intoMemory
    default: throw error
    }
  }

  private func warnOfDamage() { reporter.onWarning("\(path): the index was damaged, and is made again.") }
}
