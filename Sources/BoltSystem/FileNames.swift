import BoltBase
import CGLib

extension String {
  /// Accents as single characters, where Unicode has them.
  package var composed: String {
    guard utf8.contains(where: \.isWide), let result = g_utf8_normalize(self, -1, G_NORMALIZE_NFC) else { return self }
    defer { g_free(result) }
    return String(cString: result)
  }

  /// The form in which Dropbox, Windows and macOS compare file names.
  package var caseless: String { composed.lowercased() }
}
