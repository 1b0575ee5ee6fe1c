import BoltBase
import CJSON

extension JSON {
  /// Reads one JSON value, which must be UTF-8. An error names `file` and the line.
  package init(parsing bytes: [UInt8], file: String = "") throws {
    let reader = JSONReader(bytes, file: file)
    self = try reader.value()
    guard reader.isAtEnd else { throw reader.failure("there is text after the end") }
  }

  /// From json-c's tree.
  fileprivate init(_ node: OpaquePointer?) throws(NumberTooLong) {
    switch json_object_get_type(node) {
    case json_type_boolean: self = .bool(json_object_get_boolean(node) != 0)
    case json_type_string:
      let text = UnsafeRawBufferPointer(
        start: json_object_get_string(node), count: Int(json_object_get_string_len(node)))
      self = .string(String(utf8: text))
    case json_type_int where json_object_get_uint64(node) == .max || json_object_get_int64(node) == .min:
      throw NumberTooLong()
    case json_type_int, json_type_double:
      self = json_object_get_double(node).isNaN ? .null : .number(String(cString: json_object_get_string(node)))
    case json_type_array:
      let count = json_object_array_length(node)
      self = .array(
        try (0..<count).map { index throws(NumberTooLong) in try JSON(json_object_array_get_idx(node, index)) })
    case json_type_object:
      var members: [Member] = []
      var next = json_object_iter_begin(node)
      var end = json_object_iter_end(node)
      while json_object_iter_equal(&next, &end) == 0 {
        let key = String(cString: json_object_iter_peek_name(&next))
        members.append(Member(key, try JSON(json_object_iter_peek_value(&next))))
        json_object_iter_next(&next)
      }
      self = .object(members)
    default: self = .null
    }
  }
}

/// An integer past 64 bits, which json-c would replace with the largest that fits.
private struct NumberTooLong: Error {}

/// Reads JSON values one after another with json-c.
package final class JSONReader {
  private let bytes: [UInt8]
  private let file: String
  private let tokener = json_tokener_new_ex(64)
  private var position = 0

  package init(_ bytes: [UInt8], file: String) {
    self.bytes = bytes
    self.file = file
  }

  deinit { json_tokener_free(tokener) }

  package var isAtEnd: Bool { peek() == nil }

  private func parse(flags: Int32) -> OpaquePointer? {
    json_tokener_reset(tokener)
    json_tokener_set_flags(tokener, flags | JSON_TOKENER_ALLOW_TRAILING_CHARS | JSON_TOKENER_VALIDATE_UTF8)
    return bytes[position...].withUnsafeBytes { rest in
      json_tokener_parse_ex(tokener, rest.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(clamping: rest.count))
    }
  }

  package func value() throws -> JSON {
    guard !isAtEnd else { throw failure("") }
    var node = parse(flags: JSON_TOKENER_STRICT)
    // When strict, json-c 0.18 takes every byte beyond ASCII for a control code. Text that is no UTF-8 fails again.
    if json_tokener_get_error(tokener) == json_tokener_error_parse_utf8_string { node = parse(flags: 0) }
    position += json_tokener_get_parse_end(tokener)
    // Only the end of the input can end a number that stands last.
    if json_tokener_get_error(tokener) == json_tokener_continue { node = json_tokener_parse_ex(tokener, "", 1) }
    defer { json_object_put(node) }
    let error = json_tokener_get_error(tokener)
    guard error == json_tokener_success else { throw failure(String(cString: json_tokener_error_desc(error))) }
    do { return try JSON(node) } catch {
      throw BoltError(origin, "a whole number here is too long to be read exactly", "Export that column as text.")
    }
  }

  /// The next value, without ever holding the list that it has under `key`: each of that list's items goes to `each`.
  package func value(streaming key: String, to each: (JSON) throws -> Void) throws -> JSON {
    guard skip("{") else { return try value() }
    var members: [JSON.Member] = []
    while !skip("}") {
      guard let name = try value().string, skip(":") else { throw failure("a name or a colon is missing") }
      if name == key, skip("[") {
        while !skip("]") {
          try each(value())
          try skipComma(before: "]")
        }
      } else {
        members.append(JSON.Member(name, try value()))
      }
      try skipComma(before: "}")
    }
    return .object(members)
  }

  fileprivate func failure(_ cause: String) -> BoltError {
    BoltError(origin, "not valid JSON: \(isAtEnd ? "it ends too soon" : cause)", "Save or copy it again.")
  }

  private var origin: String { "\(file):\(bytes.prefix(position).count { $0 == "\n" } + 1)" }

  private func peek() -> UInt8? {
    while position < bytes.count, bytes[position] <= " " { position += 1 }
    return position < bytes.count ? bytes[position] : nil
  }

  private func skip(_ sign: UInt8) -> Bool {
    guard peek() == sign else { return false }
    position += 1
    return true
  }

  private func skipComma(before closing: UInt8) throws {
    guard skip(",") || peek() == closing else { throw failure("a comma is missing") }
  }
}
