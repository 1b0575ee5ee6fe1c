import BoltBase

/// Keeps what was worked out of pages from one edition to the next, each under a hash of all that it depends on.
package protocol PageFindings {
  func finding<Finding: Packable>(_ key: Int, workOut: () throws -> Finding) throws -> Finding
}

/// Keeps nothing.
struct FreshFindings: PageFindings {
  func finding<Finding: Packable>(_ key: Int, workOut: () throws -> Finding) throws -> Finding { try workOut() }
}
