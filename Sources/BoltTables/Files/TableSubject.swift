import BoltBase

/// What a table is wanted for, which helps to find its layer and its header.
package struct TableSubject: Sendable {
  package enum Geometry: Sendable { case points, lines, areas, any }

  /// Words that the name of its layer may hold.
  var layerWords: [String] = []
  var geometry = Geometry.any
  /// Simplified names of columns that its header may have.
  var telltales: [String] = []
  /// Which of an OpenStreetMap file's features belong to it, in GDAL's SQL.
  var osmFilter: String?

  package init(layerWords: [String] = [], geometry: Geometry = .any, telltales: [String] = [], osmFilter: String? = nil)
  {
    self.layerWords = layerWords
    self.geometry = geometry
    self.telltales = telltales
    self.osmFilter = osmFilter
  }
}

/// How much of a table is read before it is refused.
package struct TableLimit {
  var megabytes = 512
  let rows: Int
  /// What its rows are, in the plural, and how to get past the limit.
  let noun: String, remedy: String

  /// For a table that has no limit of its own.
  package static var usual: TableLimit { TableLimit(megabytes: 100, rows: 500_000, noun: "rows", remedy: lessOfIt) }
  static let lessOfIt = "Export only the binder's area from the GIS."
  /// Titles, the header and empty rows.
  private static let spareLines = 100

  /// A count of lines will do, so that far too many can be refused at once.
  func admit(_ count: Int, of file: String, isExact: Bool = false) throws {
    guard count > rows + (isExact ? 0 : Self.spareLines) else { return }
    throw BoltError(file, "it holds more than the limit of \(rows) \(noun)", remedy)
  }

  func tooLarge(_ file: String) -> BoltError {
    BoltError(file, "it is larger than the limit of \(megabytes) MB", Self.lessOfIt)
  }
}
