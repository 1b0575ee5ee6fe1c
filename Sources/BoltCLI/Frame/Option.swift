/// A flag. Parsing, help, the man page and completions all come from these declarations.
struct Option: Sendable {
  let name: String
  /// What its value is called; nil for a switch.
  let value: String?
  let help: String
  var repeats = false

  init(_ name: String, _ value: String? = nil, _ help: String, repeats: Bool = false) {
    self.name = name
    self.value = value
    self.help = help
    self.repeats = repeats
  }

  var spelling: String { "--" + name + (value.map { " " + $0 } ?? "") }

  func described(as help: String) -> Option { Option(name, value, help, repeats: repeats) }

  static let help = Option("help", nil, "Show this help")
  static let json = Option("json", nil, "Print one JSON object")
  static let csv = Option("csv", nil, "Print CSV")
  static let jobs = Option("jobs", "N", "Use N worker processes (default: one for each core)")
  static let sheets = Option("sheet", "SHEET", "Only this sheet; may be repeated", repeats: true)
  static let sheet = Option("sheet", "SHEET", "Only this sheet")
  static let dryRun = Option("dry-run", nil, "Show the plan and change nothing")
  static let addresses = Option("addresses", "FILE", "Address points: CSV, GeoJSON, or anything ogr2ogr reads")
  static let placeColumns = [
    Option("lon-column", "NAME", "The file's column of longitudes"),
    Option("lat-column", "NAME", "The file's column of latitudes"),
    layer, crs,
  ]
  static let layer = Option("layer", "NAME", "The file's layer or worksheet, if it has several")
  static let crs = Option(
    "crs", "CODE", "The file's coordinate system, such as EPSG:2263, if it is projected and does not say")
  static let ignoreColumn = Option(
    "ignore-column", "NAME", "A column of the file that says nothing of what is in use, or several with commas between")
  static let addressFile =
    [
      addresses, Option("number-column", "NAME", "The file's column of house numbers"),
      Option("street-column", "NAME", "The file's column of streets, or several with commas between"), ignoreColumn,
    ] + placeColumns
  static let hydrantColumns = [
    Option("id-column", "NAME", "The file's column of ids"),
    Option("status-column", "NAME", "The file's column of statuses, or several with commas between"),
    Option("out-of-service-column", "NAME", "A column that marks those which do not work, or several"),
    Option("flow-column", "NAME", "The file's column of flows"),
    Option("flow-unit", "UNIT", "Of a flow that names none: gpm, L/min, L/s or m3/h"),
  ]
  static let centerlineFile = [
    Option("centerlines", "FILE", "Street centerlines, in place of the roads that the sheets draw"),
    Option("centerlines-layer", "NAME", "Their layer, if the file has several"),
    Option("centerlines-crs", "CODE", "Their coordinate system, if it is projected and the file does not say"),
    Option("oneway-column", "NAME", "Their column of one-way streets"),
  ]
  static let units = Option("units", "UNITS", "feet or meters (default: units in bolt.ini, or both)")
  static let geoJSON = Option("geojson", nil, "Print GeoJSON, to load into the GIS")
}
