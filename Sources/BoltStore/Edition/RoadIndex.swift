import BoltBase
import BoltLayout
import BoltSearch
import BoltSystem
import BoltTables

/// Keeps a binder's network in line with its centerlines, or else with its pages, which must be current.
final class RoadIndex {
  private let survey: Survey
  /// They take the place of the ones that bolt.ini names.
  private let centerlines: CenterlineFile?
  /// How the last centerlines that it loaded were understood.
  private(set) var reading: TableReading?
  private var settings: Settings { survey.folder.settings }

  init(survey: Survey, centerlines: CenterlineFile?) {
    self.survey = survey
    self.centerlines = centerlines
  }

  var hasCenterlines: Bool { (centerlines ?? settings.centerlines) != nil }

  /// Builds it if need be, and returns its id.
  func network(in database: Database) throws -> Int {
    if let centerlines { return try load(centerlines, into: database) }
    guard let named = settings.centerlines else { return try trace(in: database) }
    do {
      guard try PageStore(database).coveredArea() != nil else { throw Self.unplaceable(named) }
      return try load(named, into: database)
    } catch let error as BoltError {
      // A crew still needs a route when the office's file is missing or spoiled.
      survey.reporter.onWarning("\(error) Using the roads that the sheets draw.")
      return try trace(in: database)
    }
  }

  private func trace(in database: Database) throws -> Int {
    let store = PageStore(database)
    guard let state = try store.state() else { throw StaleCache() }
    return try RoadStore(database).network(named: "", stamp: state.drawing) {
      survey.reporter.onProgress(Progress("Joining the roads", done: 0, total: 1))
      let unread = state.unread.filter { $0.gap != .points }.map(\.name)
      let lists = try DrawnNetwork.build(
        pages: store.pages(), unread: unread, roads: store.roads)
      return (lists, CenterlineList())
    }.id
  }

  private func load(_ file: CenterlineFile, into database: Database) throws -> Int {
    guard FileStatus(file.path) != nil else {
      throw BoltError(file.path, "there is no such file of centerlines", "Check the name.")
    }
    let limit = settings.limits.centerlines
    let path = Files.resolved(file.path)
    let columns = CenterlineFile.settings.map { file[keyPath: $0.value] ?? "" }
    let name = ([path, String(limit)] + columns).joined(separator: "\n")
    let network = try RoadStore(database).network(named: name, stamp: Stamp(TableFile(path: path).files()).text) {
      let covered = try PageStore(database).coveredArea()
      var list = try database.withMapEvidence { try file.read(by: $0, limit: limit) }
      if covered == nil { list.warnings.append("\(Self.unplaceable(file))") }
      survey.reporter.onTableRead(list.reading)
      return (CenterlineNetwork.build(list, around: covered), list)
    }
    for warning in network.warnings { survey.reporter.onWarning(warning) }
    reading = network.reading
    return network.id
  }

  private static func unplaceable(_ file: CenterlineFile) -> BoltError {
    BoltError(
      file.path, "no sheet is georeferenced, so its lines cannot be placed",
      "Export the sheets with georeferencing, or run `bolt place --centerlines FILE`.")
  }
}
