import BoltAuthoring
import BoltBase
import BoltJobs
import BoltKit
import BoltLayout
import BoltMarks
import BoltSystem
import BoltTables

extension Command {
  static let make = Command(
    name: "make", arguments: "[EXTRACT]", summary: "Make a whole map book from a town's data",
    details:
      "EXTRACT is an .osm or .osm.pbf file of OpenStreetMap, and each table takes the place of that part of it. The binder has an overview, cells, plates where those are crowded, a street index and a legend. Every address is printed. The area, the scale and the paper are chosen from the data, unless they are given.",
    examples: [
      "bolt make town.osm.pbf --out Maps",
      "bolt make --addresses points.gdb --centerlines streets.shp --hydrants hydrants.csv --out Maps",
      "bolt make --addresses addresses.csv --from Maps --out NewMaps",
    ],
    options: [
      Option("out", "DIR", "The new binder's folder"),
      Option("from", "BINDER", "Keep this book's grid, names, choices and marks, and the data that is not given again"),
      Option("scale", "1:N", "The cells' scale"), Option("paper", "SIZE", "letter, tabloid, a4 or a3"),
    ] + Option.townData + [.json, .jobs]
  ) { call in
    let out = try call.required("out")
    guard call.words.count <= 1 else { throw call.misuse("\"\(call.words[1])\" is one word too many") }
    var making = try call.makeOptions()
    making.extract = call.words.first
    making.scale = try call["scale"].map(scale)
    making.paper = try call["paper"].map { name in
      guard let paper = Paper(rawValue: name.lowercased()) else {
        throw BoltError(
          "--paper \(name)", "it is no size of paper", "Use \(Paper.allCases.map(\.rawValue).listed(or: true)).")
      }
      return paper
    }
    guard !making.paths.isEmpty || call.has("from") else {
      throw call.misuse("it needs EXTRACT, or --addresses or --centerlines")
    }
    try Files.requireVacant(out)
    let last = try call["from"].map { try call.open($0) }
    let book = try Binder.make(making, after: last, to: out, options: call.binderOptions(), reporter: call.reporter)
    for note in book.notes + book.lessons { Console.warn("bolt: " + note) }
    let output = MakeOutput(book)
    if call.has("json") {
      try Console.print(json: output)
    } else {
      Console.print([(output.summary(binder: out), .green)])
    }
    return .success
  }
}

private func scale(_ text: String) throws -> Int {
  guard let scale = Scale.denominator(in: text)?.whole, MakeOptions.scales.contains(scale) else {
    throw BoltError(
      "--scale \(text)", "it must be from 1:\(MakeOptions.scales.lowerBound) to 1:\(MakeOptions.scales.upperBound)",
      "Write it as 1:2400.")
  }
  return scale
}

extension Option {
  static let townData =
    addressFile + centerlineFile + [
      Option("hydrants", "FILE", "Hydrants, which become marks"),
      Option("hydrants-layer", "NAME", "Their layer, if the file has several"),
      Option("hydrants-crs", "CODE", "Their coordinate system, if it is projected and the file does not say"),
    ] + hydrantColumns + [
      Option("buildings", "FILE", "Buildings' outlines"),
      Option("buildings-layer", "NAME", "Their layer, if the file has several"),
      Option("basemap", "FILE", "Water, parks, rail and landmarks: shapes with the columns kind and name"),
      Option("area", "AREA", "What to cover: a file of polygons, or WEST,SOUTH,EAST,NORTH in degrees"),
      Option("title", "TEXT", "The title on every sheet"),
      Option("credit", "TEXT", "Whose the tables are, for the foot of every sheet"),
    ]
}

extension Invocation {
  func makeOptions() throws -> MakeOptions {
    var options = MakeOptions()
    options.addresses = self["addresses"].map { AddressFile(path: $0, columns: tableOptions) }
    options.centerlines = try centerlineFile()
    var hydrants = TableOptions()
    (hydrants.id, hydrants.status, hydrants.outOfService) = (
      tableOptions.id, tableOptions.status, tableOptions.outOfService
    )
    (hydrants.flow, hydrants.flowUnit) = (tableOptions.flow, try flowUnit())
    (hydrants.layer, hydrants.crs) = (self["hydrants-layer"], self["hydrants-crs"])
    options.hydrants = self["hydrants"].map { MakeOptions.Source(path: $0, columns: hydrants) }
    var buildings = TableOptions()
    buildings.layer = self["buildings-layer"]
    options.buildings = self["buildings"].map { MakeOptions.Source(path: $0, columns: buildings) }
    (options.baseMap, options.area) = (self["basemap"], self["area"])
    (options.title, options.credit) = (self["title"], self["credit"])
    return options
  }
}

extension MadeBook {
  var lessons: [String] { hydrants?.lessons(for: Legend()[MarkKind.hydrant]) ?? [] }
}

private struct MakeOutput: Encodable {
  struct Listing: Encodable { let sheet: String, entries: [String] }
  struct Stray: Encodable { let number: String, street: String, lon: Double, lat: Double }

  let title: String, paper: String, scale: Int
  let cells: [String], plates: [String]
  let addressCount: Int, hydrantCount: Int
  let listed: [Listing]
  let strays: [Stray]
  let warnings: [String]

  init(_ book: MadeBook) {
    (title, paper, scale) = (book.title, book.layout.paper.rawValue, book.layout.scale)
    (cells, plates) = (book.cells.map { $0[0].name }, book.cells.flatMap { $0.dropFirst().map(\.name) })
    addressCount = book.cells.map { $0[0].houses.count }.reduce(0, +)
    hydrantCount = book.hydrantCount
    listed = book.sheets.filter { !$0.listed.isEmpty }.map { Listing(sheet: $0.name, entries: $0.listed) }
    strays = book.strays.map { Stray(number: $0.number, street: $0.street, lon: $0.place.lon, lat: $0.place.lat) }
    warnings = book.notes
  }

  func summary(binder: String) -> String {
    "Made \(binder): \(cells.count.counted("cell")) at 1:\(scale) and \(plates.count.counted("plate")) on \(paper) paper, "
      + "with \(addressCount.counted("address", "addresses")) and \(hydrantCount.counted("hydrant"))."
  }
}
