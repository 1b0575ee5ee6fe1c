import BoltBase

/// Splits a content stream into operators with their operands. It sees every byte of every sheet, so it works on
/// raw memory and allocates nothing. It knows the standard's syntax only, and flags the rest as irregular.
struct ContentScanner {
  /// More digits are ignored once a number's reach this, well before they could overflow.
  private static let digitsLimit = 1 << 40
  /// Poppler cuts a very long word in two.
  private static let longestSafeWord = 100

  let source: UnsafeBufferPointer<UInt8>
  private(set) var position = 0
  /// Where the current operation starts, operands included.
  private(set) var start = 0
  private(set) var operandCount = 0
  /// All the numbers among the operands.
  private(set) var numberCount = 0
  /// Those that stand outside any array or dictionary.
  private(set) var bareNumberCount = 0
  /// The first numeric operands, those inside arrays included.
  private(set) var numbers = InlineArray<8, Double>(repeating: 0)
  /// The first operand that is a name, without its slash.
  private(set) var name = 0..<0
  private(set) var endedInsideString = false
  private(set) var longestZeroRun = 0
  /// Something so far was malformed, and readers may differ on what it means.
  private(set) var hasMetIrregularity = false

  init(_ source: UnsafeBufferPointer<UInt8>) { self.source = source }

  var operation: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(rebasing: source[start..<position]) }

  var hasOnlyNumbers: Bool { bareNumberCount == operandCount }

  /// The name operand with its #XX escapes undone.
  var nameText: String {
    var rest = source[name]
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let escaped = byte == "#" && rest.count >= 2 ? UInt8(String(utf8: rest.prefix(2)), radix: 16) : nil
      if escaped != nil { rest.removeFirst(2) }
      bytes.append(escaped ?? byte)
    }
    return String(latin1: bytes)
  }

  /// Reads up to and including the next operator. Nil at the end of the stream.
  @inline(__always) mutating func next() -> ContentOperator? {
    start = position
    operandCount = 0
    numberCount = 0
    bareNumberCount = 0
    name = 0..<0
    // How many arrays and dictionaries are open.
    var depth = 0
    while position < source.count {
      let byte = source[position]
      if byte == " " || byte == "\n" {
        position &+= 1
        continue
      }
      if byte < " " {
        skipControlCodes()
        continue
      }
      if byte.isDigit || Self.isSignOrPoint(byte) {
        readNumber()
        if depth == 0 { bareNumberCount &+= 1 }
      } else if Self.isDelimiter(byte) {
        guard readDelimited(byte, depth: &depth) else { continue }
      } else if let word = readWord() {
        if depth > 0 { hasMetIrregularity = true }
        return word
      }
      if depth == 0 { operandCount &+= 1 }
    }
    if depth > 0 { hasMetIrregularity = true }
    return nil
  }

  /// Passes over what is not made of operators: an inline image's data.
  mutating func skip(to end: Int) { position = end }

  static func isWhiteSpace(_ byte: UInt8) -> Bool {
    let formFeed: UInt8 = 0x0C
    return byte == " " || byte == "\n" || byte == "\r" || byte == "\t" || byte == formFeed || byte == 0
  }

  @inline(__always) private static func isSignOrPoint(_ byte: UInt8) -> Bool {
    byte == "-" || byte == "." || byte == "+"
  }

  @inline(__always) static func isDelimiter(_ byte: UInt8) -> Bool {
    switch byte {
    case "/", "(", ")", "[", "]", "<", ">", "{", "}", "%": true
    default: false
    }
  }

  @inline(__always) private mutating func skipWord() {
    while position < source.count, source[position] > " ", !Self.isDelimiter(source[position]) { position &+= 1 }
  }

  private mutating func skipControlCodes() {
    let first = position
    if !Self.isWhiteSpace(source[first]) { hasMetIrregularity = true }
    while position < source.count, source[position] == 0 { position += 1 }
    longestZeroRun = max(longestZeroRun, position - first)
    position = max(position, first + 1)
  }

  @inline(__always) private mutating func readNumber() {
    var at = position
    var digits = 0
    var scale = 1.0
    let isNegative = source[at] == "-"
    if isNegative || source[at] == "+" { at &+= 1 }
    while at < source.count, source[at].isDigit {
      if digits < Self.digitsLimit {
        digits = digits &* 10 &+ Int(source[at] &- "0")
      } else {
        hasMetIrregularity = true
      }
      at &+= 1
    }
    if at < source.count, source[at] == "." {
      at &+= 1
      while at < source.count, source[at].isDigit {
        if digits < Self.digitsLimit {
          digits = digits &* 10 &+ Int(source[at] &- "0")
          scale *= 10
        }
        at &+= 1
      }
    }
    // One reader takes 1.5-3 for two numbers, and another for one.
    if at < source.count, Self.isSignOrPoint(source[at]) { hasMetIrregularity = true }
    position = at
    if numberCount < numbers.count { numbers[numberCount] = Double(isNegative ? -digits : digits) / scale }
    numberCount &+= 1
  }

  /// Nil for true, false and null, which are operands.
  @inline(__always) private mutating func readWord() -> ContentOperator? {
    let first = position
    skipWord()
    let length = position &- first
    guard length > ContentOperator.mostLetters else { return ContentOperator(source, letters: first..<position) }
    if length > Self.longestSafeWord { hasMetIrregularity = true }
    let isOperand = ["true", "false", "null"].contains(String(utf8: source[first..<position]))
    return isOperand ? nil : .overlong
  }

  /// Reads what starts with a delimiter. Returns whether an operand ended here.
  private mutating func readDelimited(_ byte: UInt8, depth: inout Int) -> Bool {
    position += 1
    let isDoubled = position < source.count && source[position] == byte
    switch byte {
    case "/": readName()
    case "(": skipString()
    case "<" where !isDoubled: skipHexString()
    case "%":
      skipComment()
      return false
    case "[", "<":
      if byte == "<" { position += 1 }
      depth += 1
      return false
    case "]", ">":
      if byte == ">", isDoubled { position += 1 }
      let isLoneAngle = byte == ">" && !isDoubled
      if depth == 0 || isLoneAngle { hasMetIrregularity = true }
      depth = max(0, depth - 1)
    default:
      hasMetIrregularity = true
      return false
    }
    return true
  }

  private mutating func readName() {
    let first = position
    skipWord()
    if name.isEmpty { name = first..<position }
    // Poppler takes the next character for the escape's second digit, whatever it is.
    let endsInHalfAnEscape = position - first >= 2 && source[position - 2] == "#"
    if endsInHalfAnEscape { hasMetIrregularity = true }
  }

  private mutating func skipComment() {
    while position < source.count, source[position] != "\n", source[position] != "\r" { position += 1 }
  }

  private mutating func skipHexString() {
    while position < source.count, source[position] != ">" { position += 1 }
    if position < source.count { position += 1 } else { endedInsideString = true }
  }

  private mutating func skipString() {
    var depth = 1
    while position < source.count, depth > 0 {
      let byte = source[position]
      let isEscape = byte == "\\"
      position = min(source.count, position + (isEscape ? 2 : 1))
      if byte == "(" { depth += 1 } else if byte == ")" { depth -= 1 }
    }
    if depth > 0 { endedInsideString = true }
  }
}
