import BoltBase
import BoltLayout
import BoltMarks
import BoltRouting
import BoltSystem
import BoltTables
import BoltViewModel

/// What a binder's bolt.ini says. Every setting is optional.
package struct Settings: Sendable {
  package static let fileName = "bolt.ini"
  static let formatVersion = 1

  package private(set) var title: String?
  package private(set) var dpi = 200.0
  /// Nil means both on the command line, and the browser's custom in the viewer.
  package private(set) var usesFeet: Bool?
  /// The cells' scale, for binders without georeferencing.
  private(set) var metersPerPoint: Double?
  /// That of the labels in pictures, as Tesseract names it.
  private(set) var language = "eng"
  /// Whether the maps' numbers are houses'. Nil leaves that to the evidence.
  package private(set) var hasHouseNumbers: Bool?
  package private(set) var grid = GridSettings()
  package private(set) var addresses: AddressFile?
  package private(set) var centerlines: CenterlineFile?
  package private(set) var roads = RoadSettings()
  package private(set) var limits = Limits()
  package private(set) var legend = Legend()
  package private(set) var feeds: [FeedSettings] = []
  package private(set) var phoneNumbers: [PhoneNumber] = []
  package private(set) var push = PushSettings()
  package private(set) var grades = RuleGrades()
  /// Settings that were passed over. They may be a later release's, so they do not stop this one.
  package private(set) var warnings: [String] = []

  private static let sections = [
    "binder", "grid", "rules", "addresses", "roads", "limits", "kind", "field", "form", "report", "feed", "numbers",
    "push",
  ]

  package init() {}

  /// `path` names the file in messages, and tells where the tables that it names lie.
  package init(text: String, path: String) throws {
    var addressPath: String?
    var doubtfulKinds: [String] = []
    var columns = TableOptions()
    var centerlineFile = CenterlineFile()
    func file(_ entry: INIFile.Entry) -> String? {
      entry.value.nonEmpty.map { path.folder / $0.substituting("\\", "/") }
    }
    for entry in try INIFile(text, path: path).entries {
      try Self.refuseMistypedPrivacy(entry)
      switch entry.section {
      case "binder": try readBinder(entry)
      case "grid": try readGrid(entry)
      case "rules": try grades.read(entry)
      case "limits": try readLimit(entry)
      case "kind":
        guard try !legend.read(entry) else { continue }
        passOver(entry, known: Legend.settingKeys)
        // A switch that is not understood may have been meant to hide the kind.
        if (try? entry.flag) != nil { doubtfulKinds.append(MarkWords.kind(entry.subject)) }
      case "field", "form", "report":
        if try !legend.readFormSetting(entry) { passOver(entry, known: Legend.formSettingKeys[entry.section] ?? []) }
      case "push": if try !push.read(entry) { passOver(entry, known: PushSettings.keys) }
      case "feed": try readFeed(entry, in: path.folder)
      case "numbers": readPhoneNumber(entry)
      case "addresses" where entry.key == "file": addressPath = file(entry)
      case "addresses": readColumn(entry, into: &columns)
      case "roads" where entry.key == "centerlines": centerlineFile.path = file(entry) ?? ""
      case "roads": try readRoads(entry, into: &centerlineFile)
      default:
        let advice = entry.section.suggestion(among: Self.sections)
        warnings.append("\(entry.origin): [\(entry.section)] is not a section, and is ignored. \(advice)")
      }
    }
    for index in legend.kinds.indices where doubtfulKinds.contains(legend.kinds[index].id) {
      (legend.kinds[index].isPrivate, legend.kinds[index].publicFields) = (true, [])
    }
    warnings += legend.formWarnings.map { "\(path): \($0)" }
    addresses = addressPath.map { AddressFile(path: $0, columns: columns) }
    centerlines = centerlineFile.path.isEmpty ? nil : centerlineFile
  }

  /// The paths of the address points and the centerlines.
  var tablePaths: [String] { [addresses?.path, centerlines?.path].compactMap { $0 } }

  /// The same with its tables at other paths.
  package func movingTables(_ move: (String) -> String) -> Settings {
    var moved = self
    moved.addresses = addresses.map { AddressFile(path: move($0.path), columns: $0.columns) }
    moved.centerlines?.path = move(centerlines?.path ?? "")
    return moved
  }

  /// Passing such a line over would publish what it was meant to hide.
  private static func refuseMistypedPrivacy(_ entry: INIFile.Entry) throws {
    guard entry.section != "numbers", entry.key.squashed.closest(among: ["private"]) != nil || entry.key.has("privat")
    else { return }
    guard entry.section != "kind" || (entry.key != "private" && !entry.key.hasPrefix("bands.")) else { return }
    throw BoltError(
      entry.origin, "\(entry.key) under \(entry.heading) is no setting, so it would keep nothing private",
      "Write private = yes under [kind NAME].")
  }

  private mutating func passOver(_ entry: INIFile.Entry, known: [String]) {
    warnings.append(entry.warningOfUnknownKey(known: known))
  }

  private mutating func readBinder(_ entry: INIFile.Entry) throws {
    switch entry.key {
    case "version":
      guard try entry.number(1...1e6) <= Double(Self.formatVersion) else {
        throw BoltError(entry.origin, "it is in format \(entry.value), which this Bolt cannot read", "Upgrade Bolt.")
      }
    case "title": title = entry.value
    case "overview": grid.overview = entry.value.nonEmpty?.substituting("\\", "/")
    case "dpi": dpi = try entry.number(1...10_000)
    case "units": usesFeet = try entry.choice(["feet": true, "meters": false, "metres": false])
    case "scale":
      guard let denominator = Scale.denominator(in: entry.value) else { throw entry.invalid("a ratio such as 1:2400") }
      metersPerPoint = denominator * Scale.metersPerPointOfPaper
    case "language": language = try Self.language(in: entry) ?? language
    case "house_numbers": hasHouseNumbers = ["", "auto"].contains(entry.value.lowercased()) ? nil : try entry.flag
    default:
      passOver(entry, known: ["version", "title", "overview", "dpi", "units", "scale", "language", "house_numbers"])
    }
  }

  /// Tesseract makes a file's name of each, so no other sign may pass.
  private static func language(in entry: INIFile.Entry) throws -> String? {
    let names = entry.value.lowercased().substituting("+", " ").substituting(",", " ").words
    guard names.allSatisfy({ $0.utf8.count > 2 && $0.utf8.allSatisfy { $0.isLetter || $0 == "_" } }) else {
      throw entry.invalid("a language as Tesseract names it, such as eng or fra+eng")
    }
    return names.joined(separator: "+").nonEmpty
  }

  private mutating func readGrid(_ entry: INIFile.Entry) throws {
    switch entry.key {
    case "letters": grid.lettersAreColumns = try entry.choice(["rows": false, "columns": true])
    case "double_letters": grid.doubleLetters = try entry.choice(["before": .before, "first": .first, "after": .after])
    case "padding": grid.padding = try entry.number(1...4).whole
    case "separator":
      grid.separator = try entry.choice(["none": "", "-": "-", "_": "_", ".": ".", "space": " ", "": ""])
    case "skip":
      let letters = String(utf8: entry.value.uppercased().utf8.filter(\.isLetter))
      grid.skipped = entry.value.lowercased() == "none" ? "" : letters
    default: passOver(entry, known: ["letters", "double_letters", "padding", "separator", "skip"])
    }
  }

  private mutating func readFeed(_ entry: INIFile.Entry, in folder: String) throws {
    guard !entry.subject.isEmpty else {
      throw BoltError(entry.origin, "this [feed] section has no name", "Write it as [feed weather].")
    }
    let index = feeds.firstIndex { $0.name.caseless == entry.subject.caseless } ?? feeds.count
    if index == feeds.count { feeds.append(FeedSettings(name: entry.subject)) }
    if try !feeds[index].read(entry, in: folder) { passOver(entry, known: FeedSettings.keys) }
  }

  /// A slip here must not close the binder.
  private mutating func readPhoneNumber(_ entry: INIFile.Entry) {
    let name = entry.line.cut(at: "=")?.before.trimmed ?? entry.key
    guard let number = PhoneNumber(name: name, written: entry.value) else {
      return warnings.append(
        "\(entry.origin): \"\(entry.value)\" cannot be dialed, and is left out. Write it in digits.")
    }
    phoneNumbers.append(number)
  }

  private mutating func readLimit(_ entry: INIFile.Entry) throws {
    guard let limit = Limits.settings.first(where: { $0.key == entry.key }) else {
      return passOver(entry, known: Limits.settings.map(\.key))
    }
    limits[keyPath: limit.value] = try entry.number(1...1e12).whole
  }

  private mutating func readRoads(_ entry: INIFile.Entry, into file: inout CenterlineFile) throws {
    switch entry.key {
    case "station": roads.station = entry.value.nonEmpty
    case "hose_length":
      guard let length = Distance(entry.value), length.meters >= 1 else {
        throw entry.invalid("a length such as 100ft or 20m")
      }
      roads.hoseMeters = length.meters
    default:
      guard let column = CenterlineFile.settings.first(where: { $0.key == entry.key }) else {
        return passOver(entry, known: ["station", "hose_length", "centerlines"] + CenterlineFile.settings.map(\.key))
      }
      file[keyPath: column.value] = entry.value.nonEmpty
    }
  }

  private mutating func readColumn(_ entry: INIFile.Entry, into columns: inout TableOptions) {
    guard let column = TableOptions.settings.first(where: { $0.key == entry.key }) else {
      return passOver(entry, known: ["file"] + TableOptions.settings.map(\.key))
    }
    columns[keyPath: column.value] = entry.value
  }
}
