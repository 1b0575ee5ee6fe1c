import BoltSystem

// This folder holds the JSON that the command line and the server share. Spec/Reference/Output.md promises its keys.

/// The keys of two structs in one object.
package struct Merged<First: Encodable, Second: Encodable>: Encodable {
  private let first: First
  private let second: Second

  package init(_ first: First, _ second: Second) {
    self.first = first
    self.second = second
  }

  package func encode(to encoder: any Encoder) throws {
    try first.encode(to: encoder)
    try second.encode(to: encoder)
  }
}

extension JSON {
  private struct Version: Encodable { let version = 1 }

  /// A whole answer to a script, which says its version.
  package static func answer(_ body: some Encodable) throws -> [UInt8] { try encode(Merged(Version(), body)) }
}
