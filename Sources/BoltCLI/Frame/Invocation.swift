import BoltCore
import BoltKit
import BoltModel
import BoltSystem

/// A command with its words and flags, which it asks for as checked values.
struct Invocation {
  let command: Command
  let words: [String]
  let values: [String: [String]]

  func has(_ name: String) -> Bool { values[name] != nil }
  func all(_ name: String) -> [String] { values[name] ?? [] }
  subscript(name: String) -> String? { values[name]?.last }

  func required(_ name: String) throws -> String {
    guard let value = self[name], !value.isEmpty else {
      throw misuse("\(command.options.first { $0.name == name }?.spelling ?? name) is missing")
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

  func misuse(_ cause: String) -> BoltError { BoltError(command.name, cause, "For example: \(command.examples[0])") }

  // MARK: The binder

  var defaultBinder: String { Environment["BOLT_BINDER"] ?? "." }

  /// The first `count` words, and the path of the binder that may follow them.
  func arguments(_ count: Int) throws -> (words: [String], binder: String) {
    guard words.count >= count else {
      throw misuse("it needs \(command.arguments.words.prefix(count).joined(separator: " "))")
    }
    guard words.count <= count + 1 else { throw misuse("\"\(words[count + 1])\" is one word too many") }
    return (Array(words.prefix(count)), words.count > count ? words[count] : defaultBinder)
  }

  func binder() throws -> Binder { try open(arguments(0).binder) }

  /// A query of any number of words. The last is the binder if it is, or looks like, a path.
  func queryAndBinder() throws -> (query: String, binder: Binder) {
    guard let last = words.last else { throw misuse("the query is missing") }
    let isFraction = last.utf8.allSatisfy { $0.isDigit || $0 == "/" || $0 == " " }
    let looksLikePath =
      last.fileExtension == "pdf"
      || (last.has("/") && !isFraction && last.count > 1
        && (!last.has(" ") || last.hasPrefix("/") || last.hasPrefix(".")))
    let isBinder = words.count > 1 && (looksLikePath || (Files.isFolder(last) && last != "/"))
    return (words.dropLast(isBinder ? 1 : 0).joined(separator: " "), try open(isBinder ? last : defaultBinder))
  }

  func open(_ path: String, mayBeEmpty: Bool = false) throws -> Binder {
    let binder = try Binder(path: path, cacheFolder: nil, isForSync: command.name == "sync")
    if !mayBeEmpty { try binder.requireSheets() }
    if let jobs = try integer("jobs", 1...256) { binder.workers.count = jobs }
    (binder.onProgress, binder.onWarning) = (Console.show, Console.warnOnce)
    for warning in binder.settings.warnings { Console.warnOnce(warning) }
    return binder
  }

  var columnNames: ColumnNames {
    var columns = ColumnNames()
    (columns.number, columns.street, columns.id) = (self["number-column"], self["street-column"], self["id-column"])
    (columns.lon, columns.lat) = (self["lon-column"], self["lat-column"])
    return columns
  }

  /// Nil leaves the choice to bolt.ini.
  func addressFile(for binder: Binder) -> AddressFile? {
    guard has("addresses") || columnNames != ColumnNames() else { return nil }
    return (self["addresses"] ?? binder.settings.addresses?.path).map { AddressFile(path: $0, columns: columnNames) }
  }

  // MARK: Output

  /// Writes a file that a flag names. It never takes the place of a sheet, a mark, or any file that this command reads.
  func write(_ bytes: [UInt8], to path: String, beside binders: Binder...) throws {
    let target = Files.resolved(path)
    let inputs = binders.flatMap(\.inputFiles) + all("addresses") + all("batch")
    let isInOwnFolder = binders.flatMap(\.ownFolders).contains { target.hasPrefix(Files.resolved($0) + "/") }
    guard !Files.exists(path) || !(isInOwnFolder || inputs.contains { Files.resolved($0) == target })
    else {
      throw BoltError(
        path, "it is one of the binder's own files, which Bolt never overwrites", "Name a file outside the binder.")
    }
    if path.fileExtension == "pdf" {
      let isInside = binders.contains { !$0.isLoneFile && target.hasPrefix(Files.resolved($0.root) + "/") }
      let isOthersSheet =
        Files.exists(path) && ["grid.pdf", Settings.fileName].contains { Files.exists(target.folder / $0) }
      guard !isInside, !isOthersSheet else {
        throw BoltError(path, "it lies in a binder, where every PDF is a sheet", "Name a file outside the binder.")
      }
    }
    try Files.write(bytes, to: path)
    Console.warn("Wrote \(path)")
  }

  /// Prints rows as JSON or CSV if either was asked for, and else calls `text`.
  func emit(
    _ key: String, _ rows: [JSON], columns: [String], also extra: KeyValuePairs<String, any JSONValue> = [:],
    text: () throws -> Void
  ) throws {
    try allowOne(of: "json", "csv")
    if has("json") {
      Console.print(json: JSON([key: rows]).adding(extra))
    } else if has("csv") {
      Console.print(csv: rows, columns: columns)
    } else {
      try text()
    }
  }
}
