import BoltCore

extension JSON {
  /// Reads one JSON value. An error names `file` and the line.
  package init(parsing bytes: [UInt8], file: String) throws {
    var parser = JSONParser(bytes: bytes, file: file)
    self = try parser.value(depth: 0)
    guard parser.peek() == nil else { throw parser.failure("there is text after the end") }
  }

  /// Reads a file of GeoJSON without holding it all: each item of `features` goes to `each` and is dropped.
  /// Values may also follow one another, as in a file with one feature a line. Returns the outer values.
  package static func stream(_ bytes: [UInt8], file: String, each: @escaping (JSON) throws -> Void) throws -> [JSON] {
    var parser = JSONParser(bytes: bytes, file: file, feature: each)
    var outer: [JSON] = []
    while parser.peek() != nil {
      let value = try parser.value(depth: 0)
      if value["type"] == .string("Feature") { try each(value) } else { outer.append(value) }
    }
    return outer
  }
}

private struct JSONParser {
  let bytes: [UInt8], file: String
  var feature: ((JSON) throws -> Void)?
  var position = 0
  static let deepest = 64

  func failure(_ cause: String) -> BoltError {
    let line = bytes.prefix(position).count { $0 == "\n" } + 1
    return BoltError(
      "\(file):\(line)", "not valid JSON: \(position < bytes.count ? cause : "it ends too soon")",
      "Save or copy it again.")
  }

  mutating func peek() -> UInt8? {
    while position < bytes.count, bytes[position] <= " " { position += 1 }
    return position < bytes.count ? bytes[position] : nil
  }

  mutating func skip(_ byte: UInt8) -> Bool {
    guard peek() == byte else { return false }
    position += 1
    return true
  }

  mutating func value(depth: Int, streams: Bool = false) throws -> JSON {
    guard depth < Self.deepest else { throw failure("it is nested too deeply") }
    if skip("[") {
      var items: [JSON] = []
      while !skip("]") {
        let item = try value(depth: depth + 1)
        if streams, let feature { try feature(item) } else { items.append(item) }
        guard skip(",") || peek() == "]" else { throw failure("a comma or ] is missing") }
      }
      return .array(items)
    }
    if skip("{") {
      var members: [JSON.Member] = []
      while !skip("}") {
        let key = try string()
        guard skip(":") else { throw failure("a colon is missing") }
        members.append(.init(key, try value(depth: depth + 1, streams: depth == 0 && key == "features")))
        guard skip(",") || peek() == "}" else { throw failure("a comma or } is missing") }
      }
      return .object(members)
    }
    return peek() == "\"" ? .string(try string()) : try word()
  }

  mutating func word() throws -> JSON {
    let start = position
    while position < bytes.count,
      bytes[position].isLetter || bytes[position].isDigit || "+-.".utf8.contains(bytes[position])
    { position += 1 }
    let word = String(utf8: bytes[start..<position])
    switch word {
    case "null", "NaN": return .null
    case "true", "false": return .bool(word == "true")
    case _ where Double(decimal: word) != nil: return .number(word)
    default: throw failure("a value is missing or misspelled")
    }
  }

  mutating func string() throws -> String {
    guard skip("\"") else { throw failure("a name in double quotes is missing") }
    var text: [UInt8] = []
    while position < bytes.count {
      let byte = bytes[position]
      position += 1
      if byte == "\"" { return String(utf8: text) }
      guard byte == "\\", position < bytes.count else {
        text.append(byte)
        continue
      }
      position += 1
      switch bytes[position - 1] {
      case "n": text.append(10)
      case "r": text.append(13)
      case "t": text.append(9)
      case "b": text.append(8)
      case "f": text.append(12)
      case "u":
        var units = [try unit()]
        while bytes[position...].starts(with: "\\u".utf8) {
          position += 2
          units.append(try unit())
        }
        text += String(decoding: units, as: UTF16.self).utf8
      case let other: text.append(other)
      }
    }
    throw failure("a quote is missing")
  }

  mutating func unit() throws -> UInt16 {
    guard position + 4 <= bytes.count, let unit = UInt16(String(utf8: bytes[position..<position + 4]), radix: 16)
    else { throw failure("\\u needs four hex digits") }
    position += 4
    return unit
  }
}
