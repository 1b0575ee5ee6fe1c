import BoltCore
import BoltModel
import BoltSystem
import Glibc

/// What a binder's bolt.ini says. Every setting is optional.
package struct Settings: Sendable {
  package static let fileName = "bolt.ini"
  package static let formatVersion = 1

  package private(set) var title: String?
  package private(set) var dpi = 200.0
  /// Nil means both on the command line, and the browser's custom in the viewer.
  package private(set) var usesFeet: Bool?
  /// The cells' scale, for binders without georeferencing.
  package private(set) var metersPerPoint: Double?
  package private(set) var grid = GridSettings()
  package private(set) var addresses: AddressFile?
  package private(set) var limits = Limits()
  package private(set) var legend = Legend.builtIn
  /// Settings that were passed over. They may be a later release's, so they do not stop this one.
  package private(set) var warnings: [String] = []
  private var grades: [(rule: String, sheets: [String], severity: Severity?)] = []

  package init() {}

  package init(folder: String) throws {
    guard let path = try Self.file(in: folder) else {
      self.init()
      return
    }
    try self.init(text: String(utf8: Files.readText(path)), path: path)
  }

  /// The path of a folder's bolt.ini, in whatever letter case.
  static func file(in folder: String) throws -> String? {
    try Files.names(in: folder).last { $0.lowercased() == fileName }.map { folder / $0 }
  }

  package init(text: String, path: String) throws {
    var columns = ColumnNames()
    var file: String?
    for entry in try INIFile(text, path: path).entries {
      let known: [String]
      switch entry.section {
      case "binder": known = try readBinder(entry)
      case "grid": known = try readGrid(entry)
      case "rules": known = try readRule(entry)
      case "kind": known = try legend.read(entry)
      case "addresses":
        known = ["file"] + ColumnNames.keys.map(\.key)
        if entry.key == "file" { file = entry.value.isEmpty ? nil : path.folder / entry.value.substituting("\\", "/") }
        if let column = ColumnNames.keys.first(where: { $0.key == entry.key }) {
          columns[keyPath: column.value] = entry.value
        }
      case "limits":
        known = Limits.settings.map(\.key)
        if let limit = Limits.settings.first(where: { $0.key == entry.key }) {
          limits[keyPath: limit.value] = try entry.number(1...1e12).whole
        }
      default:
        warnings.append(
          "\(entry.origin): [\(entry.section)] is not a section, and is ignored. \(entry.section.suggestion(among: ["binder", "grid", "rules", "addresses", "limits", "kind"]))"
        )
        continue
      }
      if !known.contains(entry.key) {
        warnings.append(
          "\(entry.origin): \(entry.key) is not a setting of [\(entry.section)], and is ignored. \(entry.key.suggestion(among: known))"
        )
      }
    }
    addresses = file.map { AddressFile(path: $0, columns: columns) }
  }

  /// A rule's severity on a sheet; nil if it is off there. The last matching line wins, and a sheet's over the binder's.
  func severity(of rule: String, on sheet: String?, otherwise usual: Severity) -> Severity? {
    let own = grades.last {
      $0.rule == rule
        && $0.sheets.contains { pattern in sheet.map { fnmatch(pattern.caseless, $0.caseless, 0) == 0 } == true }
    }
    guard let grade = own ?? grades.last(where: { $0.rule == rule && $0.sheets.isEmpty }) else { return usual }
    return grade.severity
  }

  // Each reader returns the keys that its section has.

  private mutating func readBinder(_ entry: INIFile.Entry) throws -> [String] {
    switch entry.key {
    case "version":
      guard try entry.number(1...1e6) <= Double(Self.formatVersion) else {
        throw BoltError(entry.origin, "it is in format \(entry.value), which this Bolt cannot read", "Upgrade Bolt.")
      }
    case "title": title = entry.value
    case "overview": grid.overview = entry.value.isEmpty ? nil : entry.value.substituting("\\", "/")
    case "dpi": dpi = try entry.number(1...10_000)
    case "units": usesFeet = try entry.choice(["feet": true, "meters": false, "metres": false])
    case "scale":
      let denominator = String(
        utf8: (entry.value.cut(at: ":")?.after ?? entry.value).utf8.filter { $0 != "," && $0 != " " })
      guard denominator.isDigits, let scale = Double(denominator), scale > 0,
        entry.value.cut(at: ":")?.before.trimmed ?? "1" == "1"
      else { throw entry.invalid("a ratio such as 1:2400") }
      metersPerPoint = scale * 0.0254 / 72
    default: break
    }
    return ["version", "title", "overview", "dpi", "units", "scale"]
  }

  private mutating func readGrid(_ entry: INIFile.Entry) throws -> [String] {
    switch entry.key {
    case "letters": grid.lettersAreColumns = try entry.choice(["rows": false, "columns": true])
    case "double_letters": grid.doubleLetters = try entry.choice(["before": .before, "first": .first, "after": .after])
    case "padding": grid.padding = try entry.number(1...4).whole
    case "separator":
      grid.separator = try entry.choice(["none": "", "-": "-", "_": "_", ".": ".", "space": " ", "": ""])
    case "skip":
      grid.skipped =
        entry.value.lowercased() == "none" ? "" : String(utf8: entry.value.uppercased().utf8.filter(\.isLetter))
    default: break
    }
    return ["letters", "double_letters", "padding", "separator", "skip"]
  }

  private mutating func readRule(_ entry: INIFile.Entry) throws -> [String] {
    let severity: Severity? = try entry.choice(["off": nil, "info": .info, "warning": .warning, "error": .error])
    grades.append((entry.key, entry.subject.parts(",").map(\.trimmed), severity))
    return Rule.all.map(\.name)
  }
}
