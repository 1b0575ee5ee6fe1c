import CStandard

extension Unicode.Scalar {
  /// Would steer a terminal or reorder the text around it, or cannot stand in XML.
  package var isControl: Bool {
    switch self {
    case "\0"..."\u{1F}", "\u{7F}"..."\u{9F}": true
    case "\u{2028}"..."\u{202E}", "\u{2066}"..."\u{2069}": true
    case "\u{FFFE}", "\u{FFFF}": true
    default: false
    }
  }

  /// Unicode's White_Space, which spares the tablet the table of all properties.
  package var isSpace: Bool {
    switch self {
    case "\t"..."\r", " ", "\u{85}", "\u{A0}", "\u{1680}", "\u{2000}"..."\u{200A}": true
    case "\u{2028}", "\u{2029}", "\u{202F}", "\u{205F}", "\u{3000}": true
    default: false
    }
  }

  /// A space of any kind, an ASCII control code, a byte order mark or a zero-width space.
  fileprivate var isBlank: Bool {
    isASCII ? self <= " " : isSpace || self == "\u{FEFF}" || self == "\u{200B}"
  }
}

extension String {
  package var capitalizingFirst: String { prefix(1).uppercased() + dropFirst() }

  package var trimmed: String {
    guard containsByte(where: { $0 <= " " || $0.isWide }) else { return self }
    var scalars = unicodeScalars[...]
    guard let first = scalars.first, let last = scalars.last, first.isBlank || last.isBlank else { return self }
    scalars = scalars.drop { $0.isBlank }
    while let last = scalars.last, last.isBlank { scalars.removeLast() }
    return String(scalars)
  }

  package var nonEmpty: String? { isEmpty ? nil : self }
  package var words: [String] {
    if containsByte(where: { $0 < " " || $0.isWide }) {
      return String(UnicodeScalarView(unicodeScalars.map { $0.isSpace ? " " : $0 })).parts(" ")
    }
    return parts(" ")
  }

  /// A form feed or a Unicode separator ends no line of a file.
  package var lines: [String] {
    split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }.map(String.init)
  }
  package var isDigits: Bool { !isEmpty && !containsByte { !$0.isDigit } }
  package var isHexDigits: Bool { !isEmpty && allSatisfy { $0.isHexDigit } }
  /// As `lowercased()`, which is slow to find that it has nothing to do.
  package var inLowercase: String { containsByte { $0.isWide || ("A"..."Z").contains($0) } ? lowercased() : self }
  package var startsWithDigit: Bool { utf8.first?.isDigit == true }
  package var startsWithLetter: Bool { utf8.first?.isLetter == true }

  /// The parts between an ASCII separator, without empty ones.
  package func parts(_ separator: UInt8) -> [String] {
    guard containsByte(where: { $0 == separator }) else { return isEmpty ? [] : [self] }
    var text = self
    return text.withUTF8 { $0.split(separator: separator).map { String(utf8: $0) } }
  }

  /// The text before and after the first `separator`.
  package func cut(at separator: UInt8) -> (before: String, after: String)? {
    utf8.firstIndex(of: separator).map { (String(utf8: utf8[..<$0]), String(utf8: utf8[utf8.index(after: $0)...])) }
  }

  package func has(_ text: String) -> Bool { withCString { whole in text.withCString { strstr(whole, $0) != nil } } }

  package func substituting(_ old: Unicode.Scalar, _ new: String) -> String {
    guard containsByte(where: { old.isASCII ? $0 == old.value : $0.isWide }), unicodeScalars.contains(old) else {
      return self
    }
    var result = UnicodeScalarView()
    for scalar in unicodeScalars {
      if scalar == old { result += new.unicodeScalars } else { result.append(scalar) }
    }
    return String(result)
  }

  /// The text with control codes made visible, so that a PDF cannot steer a terminal.
  package func printable(keeping kept: String = "") -> String {
    guard containsByte(where: { $0 < " " || $0 > "~" }), unicodeScalars.contains(where: { $0.isControl }) else {
      return self
    }
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      guard scalar.isControl, !kept.unicodeScalars.contains(scalar) else { return scalar }
      return scalar.isSpace ? " " : "\u{FFFD}"
    }
    return String(UnicodeScalarView(scalars))
  }

  package func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - count)) }

  package func leftPadded(to width: Int, with filler: Character = " ") -> String {
    String(repeating: filler, count: Swift.max(0, width - count)) + self
  }

  /// With each %XX turned into its byte. A stray percent sign stays, and bytes that are no UTF-8 count as Latin-1.
  package var percentDecoded: String {
    var rest = Array(utf8)[...]
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let code = byte == "%" ? String(utf8: rest.prefix(2)) : ""
      if code.utf8.count == 2, code.isHexDigits, let coded = UInt8(code, radix: 16) {
        bytes.append(coded)
        rest.removeFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return String(validating: bytes, as: UTF8.self) ?? String(UnicodeScalarView(bytes.map(Unicode.Scalar.init)))
  }
}

extension [String] {
  /// "a, b and c".
  package func listed(or: Bool = false, most: Int = 8) -> String {
    let shown = count > most ? prefix(most - 1) + ["\(count - most + 1) more"] : self
    guard let last = shown.last, shown.count > 1 else { return first ?? "" }
    return shown.dropLast().joined(separator: ", ") + (or ? " or " : " and ") + last
  }
}
