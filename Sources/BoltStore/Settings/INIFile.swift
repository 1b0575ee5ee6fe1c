import BoltBase

/// The entries of an INI file. GLib's key files would take a Windows path's backslashes for escapes, refuse `;`
/// comments and give no line numbers.
struct INIFile {
  struct Entry {
    /// `[kind Key Box]` is the section "kind" with the subject "Key Box".
    let section: String, subject: String
    /// In lower case.
    let key: String, value: String
    /// The file and line, for messages.
    let origin: String
    /// As written.
    let line: String
    /// Among the file's lines, from 0.
    let position: Int

    var heading: String { "[" + [section, subject].filter { !$0.isEmpty }.joined(separator: " ") + "]" }

    /// The same for two lines that set the same thing.
    var identity: String { "\(heading.caseless) \(key)" }
    var title: String { "\(key) under \(heading)" }

    func invalid(_ expected: String) -> BoltError {
      BoltError(origin, "\(key) cannot be \"\(value)\"", "Use \(expected).")
    }

    func warningOfUnknownKey(known: [String]) -> String {
      "\(origin): \(key) is not a setting of [\(section)], and is ignored. \(key.suggestion(among: known))"
    }

    func number(_ range: ClosedRange<Double>) throws -> Double {
      let mayMarkThousands = value.cut(at: ",")?.after.count == 3
      guard !mayMarkThousands, let number = Double(decimal: value.substituting(",", ".")), range.contains(number) else {
        throw invalid("a plain number from \(range.lowerBound.plain) to \(range.upperBound.plain)")
      }
      return number
    }

    func choice<Value>(_ choices: KeyValuePairs<String, Value>) throws -> Value {
      guard let chosen = choices.first(where: { $0.key == value.lowercased() }) else {
        throw invalid(choices.map(\.key).listed(or: true))
      }
      return chosen.value
    }

    var flag: Bool { get throws { try choice(["yes": true, "no": false, "true": true, "false": false]) } }
    var list: [String] { value.parts(",").map(\.trimmed).filter { !$0.isEmpty } }
  }

  private(set) var entries: [Entry] = []

  init(_ text: String, path: String) throws {
    var section = "binder"
    var subject = ""
    for (offset, raw) in text.lines.enumerated() {
      let line = raw.trimmed
      let origin = "\(path):\(offset + 1)"
      if Self.isBlankOrComment(line) { continue }
      if line.hasPrefix("["), let inside = String(line.dropFirst()).cut(at: "]")?.before.trimmed {
        section = (inside.words.first ?? "").lowercased()
        subject = Self.unquoted(inside.words.dropFirst().joined(separator: " "))
      } else if let (key, value) = line.cut(at: "=") {
        entries.append(
          Entry(
            section: section, subject: subject, key: key.trimmed.lowercased(),
            value: Self.unquoted(Self.withoutComment(value).trimmed), origin: origin, line: line, position: offset))
      } else {
        throw BoltError(
          origin, "\"\(line.prefix(40))\" is neither a [section] nor key = value",
          "Correct it, or start it with # to make it a comment.")
      }
    }
  }

  /// The values of each setting, by its entries' `identity`.
  var values: [String: [String]] { Dictionary(grouping: entries, by: \.identity).mapValues { $0.map(\.value) } }

  /// With a heading wherever the section changes.
  static func lines(of entries: [Entry]) -> [String] {
    entries.indices.flatMap { index in
      let startsSection = index == 0 || entries[index].heading != entries[index - 1].heading
      return (startsSection ? [entries[index].heading] : []) + [entries[index].line]
    }
  }

  /// `line` is trimmed.
  static func isBlankOrComment(_ line: String) -> Bool { line.isEmpty || line.hasPrefix("#") || line.hasPrefix(";") }

  private static func withoutComment(_ value: String) -> String {
    let isQuoted = value.trimmed.hasPrefix("\"") && value.hasSuffix("\"")
    let bytes = Array(value.utf8)
    let comment = [" ; ", "\t; ", " # ", "\t# "].compactMap { bytes.offset(of: $0) }.min()
    guard let comment, !isQuoted else { return value }
    return String(utf8: bytes[..<comment])
  }

  private static func unquoted(_ text: String) -> String {
    guard text.count >= 2, let first = text.first, let last = text.last,
      ["\"\"", "''", "“”", "‘’"].contains(String([first, last]))
    else { return text }
    return String(text.dropFirst().dropLast())
  }
}
