/// Why a job could not be done: what it was about, the cause, and the way out.
public struct BoltError: Error, Sendable, Equatable, CustomStringConvertible {
  /// The file, folder or option concerned.
  public let subject: String
  public let cause: String
  public let remedy: String

  package init(_ subject: String, _ cause: String, _ remedy: String = "") {
    self.subject = subject
    self.cause = cause
    self.remedy = remedy
  }

  #if !hasFeature(Embedded)
    package init(wrapping error: any Error) { self = error as? BoltError ?? BoltError("", "\(error)") }
  #endif

  public var description: String {
    (subject.isEmpty ? "" : "\(subject): ") + cause + (remedy.isEmpty ? "" : ". \(remedy)")
  }
}
