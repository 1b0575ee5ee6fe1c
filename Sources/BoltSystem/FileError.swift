import BoltBase

/// A cause with its way out, about a file that the context names.
package struct FileError: Error, Sendable, Equatable, Packable {
  package var cause = "", remedy = ""
  /// Comes from the machine or a limit, not from the file's bytes, so another try may succeed.
  package var isPassing = false

  package static let exportAgain = "Export the sheet again."

  package init() {}
  package init(_ cause: String, _ remedy: String, isPassing: Bool = false) {
    self.cause = cause
    self.remedy = remedy
    self.isPassing = isPassing
  }

  package init(wrapping error: any Error) {
    let other = BoltError(wrapping: error)
    self = error as? FileError ?? FileError(other.cause, other.remedy, isPassing: true)
  }

  package func about(_ subject: String) -> BoltError { BoltError(subject, cause, remedy) }
  package mutating func exchange(with wire: inout Wire) { wire.pass(&cause, &remedy, &isPassing) }
}
