import BoltSystem

/// Lets a test write JSON as it would be sent.
protocol JSONConvertible { var json: JSON { get } }

extension JSON: JSONConvertible {
  init(_ pairs: KeyValuePairs<String, any JSONConvertible>) {
    self = .object(pairs.map { Member($0.key, $0.value.json) })
  }

  var json: JSON { self }

  func adding(_ pairs: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    let added = JSON(pairs)
    return .object(members.filter { !added.keys.contains($0.key) } + added.members)
  }
}

extension String: JSONConvertible { var json: JSON { .string(self) } }
extension Bool: JSONConvertible { var json: JSON { .bool(self) } }
extension Int: JSONConvertible { var json: JSON { JSON(self) } }
extension Double: JSONConvertible { var json: JSON { JSON(self) } }
extension Array: JSONConvertible where Element: JSONConvertible { var json: JSON { .array(map(\.json)) } }
