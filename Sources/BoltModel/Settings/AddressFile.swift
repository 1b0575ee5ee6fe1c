/// Columns that the user named, where their names are none of the usual ones.
package struct ColumnNames: Sendable, Equatable {
  package var number: String?, street: String?, lon: String?, lat: String?, id: String?

  package init() {}

  /// By their keys in bolt.ini.
  package static var settings: [(key: String, value: WritableKeyPath<ColumnNames, String?>)] {
    [("number_column", \.number), ("street_column", \.street), ("lon_column", \.lon), ("lat_column", \.lat)]
  }

  package var given: [String] { [number, street, lon, lat, id].compactMap { $0 } }
}

/// A file of the department's address points.
package struct AddressFile: Sendable, Equatable {
  package let path: String
  package let columns: ColumnNames

  package init(path: String, columns: ColumnNames = ColumnNames()) {
    self.path = path
    self.columns = columns
  }
}
