import BoltBase
private import FoundationEssentials

/// JSON of a fixed shape, to and from structs. A property's name becomes a key in snake case.
extension JSON {
  /// On one line, with the keys in order so that every run gives the same bytes.
  package static func encode(_ value: some Encodable) throws -> [UInt8] {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.keyEncodingStrategy = .convertToSnakeCase
    return [UInt8](try encoder.encode(value))
  }

  package static func decode<Value: Decodable>(_ type: Value.Type, from bytes: [UInt8]) throws -> Value {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return try decoder.decode(type, from: Data(bytes))
  }
}

/// An optional that is written as `null`, where `Encodable` would leave its key out.
@propertyWrapper package struct Nullable<Value: Encodable>: Encodable {
  package var wrappedValue: Value?

  package init(wrappedValue: Value?) { self.wrappedValue = wrappedValue }

  package func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

extension Nullable: Sendable where Value: Sendable {}

extension Timestamp: Codable {
  package init(from decoder: any Decoder) throws {
    let text = try String(from: decoder)
    guard let time = Timestamp(text) else { throw BoltError(text, "it is not a time") }
    self = time
  }

  package func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
}

/// Lets a struct hold a part that has no fixed shape.
extension JSON: Encodable {
  package func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .null: try container.encodeNil()
    case .bool(let flag): try container.encode(flag)
    case .number: try container.encode(double)
    case .string(let text): try container.encode(text)
    case .array(let items): try container.encode(items)
    case .object(let members): try container.encode(Dictionary(members.map { ($0.key, $0.value) }) { _, last in last })
    }
  }
}
