import BoltCore

/// A JSON value whose objects keep their order, so that output is the same on every run.
package enum JSON: Sendable, Equatable {
  case null
  case bool(Bool)
  /// Kept as written, so that an id of twenty digits survives.
  case number(String)
  case string(String)
  case array([JSON])
  case object([Member])

  package struct Member: Sendable, Equatable {
    package var key: String, value: JSON
    package init(_ key: String, _ value: JSON) { (self.key, self.value) = (key, value) }
  }

  package init(_ pairs: KeyValuePairs<String, any JSONValue>) {
    self = .object(pairs.map { Member($0.key, $0.value.json) })
  }

  /// GeoJSON with each row as a point at its `lon` and `lat`.
  package init(points rows: [JSON]) {
    let features = rows.map { row in
      let geometry =
        row["lon"] == .null ? JSON.null : JSON(["type": "Point", "coordinates": [row["lon"], row["lat"]]])
      return JSON([
        "type": "Feature", "geometry": geometry,
        "properties": JSON.object(row.members.filter { !["lon", "lat", "rect"].contains($0.key) }),
      ])
    }
    self.init(["type": "FeatureCollection", "features": features])
  }

  package subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .null }
  package var members: [Member] { if case .object(let members) = self { members } else { [] } }
  package var items: [JSON] { if case .array(let items) = self { items } else { [] } }
  package var string: String? { if case .string(let text) = self { text } else { nil } }
  package var double: Double? {
    if case .number(let text) = self { Double(text).flatMap { $0.isFinite ? $0 : nil } } else { nil }
  }
  package var int: Int? { double?.whole }

  /// A string as it is, null as nothing, and anything else as JSON.
  package var plainText: String { string ?? (self == .null ? "" : text) }

  package func adding(_ pairs: KeyValuePairs<String, any JSONValue>) -> JSON { .object(members + JSON(pairs).members) }

  package var text: String { String(decoding: bytes, as: UTF8.self) }

  package var bytes: [UInt8] {
    var output: [UInt8] = []
    write(to: &output)
    return output
  }

  private func write(to output: inout [UInt8]) {
    switch self {
    case .null: output += "null".utf8
    case .bool(let flag): output += (flag ? "true" : "false").utf8
    case .number(let text): output += text.utf8
    case .string(let text): Self.quote(text, to: &output)
    case .array(let items):
      output.append("[")
      for (index, item) in items.enumerated() {
        if index > 0 { output.append(",") }
        item.write(to: &output)
      }
      output.append("]")
    case .object(let members):
      output.append("{")
      for (index, member) in members.enumerated() {
        if index > 0 { output.append(",") }
        Self.quote(member.key, to: &output)
        output.append(":")
        member.value.write(to: &output)
      }
      output.append("}")
    }
  }

  private static func quote(_ text: String, to output: inout [UInt8]) {
    output.append("\"")
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"", "\\": output += ["\\", UInt8(scalar.value)]
      case "\n": output += "\\n".utf8
      case _ where scalar.isControl:
        output += ("\\u" + String(scalar.value, radix: 16).leftPadded(to: 4, with: "0")).utf8
      case _ where scalar.isASCII: output.append(UInt8(scalar.value))
      default: output += scalar.utf8
      }
    }
    output.append("\"")
  }
}

package protocol JSONValue { var json: JSON { get } }

extension JSON: JSONValue { package var json: JSON { self } }
extension String: JSONValue { package var json: JSON { .string(self) } }
extension Bool: JSONValue { package var json: JSON { .bool(self) } }
extension Int: JSONValue { package var json: JSON { .number(String(self)) } }
extension Double: JSONValue { package var json: JSON { isFinite ? .number(plain) : .null } }
extension Optional: JSONValue where Wrapped: JSONValue { package var json: JSON { self?.json ?? .null } }
extension Array: JSONValue where Element: JSONValue { package var json: JSON { .array(map(\.json)) } }
extension Rect: JSONValue { package var json: JSON { [x0, y0, x1, y1].map { $0.rounded(places: 2) }.json } }
