import BoltBase
import CJSON

/// JSON of no fixed shape, such as the columns of someone's table or the values in the log of marks.
/// Unlike Foundation, json-c keeps the order of keys and the spelling of numbers, which ids depend on.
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
    self = .object(pairs.filter { !$0.value.isNull }.map { Member($0.key, $0.value) })
  }

  package subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .null }
  package var members: [Member] { if case .object(let members) = self { members } else { [] } }
  package var keys: [String] { members.map(\.key) }
  package var items: [JSON] { if case .array(let items) = self { items } else { [] } }
  package var isNull: Bool { self == .null }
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

  package var text: String {
    let node = makeNode()
    defer { json_object_put(node) }
    return String(
      cString: json_object_to_json_string_ext(node, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE))
  }

  package var bytes: [UInt8] { Array(text.utf8) }

  /// json-c's tree, which the caller releases.
  private func makeNode() -> OpaquePointer? {
    switch self {
    case .null: return nil
    case .bool(let flag): return json_object_new_boolean(flag ? 1 : 0)
    case .number(let text): return json_object_new_double_s(0, text)
    case .string(let text): return json_object_new_string_len(text, Int32(text.utf8.count))
    case .array(let items):
      let array = json_object_new_array()
      for item in items { json_object_array_add(array, item.makeNode()) }
      return array
    case .object(let members):
      let object = json_object_new_object()
      for member in members { json_object_object_add(object, member.key, member.value.makeNode()) }
      return object
    }
  }
}
