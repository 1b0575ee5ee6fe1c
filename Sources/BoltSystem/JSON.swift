import BoltBase

/// JSON of no fixed shape, such as the columns of someone's table or the values in the log of marks.
/// Unlike Foundation's, it keeps the order of keys and the spelling of numbers, which ids depend on.
package enum JSON: Sendable, Equatable, LooseValue {
  case null
  case bool(Bool)
  /// As it was written.
  case number(String)
  case string(String)
  case array([JSON])
  case object([Member])

  package struct Member: Sendable, Equatable {
    package var key: String
    package var value: JSON

    package init(_ key: String, _ value: JSON) {
      self.key = key
      self.value = value
    }
  }

  package init(_ text: String?) { self = text.map { .string($0) } ?? .null }
  package init(_ number: Double?) { self = number.flatMap { $0.isFinite ? .number($0.plain) : nil } ?? .null }
  package init(_ number: Int) { self = .number(String(number)) }

  /// An object of those pairs that have a value.
  package init(withoutNulls pairs: KeyValuePairs<String, JSON>) {
    var members: [Member] = []
    members.reserveCapacity(pairs.count)
    for (key, value) in pairs where !value.isNull { members.append(Member(key, value)) }
    self = .object(members)
  }

  package subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .null }
  package var members: [Member] { if case .object(let members) = self { members } else { [] } }
  package var keys: [String] { members.map(\.key) }
  package var items: [JSON] { if case .array(let items) = self { items } else { [] } }
  package var isNull: Bool { if case .null = self { true } else { false } }
  package var isTrue: Bool { self == .bool(true) }
  package var string: String? { if case .string(let text) = self { text } else { nil } }
  package var double: Double? { if case .number(let text) = self { Double(decimal: text) } else { nil } }

  package var plainText: String {
    switch self {
    case .null: ""
    case .string(let text), .number(let text): text
    default: text
    }
  }

  package var text: String { String(utf8: bytes) }

  package var bytes: [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(Self.usualLength)
    write(to: &bytes)
    return bytes
  }

  private static let usualLength = 480

  /// Without spaces. Ids are hashes of this spelling, so it must never change.
  package func write(to bytes: inout [UInt8]) {
    switch self {
    case .null: bytes += "null".utf8
    case .bool(let flag): bytes += (flag ? "true" : "false").utf8
    case .number(var text): text.withUTF8 { bytes += $0 }
    case .string(let text): Self.quote(text, to: &bytes)
    case .array(let items):
      bytes.append("[")
      for index in items.indices {
        if index > 0 { bytes.append(",") }
        items[index].write(to: &bytes)
      }
      bytes.append("]")
    case .object(let members):
      bytes.append("{")
      for index in members.indices {
        if index > 0 { bytes.append(",") }
        Self.quote(members[index].key, to: &bytes)
        bytes.append(":")
        members[index].value.write(to: &bytes)
      }
      bytes.append("}")
    }
  }

  private static let shortEscapes: [UInt8: UInt8] = [
    "\"": "\"", "\\": "\\", "\u{8}": "b", "\u{C}": "f", "\n": "n", "\r": "r", "\t": "t",
  ]

  private static func quote(_ string: String, to bytes: inout [UInt8]) {
    var string = string
    bytes.append("\"")
    string.withUTF8 { text in
      var start = 0
      for (index, byte) in text.enumerated() where byte < " " || byte == "\"" || byte == "\\" {
        bytes += text[start..<index] + ["\\"] + (shortEscapes[byte].map { [$0] } ?? Array(("u00" + [byte].hex).utf8))
        start = index + 1
      }
      bytes += UnsafeBufferPointer(rebasing: text[start...])
    }
    bytes.append("\"")
  }
}
