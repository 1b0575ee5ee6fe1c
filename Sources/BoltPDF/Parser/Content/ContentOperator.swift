/// An operator's up to three letters as one number, so that a switch over operators is a jump.
struct ContentOperator: Hashable, ExpressibleByStringLiteral {
  /// A byte for each letter, the first lowest.
  private let code: UInt32

  static let mostLetters = 3
  /// Stands for any word with more letters than an operator has.
  static let overlong = ContentOperator(code: 0)

  private init(code: UInt32) { self.code = code }

  @inline(__always) init(_ source: UnsafeBufferPointer<UInt8>, letters: Range<Int>) {
    var code: UInt32 = 0
    for index in letters {
      let shift = UInt32(truncatingIfNeeded: 8 &* (index &- letters.lowerBound))
      code |= UInt32(source[index]) &<< shift
    }
    self.code = code
  }

  /// Has no loop, so that the compiler folds it into a constant.
  @inline(__always) init(stringLiteral text: StaticString) {
    let bytes = text.utf8Start
    let count = text.utf8CodeUnitCount
    let second = count > 1 ? UInt32(bytes[1]) : 0
    let third = count > 2 ? UInt32(bytes[2]) : 0
    code = UInt32(bytes[0]) | (second << 8) | (third << 16)
  }
}

extension ContentOperator {
  enum Effect {
    /// Lasts only until the saved state is restored.
    case state
    /// Adds to the current path, or has it clip.
    case path
    case endsPath
    case paintsPath
    /// Draws, or does something else that has to be kept.
    case mark
  }

  /// Nil for a word that is no operator of the standard's.
  var signature: (operands: Int, effect: Effect)? {
    switch self {
    case "q", "Q": (0, .state)
    case "w", "J", "j", "M", "gs", "cs", "CS", "g", "G", "ri", "i": (1, .state)
    case "sc", "SC", "scn", "SCN": (1, .state)
    case "d": (2, .state)
    case "cm": (6, .state)
    case "rg", "RG": (3, .state)
    case "k", "K": (4, .state)
    case "Td", "TD", "Tf", "DP", "BDC", "d0": (2, .mark)
    case "Tj", "TJ", "'", "Tc", "Tw", "Tz", "TL", "Tr", "Ts", "Do", "sh", "MP", "BMC": (1, .mark)
    case "BT", "ET", "T*", "EMC", "BX", "EX", "BI": (0, .mark)
    case "S", "s", "f", "F", "f*", "B", "B*", "b", "b*": (0, .paintsPath)
    case "Tm", "d1": (6, .mark)
    case "\"": (3, .mark)
    case "n": (0, .endsPath)
    case "h", "W", "W*": (0, .path)
    case "m", "l": (2, .path)
    case "re", "v", "y": (4, .path)
    case "c": (6, .path)
    default: nil
    }
  }

  /// Whether the tidier acts on what its operands say.
  var hasTrackedOperands: Bool {
    switch self {
    case "cm", "j", "J", "d", "gs", "Tf", "Do", "sh", "BDC": true
    default: false
    }
  }
}
