import BoltMarks

/// How to read a table, where Bolt could not tell or would tell wrongly.
package struct TableOptions: Sendable, Equatable {
  /// Names of columns. `street` and `status` may be several, with commas between.
  package var number: String?, street: String?, lon: String?, lat: String?, id: String?, status: String?, flow: String?
  /// Columns that mark what does not work, and columns that say nothing of that. Each may be several.
  package var outOfService: String?, ignored: String?
  package var flowUnit: Flow.Unit?
  package var layer: String?
  /// Of its coordinates, such as EPSG:2263.
  package var crs: String?

  package init() {}

  /// By their keys in bolt.ini.
  package static var settings: [(key: String, value: WritableKeyPath<TableOptions, String?>)] {
    [
      ("number_column", \.number), ("street_column", \.street), ("lon_column", \.lon), ("lat_column", \.lat),
      ("layer", \.layer), ("crs", \.crs), ("ignore_column", \.ignored),
    ]
  }

  var namedColumns: [String] { [number, street, lon, lat, id, status, flow].compactMap { $0 } }
}

/// A file of the department's address points.
package struct AddressFile: Sendable, Equatable {
  package let path: String
  package let columns: TableOptions

  package init(path: String, columns: TableOptions = TableOptions()) {
    self.path = path
    self.columns = columns
  }
}

/// A file of the department's street centerlines.
package struct CenterlineFile: Sendable, Equatable {
  package var path = ""
  package var columns = TableOptions()
  /// The column that tells one-way streets, where Bolt could not tell.
  package var oneWayColumn: String?
  /// The file's own values, with commas between: for one-way as drawn, against it and neither, and for what an engine
  /// may and may not drive on.
  var forward: String?, backward: String?, twoWay: String?, open: String?, closed: String?

  package init() {}

  /// By their keys in bolt.ini.
  package static var settings: [(key: String, value: WritableKeyPath<CenterlineFile, String?>)] {
    [
      ("street_column", \.columns.street), ("oneway_column", \.oneWayColumn), ("layer", \.columns.layer),
      ("crs", \.columns.crs), ("ignore_column", \.columns.ignored), ("forward", \.forward), ("backward", \.backward),
      ("two_way", \.twoWay), ("open", \.open), ("closed", \.closed),
    ]
  }
}
