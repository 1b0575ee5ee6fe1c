import BoltBase
import BoltLayout
import BoltSystem
import BoltTables

/// Brings the address points and the road network in the cache in line with their files. The pages must be current.
struct TableLoader {
  let loader: EditionLoader
  let database: Database
  private var settings: Settings { loader.folder.settings }

  /// `given` takes the place of the file that bolt.ini names. `problem` is why the edition goes without that one.
  func addresses(_ given: AddressFile?) throws -> (source: PointStore.Source?, problem: BoltError?) {
    if let given { return (try load(given), nil) }
    do {
      return (try settings.addresses.map(load), nil)
    } catch let error as BoltError {
      // A crew still needs an answer when the office's file is missing or spoiled.
      loader.reporter.onWarning("\(error) Searching the maps alone.")
      return (nil, error)
    }
  }

  /// From centerlines, or else from the sheets' drawing. `given` takes the place of the file that bolt.ini names.
  func network(_ given: CenterlineFile?) throws -> RoadStore.Network {
    if let given { return try load(given) }
    guard let named = settings.centerlines else { return try trace() }
    do {
      guard try PageStore(database).coveredArea() != nil else { throw Self.unplaceable(named) }
      return try load(named)
    } catch let error as BoltError {
      // A crew still needs a route when the office's file is missing or spoiled.
      loader.reporter.onWarning("\(error) Using the roads that the sheets draw.")
      return try trace()
    }
  }

  private func load(_ file: AddressFile) throws -> PointStore.Source {
    guard FileStatus(file.path) != nil else {
      throw BoltError(file.path, "there is no such address file", "Check the name.")
    }
    let limit = settings.limits.addressPoints
    let path = Files.resolved(file.path)
    let columns = TableOptions.settings.map { file.columns[keyPath: $0.value] ?? "" }
    let name = ([path, String(limit)] + columns).joined(separator: "\n")
    let stamp = Stamp(TableFile(path: path).files()).text
    let source = try PointStore(database).source(named: name, stamp: stamp) {
      let covered = try PageStore(database).coveredArea()
      var list = try reading(name, stamp: stamp) { try file.read(by: $0, limit: limit) }
      show(list.reading, of: file.path)
      let cause = "no sheet is georeferenced, so its points cannot be placed"
      if covered == nil { list.warnings.append("\(file.path): \(cause). Export them with it, or run `bolt place`.") }
      return list
    }
    for warning in source.warnings { loader.reporter.onWarning(warning) }
    return source
  }

  /// Nobody has to check how Bolt reads a table that it wrote itself.
  private func show(_ reading: TableReading, of path: String) {
    let root = loader.folder.root
    if !(BinderFolder.isMade(root) && Files.isInside(path, root)) { loader.reporter.onTableRead(reading) }
  }

  private func load(_ file: CenterlineFile) throws -> RoadStore.Network {
    guard FileStatus(file.path) != nil else {
      throw BoltError(file.path, "there is no such file of centerlines", "Check the name.")
    }
    let limit = settings.limits.centerlines
    let path = Files.resolved(file.path)
    let columns = CenterlineFile.settings.map { file[keyPath: $0.value] ?? "" }
    let name = ([path, String(limit)] + columns).joined(separator: "\n")
    let stamp = Stamp(TableFile(path: path).files()).text
    let network = try RoadStore(database).network(named: name, stamp: stamp) {
      let covered = try PageStore(database).coveredArea()
      var list = try reading(name, stamp: stamp) { try file.read(by: $0, limit: limit) }
      if covered == nil { list.warnings.append("\(Self.unplaceable(file))") }
      show(list.reading, of: file.path)
      return (CenterlineNetwork.build(list, around: covered), list)
    }
    for warning in network.warnings { loader.reporter.onWarning(warning) }
    return network
  }

  private func trace() throws -> RoadStore.Network {
    let store = PageStore(database)
    guard let state = try store.state() else { throw StaleCache() }
    return try RoadStore(database).network(named: "", stamp: state.drawing) {
      loader.reporter.onProgress(Progress("Joining the roads", done: 0, total: 1))
      let unread = state.unread.filter { $0.gap != .points }.map(\.name)
      let lists = try DrawnNetwork.build(
        pages: store.pages(), unread: unread, roads: store.roads)
      return (lists, CenterlineList())
    }
  }

  private func reading<List>(_ name: String, stamp: String, _ read: (MapEvidence) throws -> List) throws -> List {
    if let known = loader.tableFailures[[name, stamp]] { throw known }
    do {
      return try database.withMapEvidence(read)
    } catch let error as BoltError {
      loader.tableFailures[[name, stamp]] = error
      throw error
    }
  }

  private static func unplaceable(_ file: CenterlineFile) -> BoltError {
    BoltError(
      file.path, "no sheet is georeferenced, so its lines cannot be placed",
      "Export the sheets with georeferencing, or run `bolt place --centerlines FILE`.")
  }
}
