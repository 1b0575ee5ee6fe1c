import BoltKit
import BoltStore
import BoltSystem
import BoltTables

/// The words and flags that say which binder a command is about.
extension Invocation {
  var defaultBinder: String { Environment["BOLT_BINDER"] ?? "." }

  /// The first `count` words, and the path of the binder that may follow them.
  func arguments(_ count: Int) throws -> (words: [String], binder: String) {
    guard words.count >= count else {
      throw misuse("it needs \(self.arguments.words.prefix(count).joined(separator: " "))")
    }
    guard words.count <= count + 1 else { throw misuse("\"\(words[count + 1])\" is one word too many") }
    return (Array(words.prefix(count)), words.count > count ? words[count] : defaultBinder)
  }

  func binder() throws -> Binder { try open(arguments(0).binder) }

  /// A query of any number of words. The last is the binder if it is, or looks like, a path.
  func queryAndBinder() throws -> (query: String, binder: Binder) {
    guard let last = words.last else { throw misuse("the query is missing") }
    let isFolder = Files.isFolder(last) && last != "/"
    guard words.count > 1, isFolder || Self.looksLikePath(last) else {
      return (words.joined(separator: " "), try open(defaultBinder))
    }
    return (words.dropLast().joined(separator: " "), try open(last))
  }

  /// A slash may also stand in a fraction, or between two streets.
  static func looksLikePath(_ word: String) -> Bool {
    if word.fileExtension == "pdf" { return true }
    let isFraction = word.utf8.allSatisfy { $0.isDigit || $0 == "/" || $0 == " " }
    guard word.has("/"), !isFraction else { return false }
    return !word.has(" ") || word.hasPrefix("/") || word.hasPrefix(".")
  }

  func binderOptions() throws -> Binder.Options {
    var options = Binder.Options()
    if let jobs = try integer("jobs", 1...256) { options.workerCount = jobs }
    // A book that is made from centerlines has them in it.
    if !self.options.contains(where: { $0.name == "buildings" }) { options.centerlines = try centerlineFile() }
    return options
  }

  func centerlineFile() throws -> CenterlineFile? {
    guard let path = self["centerlines"] else {
      if Option.centerlineFile.contains(where: { has($0.name) }) { throw misuse("--centerlines FILE is missing") }
      return nil
    }
    var file = CenterlineFile()
    file.path = path
    file.columns.layer = self["centerlines-layer"] ?? (areTheOnlyTable ? self["layer"] : nil)
    file.columns.crs = self["centerlines-crs"] ?? (areTheOnlyTable ? self["crs"] : nil)
    if areTheOnlyTable {
      file.columns.street = self["street-column"]
      file.columns.ignored = self["ignore-column"]
    }
    file.oneWayColumn = self["oneway-column"]
    return file
  }

  /// Whether the centerlines are all that --layer, --crs and --street-column can be about.
  private var areTheOnlyTable: Bool { has("centerlines") && !has("addresses") }

  var reporter: Reporter {
    let reporter = Reporter(onProgress: Console.show, onWarning: Console.warnOnce)
    reporter.onTableRead = Console.show
    return reporter
  }

  func open(_ path: String, mayBeEmpty: Bool = false, settings: BinderFolder.SettingsSource = .own) throws -> Binder {
    let binder = try Binder(path: path, options: binderOptions(), settings: settings, reporter: reporter)
    if !mayBeEmpty { try binder.folder.requireSheets() }
    for warning in binder.settingsWarnings { Console.warnOnce(warning) }
    return binder
  }

  var tableOptions: TableOptions {
    var columns = TableOptions()
    columns.number = self["number-column"]
    columns.street = self["street-column"]
    columns.id = self["id-column"]
    columns.lon = self["lon-column"]
    columns.lat = self["lat-column"]
    columns.status = self["status-column"]
    columns.outOfService = self["out-of-service-column"]
    columns.ignored = self["ignore-column"]
    columns.flow = self["flow-column"]
    columns.layer = self["layer"]
    columns.crs = self["crs"]
    return columns
  }

  /// Nil leaves the choice to bolt.ini.
  func addressFile(for binder: Binder) -> AddressFile? {
    guard has("addresses") || (tableOptions != TableOptions() && !areTheOnlyTable) else { return nil }
    return (self["addresses"] ?? binder.settings.addresses?.path).map { AddressFile(path: $0, columns: tableOptions) }
  }

  /// The exact name of the sheet that --sheet means.
  func sheet(in binder: Binder) throws -> String? { try self["sheet"].map { try binder.folder.listing.sheet($0).name } }
}
