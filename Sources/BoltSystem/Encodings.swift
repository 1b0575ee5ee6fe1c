import CGLib

extension String {
  /// Accents as single characters, where Unicode has them.
  package var composed: String { normalized(G_NORMALIZE_DEFAULT_COMPOSE) }
  /// Accents apart from their letters, and ligatures and other variant forms spelled out.
  package var decomposed: String { normalized(G_NORMALIZE_ALL) }
  /// The form in which Dropbox, Windows and macOS compare file names.
  package var caseless: String { composed.lowercased() }

  private func normalized(_ mode: GNormalizeMode) -> String {
    guard utf8.contains(where: { $0 > 127 }), let result = g_utf8_normalize(self, -1, mode) else { return self }
    defer { g_free(result) }
    return String(cString: result)
  }
}

extension [UInt8] {
  package var base64: String {
    guard let text = g_base64_encode(self, gsize(count)) else { return "" }
    defer { g_free(text) }
    return String(cString: text)
  }

  /// Text as people's programs save it (UTF-8 or UTF-16, marked or not, or Windows-1252), as plain UTF-8.
  package var asUTF8: [UInt8] {
    if starts(with: [0xEF, 0xBB, 0xBF]) { return Array(dropFirst(3)).asUTF8 }
    if starts(with: [0xFF, 0xFE, 0, 0]) { return Array(dropFirst(4)).converted(from: "UTF-32LE") }
    if starts(with: [0xFF, 0xFE]) { return Array(dropFirst(2)).converted(from: "UTF-16LE") }
    if starts(with: [0xFE, 0xFF]) { return Array(dropFirst(2)).converted(from: "UTF-16BE") }
    if count >= 4, self[1] == 0, self[3] == 0, self[0] != 0 { return converted(from: "UTF-16LE") }
    if count >= 4, self[0] == 0, self[2] == 0, self[1] != 0 { return converted(from: "UTF-16BE") }
    return String(validating: self, as: UTF8.self) != nil ? self : converted(from: "WINDOWS-1252")
  }

  private func converted(from encoding: String) -> [UInt8] {
    var written: gsize = 0
    var read: gsize = 0
    let result = withUnsafeBytes {
      g_convert($0.baseAddress?.assumingMemoryBound(to: CChar.self), count, "UTF-8", encoding, &read, &written, nil)
    }
    guard let result else { return flatMap { Unicode.Scalar($0).utf8 } }
    defer { g_free(result) }
    return Array(UnsafeRawBufferPointer(start: result, count: Int(written)))
  }
}

extension Files {
  /// A text file as UTF-8, whatever it was saved as. `-` is standard input.
  package static func readText(_ path: String) throws -> [UInt8] {
    try (path == "-" ? Descriptor.input.readAll() : read(path)).asUTF8
  }
}
