import BoltBase

extension String {
  /// As a POSIX shell takes it for one word of text.
  package var shellQuoted: String { "'" + substituting("'", "'\\''") + "'" }

  /// The same, for a command that people read: quoted only if it has to be.
  package var shellWord: String {
    !isEmpty && utf8.allSatisfy { $0.isLetter || $0.isDigit || "./_-=:".utf8.contains($0) } ? self : shellQuoted
  }
}
