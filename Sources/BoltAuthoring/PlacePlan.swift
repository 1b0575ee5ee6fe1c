import BoltBase
import BoltLayout
import BoltStore
import BoltSystem
import BoltTables

package struct PlaceOptions {
  /// A sheet as the user names it, and the N of its scale of 1:N.
  package var scales: [(sheet: String, denominator: Double)] = []
  /// Without these, the ones that bolt.ini names are used.
  package var addresses: AddressFile?, centerlines: CenterlineFile?
  package var points: String?
  /// Nothing is taken over from the last time.
  package var startsAnew = false

  package init() {}
}

/// Where a binder's maps lie, worked out from its files but not yet stored.
package struct PlacePlan {
  package struct Row {
    package let sheet: String
    package let placedBy: PlacedBy?
    package let isOnGround: Bool
    package let metersPerPoint: Double?
    package let evidence: [String]
    package let errorInMeters: Double?, errorInPoints: Double?
    /// Nil if it has all the place that was asked for.
    package let problem: String?
  }

  /// One for each map, in reading order.
  package private(set) var rows: [Row] = []
  /// Inputs that were left out, or that contradict each other.
  package private(set) var problems: [String] = []
  package private(set) var warnings: [String] = []
  /// The binder as it will be.
  package let series: MapSeries
  private let placements: Placements
  private let folder: BinderFolder

  package init(_ opened: EditionLoader, options: PlaceOptions) throws {
    folder = opened.folder
    guard !folder.isLoneFile else {
      throw BoltError(
        folder.location, "placements are kept in a binder's folder", "Name the folder, or make one with `bolt import`.")
    }
    let earlier = options.startsAnew ? Placements() : try folder.placements()
    let loader = try opened.reopened(placements: earlier)
    let edition = try loader.load(.sheets)
    let before = edition.series
    let maps = before.sheets.indices.filter { before.kind(of: $0) != .document }.map { before.sheets[$0] }.filter {
      $0.originalOfConflict == nil && !$0.isDrawnOverview
    }
    let reading = try InputReading(options, for: before, in: folder)
    let readable = maps.filter { $0.info.isWhole && $0.firstPage?.mapHash != 0 }
    let isAllGeoreferenced = readable.allSatisfy { $0.firstPage?.georeference != nil && !$0.isGeoreferencedByPlacement }
    // A picture has no lines to match, so only a table can place it, by its labels.
    if !isAllGeoreferenced, reading.inputs.addresses != nil || reading.inputs.centerlines != nil {
      let troubles = try loader.recognizeScans(of: readable)
      for sheet in readable {
        guard let trouble = troubles[sheet.hash] else { continue }
        loader.reporter.onWarning("\(trouble.about(sheet.file))")
      }
    }
    let placing = try Placing(
      isAllGeoreferenced ? [] : readable, overview: before.overview.map { before.sheets[$0].name },
      inputs: reading.inputs,
      reporter: loader.reporter
    ) { try edition.content(of: $0, page: 1) }
    let found = maps.compactMap { placing.outcomes[$0.name]?.placement }
    placements = Placements(found + Self.unreplaced(earlier, by: found, among: maps))
    series = try loader.reopened(placements: placements).load(.sheets).series
    problems = reading.problems + placing.problems
    warnings = reading.warnings
    let wantsGround =
      reading.inputs.addresses != nil || reading.inputs.centerlines != nil || reading.inputs.points != nil
    let names = Set(maps.map(\.name))
    rows = series.readingOrder.filter { names.contains(series.sheets[$0].name) }.map {
      row(of: $0, placing.outcomes[series.sheets[$0].name], wantsGround: wantsGround)
    }
  }

  /// The maps that lack a place, by their reason.
  package var unplaced: [(sheets: [String], problem: String)] {
    Dictionary(grouping: rows.filter { $0.problem != nil }) { $0.problem ?? "" }
      .naturallySorted(by: \.value[0].sheet).map { ($1.map(\.sheet), $0) }
  }

  /// A binder in which nothing was found, and nothing had been, gets no file.
  package func write() throws {
    if !placements.sheets.isEmpty || Files.exists(folder.placementsPath) { try folder.save(placements) }
  }

  /// The places on the ground of drawings that are gone while their sheets found no new one. So `validate` goes on
  /// reporting those sheets, and one that was only damaged has its place again once it is restored.
  private static func unreplaced(_ earlier: Placements, by found: [Placement], among maps: [Sheet]) -> [Placement] {
    let waiting = Set(maps.map(\.name)).subtracting(found.map(\.sheet))
    let drawings = Set(maps.map(\.drawingHash))
    return earlier.sheets.filter { waiting.contains($0.sheet) && !drawings.contains($0.drawing) }.map { old in
      var kept = old
      kept.transform = nil
      return kept
    }
  }

  private func row(of index: Int, _ outcome: Placing.Outcome?, wantsGround: Bool) -> Row {
    let sheet = series.sheets[index]
    let isOnGround = sheet.firstPage?.georeference != nil
    let scale = series.metersPerPoint(of: index)
    let hasPlace =
      series.isMeasured(index) || ((index == series.soleMap || series.placedBy(index) == .grid) && scale != nil)
    var reasons: [String?] = []
    if let fault = sheet.info.fault {
      reasons = [fault]
    } else if !isOnGround, outcome == nil {
      reasons = ["its map is blank"]
    } else if !isOnGround, wantsGround || !hasPlace {
      let apart =
        hasPlace || (index == series.soleMap && wantsGround)
        ? nil : outcome?.whyApart ?? "it fits too few of the other sheets"
      reasons = [apart, outcome?.whyOffGround ?? (hasPlace ? "nothing puts it on the ground" : nil)]
    }
    let problem = reasons.compactMap { $0 }.distinct.joined(separator: "; ").nonEmpty
    return Row(
      sheet: sheet.name, placedBy: series.placedBy(index), isOnGround: isOnGround, metersPerPoint: scale,
      evidence: outcome?.evidence ?? [],
      errorInMeters: outcome?.errorInMeters ?? outcome?.errorInPoints.flatMap { points in scale.map { $0 * points } },
      errorInPoints: outcome?.errorInPoints, problem: problem)
  }
}

/// Reads the files that the options, or else bolt.ini, name.
private struct InputReading {
  var inputs = PlacingInputs()
  var problems: [String] = [], warnings: [String] = []

  init(_ options: PlaceOptions, for series: MapSeries, in folder: BinderFolder) throws {
    func sheet(_ name: String) throws -> Sheet {
      // A spreadsheet drops the zero from 0737.
      let padded = series.sheets.filter { $0.name.isDigits && name.isDigits && Int($0.name) == Int(name) }
      let exact = try padded.count == 1 ? padded[0].name : folder.listing.sheet(name).name
      return series.sheets[series.index(of: exact) ?? 0]
    }
    for (name, denominator) in options.scales { inputs.scales[try sheet(name).name] = denominator }
    let limits = folder.settings.limits
    let isGroundGiven = options.addresses != nil || options.centerlines != nil || options.points != nil
    if let file = options.addresses ?? (isGroundGiven ? nil : folder.settings.addresses) {
      let list = try file.read(by: MapEvidence(), limit: limits.addressPoints)
      inputs.addresses = list.points
      warnings += list.warnings
    }
    if let file = options.centerlines ?? (isGroundGiven ? nil : folder.settings.centerlines) {
      let list = try file.read(by: MapEvidence(), limit: limits.centerlines)
      inputs.centerlines = list.lines
      warnings += list.warnings
    }
    guard let path = options.points else { return }
    let file = try ControlPointFile(path: path, sheet: sheet)
    inputs.points = file.points
    problems = file.problems
    let own = series.sheets.filter { $0.firstPage?.georeference != nil && !$0.isGeoreferencedByPlacement }.map(\.name)
    let overruled = own.filter(Set(file.points.map(\.sheet)).contains)
    if !overruled.isEmpty {
      warnings.append("\(overruled.listed()): a sheet's own georeferencing stands, whatever control points say.")
    }
  }
}
