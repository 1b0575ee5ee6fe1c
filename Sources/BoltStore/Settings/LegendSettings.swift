import BoltBase
import BoltMarks

/// The [kind NAME] sections of bolt.ini.
extension Legend {
  static let settingKeys = [
    "name", "symbol", "color", "fields", "private", "public_fields", "working", "not_working", "bands.FIELD",
  ]

  private static let namedColors = [
    "red": 0xD32F2F, "orange": 0xF57C00, "yellow": 0xFFC107, "green": 0x2E7D32, "blue": 0x1565C0, "purple": 0x5E35B1,
    "brown": 0x6D4C41, "gray": 0x607D8B, "black": 0x111111,
  ]

  /// False if the entry's key is none that a kind has.
  mutating func read(_ entry: INIFile.Entry) throws -> Bool {
    let index = try indexOfKind(in: entry)
    switch entry.key {
    case "name": kinds[index].name = entry.value
    case "symbol":
      guard (1...2).contains(entry.value.count) else { throw entry.invalid("one or two characters") }
      kinds[index].symbol = entry.value
    case "color":
      guard let color = Self.color(entry.value) else { throw entry.invalid("a color such as #1e88e5 or red") }
      kinds[index].color = color
    case "fields": kinds[index].fields = entry.list.map(MarkWords.field)
    case "private": (kinds[index].isPrivate, kinds[index].publicFields) = (try entry.flag, [])
    case "public_fields": kinds[index].publicFields = entry.list.map(MarkWords.field)
    case "working": kinds[index].statusWords.working += entry.list
    case "not_working": kinds[index].statusWords.notWorking += entry.list
    default:
      guard let (prefix, name) = entry.key.cut(at: "."), prefix == "bands" else { return false }
      let field = MarkWords.field(name)
      let bands = try entry.list.map { try Self.band($0, in: entry) }.sorted { $0.from < $1.from }
      kinds[index].scales.removeAll { $0.field == field }
      if !bands.isEmpty { kinds[index].scales.append(MarkKind.Scale(field: field, bands: bands)) }
    }
    return true
  }

  /// Adds the section's kind if it is new.
  private mutating func indexOfKind(in entry: INIFile.Entry) throws -> Int {
    let id = MarkWords.kind(entry.subject)
    guard !id.isEmpty else {
      throw BoltError(entry.origin, "this [kind] section has no name", "Write it as [kind standpipe].")
    }
    if let known = kinds.firstIndex(where: { $0.id == id }) { return known }
    kinds.append(MarkKind(id, entry.subject, symbol: id.prefix(1).uppercased()))
    return kinds.count - 1
  }

  /// A number, a name, and perhaps a color.
  private static func band(_ text: String, in entry: INIFile.Entry) throws -> MarkKind.Band {
    let words = text.words
    guard words.count > 1, let from = Double(decimal: words[0]) else {
      throw entry.invalid("a list such as 0 low red, 2.5 medium, 6 high")
    }
    let color = words.count > 2 ? words.last.flatMap(color) : nil
    let name = words.dropFirst().dropLast(color == nil ? 0 : 1).joined(separator: " ")
    return MarkKind.Band(from: from, name: name, color: color)
  }

  private static func color(_ text: String) -> Int? {
    if let named = namedColors[text.lowercased()] { return named }
    guard text.hasPrefix("#"), text.count == "#rrggbb".count else { return nil }
    return UInt32(text.dropFirst(), radix: 16).map(Int.init)
  }
}
