import BoltCore

/// The kinds of mark that a binder has, and how each looks.
package struct Legend: Sendable {
  package struct Kind: Sendable {
    package let id: String
    package var name: String, symbol = "•", color = 0x455A64
    /// Suggested fields. A mark may carry any other too.
    package var fields: [String] = []
    package var bands: [Bands] = []
    /// Left out of a static export unless asked for.
    package var isPrivate = false
  }

  /// Names for ranges of a numeric field.
  package struct Bands: Sendable {
    package struct Band: Sendable { package let from: Double, name: String, color: Int? }

    package let field: String
    /// In rising order.
    package let steps: [Band]
  }

  package private(set) var kinds: [Kind]

  /// Hydrant classes and colors follow NFPA 291, for a flow in gallons a minute.
  static let builtIn = Legend(kinds: [
    Kind(id: "note", name: "Note", symbol: "N", color: 0x5E35B1),
    Kind(
      id: "hydrant", name: "Hydrant", symbol: "H", color: 0x1E4FA3, fields: ["flow"],
      bands: [
        Bands(
          field: "flow",
          steps: [
            .init(from: 0, name: "class C", color: 0xD32F2F), .init(from: 500, name: "class B", color: 0xF57C00),
            .init(from: 1000, name: "class A", color: 0x2E7D32), .init(from: 1500, name: "class AA", color: 0x4FC3F7),
          ])
      ]),
    Kind(id: "key-box", name: "Key box", symbol: "K", color: 0x6D4C41, fields: ["code"], isPrivate: true),
    Kind(id: "hazard", name: "Hazard", symbol: "!", color: 0xFFC107),
    Kind(
      id: "water-source", name: "Water source", symbol: "W", color: 0x00838F, fields: ["level"],
      bands: [
        Bands(
          field: "level",
          steps: [
            .init(from: 0, name: "low", color: 0xD32F2F), .init(from: 34, name: "medium", color: 0xF57C00),
            .init(from: 67, name: "high", color: 0x00838F),
          ])
      ]),
    Kind(id: "exit", name: "Exit", symbol: "E", color: 0x2E7D32),
    Kind(id: "defibrillator", name: "Defibrillator", symbol: "D", color: 0x00796B),
    Kind(id: "medical-center", name: "Medical center", symbol: "+", color: 0xAD1457),
    Kind(id: "alert", name: "Alert", symbol: "A", color: 0xC62828, fields: ["priority", "until"]),
    Kind(id: "incident", name: "Incident", symbol: "I", color: 0xE65100),
    Kind(id: "vehicle", name: "Vehicle", symbol: "V", color: 0x263238, fields: ["tools"]),
  ])

  /// "Key Box", "key_box" and "key-box" are one name.
  package static func identifier(_ name: String) -> String {
    name.lowercased().substituting("_", " ").substituting("-", " ").words.joined(separator: "-")
  }

  /// A kind that the legend lacks, such as one removed from bolt.ini, still shows, in gray, and counts as private.
  package subscript(id: String) -> Kind { kinds.first { $0.id == id } ?? Kind(id: id, name: id, isPrivate: true) }

  /// The kind that a user means.
  package func kind(named name: String) throws -> Kind {
    let id = Self.identifier(name)
    guard
      let kind = kinds.first(where: {
        [$0.id, $0.id + "s", $0.id.substituting("-", ""), Self.identifier($0.name)].contains(id)
      })
    else {
      throw BoltError(
        name, "the legend has no such kind of mark",
        id.suggestion(among: kinds.map(\.id)) + " A [kind NAME] section in bolt.ini adds one.")
    }
    return kind
  }

  /// Returns the keys that the section has.
  mutating func read(_ entry: INIFile.Entry) throws -> [String] {
    let id = Self.identifier(entry.subject)
    guard !id.isEmpty else {
      throw BoltError(entry.origin, "this [kind] section has no name", "Write it as [kind standpipe].")
    }
    if !kinds.contains(where: { $0.id == id }) {
      kinds.append(Kind(id: id, name: entry.subject, symbol: id.prefix(1).uppercased()))
    }
    let index = kinds.firstIndex { $0.id == id } ?? 0
    switch entry.key {
    case "name": kinds[index].name = entry.value
    case "symbol":
      guard (1...2).contains(entry.value.count) else { throw entry.invalid("one or two characters") }
      kinds[index].symbol = entry.value
    case "color":
      guard let color = Self.color(entry.value) else { throw entry.invalid("a color such as #1e88e5 or red") }
      kinds[index].color = color
    case "fields": kinds[index].fields = entry.list.map(Mark.fieldName)
    case "private": kinds[index].isPrivate = try entry.flag
    case let key where key.hasPrefix("bands."):
      let field = Mark.fieldName(String(key.dropFirst(6)))
      let steps = try entry.list.map { try Self.band($0, entry) }.sorted { $0.from < $1.from }
      kinds[index].bands =
        kinds[index].bands.filter { $0.field != field } + (steps.isEmpty ? [] : [Bands(field: field, steps: steps)])
      return [key]
    default: break
    }
    return ["name", "symbol", "color", "fields", "private", "bands.FIELD"]
  }

  private static func band(_ text: String, _ entry: INIFile.Entry) throws -> Bands.Band {
    let words = text.words
    let color = words.count > 2 ? words.last.flatMap(color) : nil
    guard words.count > 1, let from = Double(decimal: words[0]) else {
      throw entry.invalid("a list such as 0 low red, 2.5 medium, 6 high")
    }
    return Bands.Band(
      from: from, name: words.dropFirst().dropLast(color == nil ? 0 : 1).joined(separator: " "), color: color)
  }

  private static func color(_ text: String) -> Int? {
    let named = [
      "red": 0xD32F2F, "orange": 0xF57C00, "yellow": 0xFFC107, "green": 0x2E7D32, "blue": 0x1565C0, "purple": 0x5E35B1,
      "brown": 0x6D4C41, "gray": 0x607D8B, "black": 0x111111,
    ]
    return named[text.lowercased()]
      ?? (text.hasPrefix("#") && text.count == 7 ? UInt32(text.dropFirst(), radix: 16).map(Int.init) : nil)
  }
}
