import BoltBase
import BoltJobs
import BoltSystem
import BoltTables

/// What a book is made from, and how. Whatever is nil comes from the last edition, or else is chosen from the data.
package struct MakeOptions {
  /// A table of the town's own.
  package struct Source {
    package let path: String
    package var columns = TableOptions()

    package init(path: String, columns: TableOptions = TableOptions()) { (self.path, self.columns) = (path, columns) }
  }

  /// OpenStreetMap's. Each table takes the place of that part of it.
  package var extract: String?
  package var addresses: AddressFile?
  package var centerlines: CenterlineFile?
  package var hydrants: Source?, buildings: Source?
  /// Water, parks, rail and landmarks, and buildings unless those have a table of their own.
  package var baseMap: String?
  /// A table of polygons, or west, south, east and north with commas between.
  package var area: String?
  /// 2400 for 1:2400.
  package var scale: Int?
  package var paper: Paper?
  package var title: String?
  /// Whose the tables are.
  package var credit: String?

  package static let scales = 250...50_000

  package init() {}

  /// The files of data.
  package var paths: [String] {
    [extract, addresses?.path, centerlines?.path, hydrants?.path, buildings?.path, baseMap].compactMap { $0 }
  }

  /// Takes in what `update` is given in place of an export: an extract, or a folder with no sheets but with tables that are
  /// named for what they hold. False if it is neither.
  package mutating func adopt(_ path: String) throws -> Bool {
    if Extract.isOne(path) { extract = path }
    guard Files.isFolder(path), case let files = try Files.walk(path).map(\.path),
      !files.contains(where: { (ScanJob.extensions + ["pdf"]).contains($0.fileExtension) })
    else { return extract != nil }
    let tables = files.map { $0.folder.fileExtension == "gdb" ? $0.folder : $0 }.distinct.filter {
      !(TableFile.companionExtensions + ["xml", "qmd", "ini"]).contains($0.fileExtension)
    }
    func only(_ what: String, _ isOne: (String) -> Bool) throws -> String? {
      let found = tables.filter(isOne)
      guard found.count > 1 else { return found.first.map { path / $0 } }
      throw BoltError(path, "\(found.listed(or: true)) could be the \(what)", "Leave one of them in the folder.")
    }
    func table(_ what: String, named words: [String]) throws -> String? {
      try only(what) { !Extract.isOne($0) && words.contains(where: $0.fileName.squashed.has) }
    }
    extract = try only("extract", Extract.isOne)
    addresses = try addresses ?? table("address points", named: AddressFile.layerWords).map { AddressFile(path: $0) }
    hydrants = try hydrants ?? table("hydrants", named: Extract.hydrantWords).map { Source(path: $0) }
    buildings = try buildings ?? table("buildings", named: AreaFile.buildingWords).map { Source(path: $0) }
    baseMap = try baseMap ?? table("base map", named: BaseMapFile.layerWords)
    if centerlines == nil, let found = try table("centerlines", named: CenterlineFile.layerWords) {
      centerlines = CenterlineFile()
      centerlines?.path = found
    }
    let unknown = tables.filter { !paths.contains(path / $0) && !["txt", "md"].contains($0.fileExtension) }
    guard unknown.isEmpty || paths.isEmpty else {
      throw BoltError(
        path, "the name of \(unknown.listed()) does not say what it holds",
        "Name it addresses, centerlines, hydrants, buildings or basemap, or take it out of the folder.")
    }
    return !paths.isEmpty
  }
}
