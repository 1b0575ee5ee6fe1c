import BoltBase
import BoltJobs
import BoltLayout
import BoltMarks
import BoltPlaces
import BoltStore
import BoltSystem
import BoltTables

/// A whole binder, made from a town's data in a folder of its own.
package struct MadeBook {
  package private(set) var title = ""
  package private(set) var layout: BookLayout
  /// Each with its plates after it.
  package private(set) var cells: [[MadeSheet]] = []
  package private(set) var strays: [AddressPoint] = []
  /// Nil if no hydrants were given.
  package private(set) var hydrants: ImportSummary?
  package private(set) var hydrantCount = 0
  private var warnings: [String] = []
  private var design = BookDesign()
  private var earlier: [String: [EarlierSheet]] = [:]
  private let workers: Workers, reporter: Reporter

  /// So many cells' data is in memory at a time.
  private static let cellsInBatch = 250
  /// In meters: a road that ends this near the edge of the data may go on.
  private static let edgeOfSurvey = 150.0

  package var sheets: [MadeSheet] { Array(cells.joined()) }

  /// All that its maker should know, in sentences.
  package var notes: [String] {
    let far = strays.map { "\($0.number) \($0.street) (\($0.place.lat.plain), \($0.place.lon.plain))" }
    let listing = sheets.filter { !$0.listed.isEmpty }.map(\.name)
    return [
      far.isEmpty
        ? nil
        : "\(far.count.counted("stray point")) on no sheet, over 5 km from the others: \(far.listed(most: 20)). Correct the coordinates, or take them in with --area.",
      listing.isEmpty
        ? nil : "some labels have no room on the map of \(listing.listed(most: 20)), and are listed below it.",
    ].compactMap { $0 } + (hydrants?.warnings ?? []) + warnings
  }

  /// `folder` is empty, and `open` opens it as a binder. It takes the last edition's marks, settings and documents.
  package init(
    _ options: MakeOptions, after last: BinderFolder?, in folder: String, workers: Workers, reporter: Reporter,
    open: (String) throws -> EditionLoader
  ) throws {
    (self.workers, self.reporter) = (workers, reporter)
    let before = try last.map(BookLayout.init(of:))
    reporter.onProgress(Progress("Reading the data", done: 0, total: 1, count: ""))
    let town = try TownTables(options, last: last.flatMap { last in before.map { (last, $0) } }, reporter: reporter)
    title =
      (options.title ?? last?.settings.title ?? Self.title(of: town, extract: options.extract)).printable().trimmed
    try Self.startBinder(in: folder, titled: title, for: town, after: last)

    let loader = try open(folder)
    let extent = town.extent ?? Rect()
    let inFeet =
      loader.folder.settings.usesFeet
      ?? PageChoice(origin: LonLat(lon: extent.center.x, lat: extent.center.y)).isInNorthAmerica
    let dataDate = Self.date(ofFiles: options.paths)
    hydrants = try Self.importHydrants(options, of: town, into: loader, making: (extent, dataDate))
    let paperMarks = PaperMarks(legend: loader.folder.settings.legend, inFeet: inFeet)
    let (marks, changed) = try paperMarks.read(MarkLog(loader))

    hydrantCount = marks.count { ![.badge, .warning].contains($0.symbol.shape) }

    let keepsGrid =
      before.map { $0.paper == options.paper ?? $0.paper && $0.scale == options.scale ?? $0.scale } ?? false
    let map = try TownMap(town, marks: marks, origin: before?.center, workers: workers)
    let settlement = map.settlement(hasOwnAddresses: town.ownParts.contains(.addresses))
    guard !settlement.isEmpty else {
      throw BoltError(
        options.area ?? options.paths.listed(), "no address or road lies in the book's area",
        "Check --area and --from, and the files' coordinates.")
    }
    layout = (keepsGrid ? before : nil) ?? Self.layout(options, of: map, over: settlement, after: before)
    (layout.outlines, layout.tables) = (town.area, town.ownParts)
    layout.credit = (options.credit ?? before?.credit ?? "").printable().trimmed
    layout.hasOpenStreetMapData = options.extract != nil || before?.hasOpenStreetMapData == true
    if before != nil, !keepsGrid {
      warnings.append("the scale or the paper has changed, so the cells have new places. Reprint the whole book.")
    }
    strays = map.strays

    let dates = [dataDate, changed].compactMap { $0.map(Self.day) } + (before?.sheets.map(\.date) ?? [])
    (design.title, design.credit, design.paper, design.origin) = (title, layout.credits, layout.paper, layout.center)
    (design.date, design.folder) = (dates.max() ?? "", folder)
    let known = before?.sheets.map {
      EarlierSheet(name: $0.name, path: (last?.root ?? "") / ($0.name + ".pdf"), date: $0.date)
    }
    // A plate's name is its cell's and a small letter.
    earlier = Dictionary(grouping: known ?? []) { $0.name.filter { !$0.isLowercase } }

    let places = try named(map.cells(of: settlement, in: layout.grid), most: loader.folder.settings.limits.sheets)
    try drawCells(places, of: map)
    let overview = try drawFront(places, of: map, symbols: paperMarks.symbols)
    try town.write(to: folder)
    layout.sheets = ([overview] + sheets).map { BookLayout.DatedSheet(name: $0.name, date: $0.date) }
    try layout.write(to: folder)
    try keepAddedSheets(of: last, made: Set(before?.sheets.map(\.name) ?? []))
    warn(ofUnprintable: ([overview] + sheets).flatMap(\.unprintable).distinct)
  }

  // MARK: Before the sheets

  private static func title(of town: TownTables, extract: String?) -> String {
    let towns = town.addresses.sample(2000).compactMap(\.towns.first)
    if let usual = towns.commonest, towns.count(where: { $0 == usual }) * 3 > min(2000, town.addresses.count) {
      return usual
    }
    let words = extract?.fileName.parts(".").first?.split { "-_ ".contains($0) }.filter { $0 != "latest" }
    return words?.map { String($0).capitalizingFirst }.joined(separator: " ").nonEmpty ?? "Map book"
  }

  /// With bolt.ini, and all of the last edition that is not made again.
  private static func startBinder(
    in folder: String, titled title: String, for town: TownTables, after last: BinderFolder?
  ) throws {
    var text = """
      [binder]
      version = 1
      title = "\(title)"

      [grid]
      letters = rows
      double_letters = after
      skip = \(BookGrid.skipped)

      """
    if !town.addresses.isEmpty { text += "\n[addresses]\nfile = \(TownTables.addressFile)\n" }
    if !town.centerlines.lines.isEmpty { text += "\n[roads]\ncenterlines = \(TownTables.centerlineFile)\n" }
    if let last {
      let remade = [
        TownTables.addressFile, TownTables.centerlineFile, BaseMapFile.name, BinderFolder.layoutFile,
        last.settingsPath?.fileName,
      ]
      try last.copy(last.filesBesideSheets().filter { !remade.contains($0) }, to: folder)
      if let (path, before) = try last.settingsText() {
        text = try SettingsMerge(last: before, lastPath: path, new: text, newPath: Settings.fileName).text
      }
    }
    try Files.write(Array(text.utf8), to: folder / Settings.fileName, durably: false)
  }

  /// The start of the day on which the newest of them was changed. The day of the run would give other bytes each day.
  private static func date(ofFiles paths: [String]) -> Timestamp {
    let changed = paths.flatMap { TableFile(path: $0).files() }.compactMap(\.status?.modified).max() ?? 0
    let seconds = min(Timestamp(nanoseconds: changed), .now).seconds
    return Timestamp(seconds: seconds - seconds % Timestamp.day)
  }

  private static func day(of time: Timestamp) -> String { String(time.text.prefix { $0 != "T" }) }

  private static func importHydrants(
    _ options: MakeOptions, of town: TownTables, into loader: EditionLoader, making: (Rect, Timestamp)
  ) throws -> ImportSummary? {
    guard options.hydrants != nil || town.hydrants != nil else { return nil }
    var request = ImportRequest(kind: loader.folder.settings.legend[MarkKind.hydrant], author: "bolt make")
    (request.table, request.making) = (options.hydrants?.columns ?? TableOptions(), making)
    let recorder = MarkRecorder(MarkReader(MarkLog(loader), on: try loader.load(.index)), loader: loader)
    return try options.hydrants.map { try recorder.importTable($0.path, request) }
      ?? town.hydrants.map { try recorder.importTable($0, request) }
  }

  private static func layout(
    _ options: MakeOptions, of map: TownMap, over settlement: [Point], after before: BookLayout?
  ) -> BookLayout {
    let choice = PageChoice(origin: map.origin)
    let least = options.scale ?? before?.scale ?? choice.scale(for: map.housesInArea)
    let paper = options.paper ?? before?.paper ?? choice.paper(for: settlement, scale: least)
    let scale = options.scale ?? before?.scale ?? choice.enlarged(least, for: settlement, on: paper)
    return BookLayout(
      paper: paper, scale: scale, origin: map.origin,
      corner: BookGrid(paper: paper, scale: scale, over: settlement).corner)
  }

  /// Row by row.
  private func named(_ cells: Set<GridPlace>, most: Int) throws -> [(place: GridPlace, name: String)] {
    guard cells.count < most else {
      throw BoltError(
        "1:\(layout.scale)", "the book would have \(cells.count) cells, past the limit of \(most)",
        "Give a smaller --scale or --area.")
    }
    return try cells.sorted { ($0.row, $0.column) < ($1.row, $1.column) }.map { place in
      guard let name = layout.grid.name(of: place) else {
        throw BoltError(
          BinderFolder.layoutFile, "the town reaches past the last row or column that has a name",
          "Keep the book to its --area, or start a new grid with a smaller --scale and no --from.")
      }
      return (place, name)
    }
  }

  // MARK: The sheets

  private mutating func drawCells(_ places: [(place: GridPlace, name: String)], of map: TownMap) throws {
    let (grid, names) = (layout.grid, Dictionary(uniqueKeysWithValues: places))
    let cut = map.cutter(cellSize: grid.cellSize)
    let surveyed = Rect(enclosing: map.junctions)
    var made: [Int: [MadeSheet]] = [:]
    for first in stride(from: 0, to: places.count, by: Self.cellsInBatch) {
      let jobs = places[first...].prefix(Self.cellsInBatch).map { place, name in
        var job = CellJob()
        (job.design, job.name, job.ground, job.earlier) = (design, name, grid.ground(of: place), earlier[name] ?? [])
        job.neighbors = Direction.allCases.map { names[place.moved($0.step.columns, $0.step.rows)] }
        job.town = cut(job.ground)
        job.surveyed =
          min(surveyed.width, surveyed.height) > 2 * Self.edgeOfSurvey ? surveyed.grown(by: -Self.edgeOfSurvey) : Rect()
        return job
      }
      try workers.run(jobs) { index, result in
        made[first + index] = try result.mapError { Self.failure($0, of: jobs[index].name) }.get()
        reporter.onProgress(Progress("Drawing", done: made.count, total: places.count))
      }
    }
    cells = places.indices.compactMap { made[$0] }
  }

  /// There is no export to mend.
  private static func failure(_ error: FileError, of cell: String) -> BoltError {
    guard error.remedy == FileError.exportAgain else { return error.about(cell + ".pdf") }
    return BoltError(
      cell + ".pdf", "the process drawing it crashed",
      "Look for a damaged shape in that part of the data, or leave it out with --area.")
  }

  /// The overview, the legend and the street index. Returns the first.
  private func drawFront(_ places: [(place: GridPlace, name: String)], of map: TownMap, symbols: [PrintedSymbol]) throws
    -> MadeSheet
  {
    var front = FrontJob()
    (front.design, front.symbols, front.earlier) = (design, symbols, earlier[""] ?? [])
    front.cells = places.map { FrontJob.Cell(name: $1, ground: layout.grid.core(of: $0)) }
    front.town = map.overview(metersPerPoint: front.ground.width / layout.paper.frame.width)
    var index = StreetIndexJob()
    (index.title, index.paper, index.streets, index.isInBinder) = (
      title, layout.paper, StreetIndex(of: cells).filed, true
    )
    index.output = design.folder / (BookDesign.streetIndex + ".pdf")
    _ = try workers.result(of: index, subject: index.output.fileName)
    return try workers.result(of: front, subject: BookDesign.overview + ".pdf")
  }

  /// A manual or a floor plan that someone put into the binder.
  private func keepAddedSheets(of last: BinderFolder?, made: Set<String>) throws {
    let added = last?.listing.sheets.map(\.path).filter {
      !made.contains($0.withoutExtension) && !Files.exists(design.folder / $0)
    }
    try last?.copy(added ?? [], to: design.folder)
  }

  private mutating func warn(ofUnprintable texts: [String]) {
    guard !texts.isEmpty else { return }
    warnings.append(
      "no installed font has all the letters of \(texts.listed()), so a question mark stands for each that is missing. "
        + "Install a font for that script, and make the book again.")
  }
}

extension StreetIndex {
  /// A plate has a row for the numbers that only it prints.
  fileprivate init(of cells: [[MadeSheet]]) {
    var names: [String: StreetName] = [:]
    var streets: [String: (name: String, ranges: [Range])] = [:]
    for sheet in cells.joined() {
      func name(_ text: String) -> StreetName {
        if names[text] == nil { names[text] = StreetName(text) }
        return names[text] ?? StreetName()
      }
      let numbers = Dictionary(grouping: sheet.houses) { name($0.street).key }
      for street in (sheet.streets + sheet.houses.map(\.street).distinct).filter({ !$0.isEmpty }).map(name).distinct(
        by: \.key)
      {
        streets[street.key, default: (street.text, [])].ranges.append(
          Range(sheet: sheet.name, numbers: numbers[street.key]?.map(\.number) ?? []))
      }
    }
    self.init(streets: streets.values.map { Street(name: $0.name, ranges: $0.ranges) })
  }
}
