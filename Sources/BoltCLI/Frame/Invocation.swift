import BoltBase

/// A command with its words and flags, which it asks for as checked values.
struct Invocation {
  /// As its help shows the command.
  let name: String, arguments: String, example: String
  let options: [Option]
  let words: [String]
  let values: [String: [String]]

  func has(_ name: String) -> Bool { values[name] != nil }
  func all(_ name: String) -> [String] { values[name] ?? [] }
  subscript(name: String) -> String? { values[name]?.last }

  func required(_ name: String) throws -> String {
    guard let value = self[name], !value.isEmpty else {
      throw misuse("\(options.first { $0.name == name }?.spelling ?? name) is missing")
    }
    return value
  }

  func number(_ name: String, _ range: ClosedRange<Double>) throws -> Double? {
    try self[name].map { text in
      guard let number = Double(decimal: text), range.contains(number) else {
        throw BoltError(
          "--\(name) \(text)", "it must be a number from \(range.lowerBound.plain) to \(range.upperBound.plain)")
      }
      return number
    }
  }

  func integer(_ name: String, _ range: ClosedRange<Int>) throws -> Int? {
    try self[name].map { text in
      guard let number = Int(text), range.contains(number) else {
        throw BoltError(
          "--\(name) \(text)", "it must be a whole number from \(range.lowerBound) to \(range.upperBound)")
      }
      return number
    }
  }

  /// A value such as `120,340`.
  func numbers(_ name: String, count: Int) throws -> [Double]? {
    try self[name].map { text in
      let parts = text.parts(",").map { Double(decimal: $0.trimmed) }
      let numbers = parts.compactMap { $0 }
      guard parts.count == count, numbers.count == count else {
        throw BoltError("--\(name) \(text)", "it must be \(count) numbers with commas between")
      }
      return numbers
    }
  }

  /// At most one of these flags may be given.
  func allowOne(of names: String...) throws {
    let given = names.filter(has).map { "--" + $0 }
    guard given.count <= 1 else { throw misuse("\(given.listed()) cannot go together") }
  }

  func misuse(_ cause: String) -> BoltError { BoltError(name, cause, "For example: \(example)") }
}
