import Glibc

extension Unicode.Scalar {
  /// Would steer a terminal or reorder the text around it.
  package var isControl: Bool {
    value < 0x20 || (0x7F...0x9F).contains(value) || (0x2028...0x202E).contains(value)
      || (0x2066...0x2069).contains(value) || value | 1 == 0xFFFF
  }
}

extension String {
  package init(utf8 bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  package var trimmed: String {
    func isBlank(_ scalar: Unicode.Scalar) -> Bool {
      scalar.value <= 32
        || (!scalar.isASCII && (scalar.properties.isWhitespace || scalar == "\u{FEFF}" || scalar == "\u{200B}"))
    }
    var scalars = unicodeScalars[...]
    guard let first = scalars.first, let last = scalars.last, isBlank(first) || isBlank(last) else { return self }
    scalars = scalars.drop(while: isBlank)
    while let last = scalars.last, isBlank(last) { scalars.removeLast() }
    return String(scalars)
  }

  package var words: [String] { split(whereSeparator: \.isWhitespace).map(String.init) }
  package var lines: [String] { split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init) }
  package var isDigits: Bool { !isEmpty && utf8.allSatisfy(\.isDigit) }

  /// The parts between an ASCII separator, without empty ones.
  package func parts(_ separator: UInt8) -> [String] { utf8.split(separator: separator).map { String(Substring($0)) } }

  /// The text before and after the first `separator`.
  package func cut(at separator: UInt8) -> (before: String, after: String)? {
    utf8.firstIndex(of: separator).map { (String(utf8: utf8[..<$0]), String(utf8: utf8[utf8.index(after: $0)...])) }
  }

  package func has(_ text: String) -> Bool { strstr(self, text) != nil }

  package func substituting(_ old: Unicode.Scalar, _ new: String) -> String {
    var result = UnicodeScalarView()
    for scalar in unicodeScalars {
      if scalar == old { result += new.unicodeScalars } else { result.append(scalar) }
    }
    return String(result)
  }

  /// The text with control codes made visible, so that a PDF cannot steer a terminal.
  package func printable(keeping kept: String = "") -> String {
    guard unicodeScalars.contains(where: \.isControl) else { return self }
    return String(
      UnicodeScalarView(
        unicodeScalars.map { scalar in
          !scalar.isControl || kept.unicodeScalars.contains(scalar)
            ? scalar : scalar.properties.isWhitespace ? " " : "\u{FFFD}"
        }))
  }

  package func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - count)) }
  package func leftPadded(to width: Int, with filler: Character = " ") -> String {
    String(repeating: filler, count: Swift.max(0, width - count)) + self
  }

  /// With each %XX turned into its byte. A stray percent sign stays.
  package var percentDecoded: String {
    var rest = Array(utf8)[...]
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      if byte == "%", rest.count >= 2, rest.first?.isDigit == true || rest.first?.isLetter == true,
        let coded = UInt8(String(utf8: rest.prefix(2)), radix: 16)
      {
        bytes.append(coded)
        rest.removeFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return String(validating: bytes, as: UTF8.self) ?? String(UnicodeScalarView(bytes.map(Unicode.Scalar.init)))
  }

  /// Natural order: A2 before A10, whatever the case.
  package func precedesNaturally(_ other: String) -> Bool { naturalKey.lexicographicallyPrecedes(other.naturalKey) }

  /// Bytes that sort in natural order: each run of digits is led by its length.
  package var naturalKey: [UInt8] {
    var rest = Array(lowercased().utf8)[...]
    var key: [UInt8] = []
    while let first = rest.first {
      let run = rest.prefix(while: \.isDigit)
      let digits = run.drop { $0 == "0" }
      if run.isEmpty { key.append(first) } else { key += ["0", UInt8(clamping: digits.count + 1)] + digits }
      rest.removeFirst(Swift.max(1, run.count))
    }
    return key + [0] + utf8
  }

  /// The fewest insertions, deletions, replacements and swaps of neighbors that give `other`.
  package func editDistance(to other: String) -> Int {
    let a = Array(utf8)
    let b = Array(other.utf8)
    var before = [Int](0...b.count)
    var previous = before
    var row = before
    for i in a.indices {
      row[0] = i + 1
      for j in b.indices {
        row[j + 1] = Swift.min(previous[j + 1] + 1, row[j] + 1, previous[j] + (a[i] == b[j] ? 0 : 1))
        if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { row[j + 1] = Swift.min(row[j + 1], before[j - 1] + 1) }
      }
      swap(&before, &previous)
      swap(&previous, &row)
    }
    return previous[b.count]
  }

  /// The choice that this is most likely a typo of.
  package func closest(among choices: [String]) -> String? {
    let typed = lowercased()
    let allowed = Swift.max(1, Swift.min(3, count / 3))
    return choices.filter { abs($0.utf8.count - utf8.count) <= allowed }
      .map { (choice: $0, distance: typed.editDistance(to: $0.lowercased())) }.filter { $0.distance <= allowed }
      .least(by: \.distance)?.choice ?? choices.first { count >= 3 && $0.lowercased().hasPrefix(typed) }
  }

  /// "Did you mean X?", or the choices if none is close.
  package func suggestion(among choices: [String]) -> String {
    closest(among: choices).map { "Did you mean \($0)?" } ?? "Choose from \(choices.listed(or: true, most: 14))."
  }
}

extension [String] {
  /// "a, b and c".
  package func listed(or: Bool = false, most: Int = 8) -> String {
    let shown = count > most ? prefix(most - 1) + ["\(count - most + 1) more"] : self
    guard let last = shown.last, shown.count > 1 else { return first ?? "" }
    return shown.dropLast().joined(separator: ", ") + (or ? " or " : " and ") + last
  }

  package var naturallySorted: [String] { naturallySorted { $0 } }
}

extension Sequence {
  package func naturallySorted(by name: (Element) -> String) -> [Element] {
    let elements = Array(self)
    return naturalOrder(of: elements.map(name)).map { elements[$0] }
  }
}

/// Not generic, so that it is compiled once and fast: every command sorts a binder's names.
private func naturalOrder(of names: [String]) -> [Int] {
  let keys = names.map(\.naturalKey)
  return keys.indices.sorted { keys[$0].lexicographicallyPrecedes(keys[$1]) }
}

extension Int {
  /// 0xRRGGBB as `#rrggbb`.
  package var hexColor: String { "#" + String(self, radix: 16).leftPadded(to: 6, with: "0") }

  /// "1 sheet", "2 sheets".
  package func counted(_ noun: String, _ plural: String? = nil) -> String {
    "\(self) \(self == 1 ? noun : plural ?? noun + "s")"
  }
}

extension Double {
  /// A finite number in plain decimal or exponent form: not "nan", "inf" or hexadecimal.
  package init?(decimal text: String) {
    guard text.utf8.allSatisfy({ $0.isDigit || $0 == "." || $0 == "-" || $0 == "+" || $0 | 32 == "e" }),
      let number = Double(text), number.isFinite
    else { return nil }
    self = number
  }

  package func rounded(places: Int) -> Double {
    let scale = pow(10, Double(places))
    return (self * scale).rounded() / scale
  }

  /// The shortest spelling that reads back the same, without ".0".
  package var plain: String { self == rounded() && abs(self) < 1e15 ? String(Int(self)) : description }
}
