import BoltBase
import BoltLayout
import BoltPlaces
import BoltRouting
import BoltSearch
import BoltStore

/// A job that Bolt can or cannot do on a book.
package struct Ability {
  package let name: String
  /// The job in words.
  package let title: String
  package let isAble: Bool
  package let evidence: String
  /// The one thing that would unlock it, or make it whole.
  package let nextStep: String?
}

/// Works out which jobs a book has earned, from an edition that is loaded whole.
struct Abilities {
  let edition: Edition
  private let maps: [Int]
  /// As the user would name it in a command.
  let binder: String
  private let hydrantCount: Int

  private var series: MapSeries { edition.series }

  init(of edition: Edition, named binder: String, hydrantCount: Int) {
    self.edition = edition
    self.binder = binder.shellWord
    self.hydrantCount = hydrantCount
    let series = edition.series
    maps = series.sheets.indices.filter(series.isSearched)
  }

  func all() throws -> [Ability] {
    let distances = try distances()
    return try [labels, streets(), houses(), overview, distances, ground, routes(), hydrants(by: distances)]
  }

  private func share(_ count: Int) -> String {
    count < maps.count ? "\(count) of \(maps.count.counted("map"))" : maps.count == 1 ? "The map" : "All \(count) maps"
  }

  private var labels: Ability {
    let unread = edition.unread
    let evidence = unread.first.map { first in
      "\(unread.map(\.name).listed(most: 6)) cannot be searched whole. \(first.name): \(first.reason)."
    }
    return Ability(
      name: "labels", title: "Search every sheet", isAble: unread.isEmpty,
      evidence: evidence ?? "No map has lettering that could not be read.",
      nextStep: unread.isEmpty ? nil : "Export those sheets again as vector PDFs, with labels as text.")
  }

  private func streets() throws -> Ability {
    let (onMaps, all) = try edition.withGazetteer { ($0.streets(in: .maps), $0.allStreets()) }
    let examples = Array(onMaps.map(\.text).naturallySorted.reversed().sample(3))
    let none = all.isEmpty ? "No label names a street." : "No label names a street, but the address points do."
    let evidence =
      onMaps.isEmpty ? none : "The maps name \(onMaps.count.counted("street")), such as \(examples.listed())."
    return Ability(
      name: "streets", title: "Find streets", isAble: !all.isEmpty, evidence: evidence,
      nextStep: all.isEmpty ? "Export the maps with their street names, as text." : nil)
  }

  private var overview: Ability {
    let linked = series.linkedSheets
    let count = maps.count(where: linked.contains)
    let isAble = series.overview != nil && count == maps.count
    let evidence = series.overview.map { overview in
      let drawn = series.sheets[overview].isDrawnOverview ? ", which Bolt drew" : ""
      return "The overview is \(series.sheets[overview].file)\(drawn). \(share(count)) can be opened by a link."
    }
    return Ability(
      name: "overview", title: "Tap from an overview to each sheet", isAble: isAble,
      evidence: evidence ?? "There is no overview.",
      nextStep: isAble ? nil : stepToBinder)
  }

  private func distances() throws -> Ability {
    let scales = maps.compactMap(series.metersPerPoint)
    let placed = maps.filter { series.placedBy($0) != nil || $0 == series.soleMap }
    let isAble = placed.count { series.metersPerPoint(of: $0) != nil } * 2 > maps.count
    var sentences = [
      scales.median.map { "The usual scale is \(Scale.inWords(metersPerPoint: $0))." } ?? "No scale is known."
    ]
    if let sources = placed.compactMap({ series.placedBy($0)?.inWords }).distinct.nonEmpty {
      sentences.insert("\(share(placed.count)) can be placed, by \(sources.listed()).", at: 0)
    } else if placed.isEmpty {
      sentences.insert("Nothing shows where the maps lie beside one another.", at: 0)
    }
    let step = scales.isEmpty ? try stepToScale() : Self.exportWithGeoreferencing
    return Ability(
      name: "distances", title: "Measure distances", isAble: isAble, evidence: sentences.joined(separator: " "),
      nextStep: isAble ? nil : step)
  }

  private var stepToBinder: String { "Make a linked binder of it: bolt update \(binder) NEW" }

  /// Only a sheet's first page can be placed.
  private var needsSplitting: Bool {
    series.overview == nil && maps.contains { series.sheets[$0].info.pages.count > 1 }
  }

  private static let exportWithGeoreferencing = "Export the maps with georeferencing."

  /// A printed scale is only offered, since a page may have been resized.
  private func stepToScale() throws -> String {
    if needsSplitting { return stepToBinder }
    // An update has tried to fit the sheets together before it draws an overview.
    let isHopeless = series.sheets.contains(where: \.isDrawnOverview) && series.soleMap == nil
    let first = maps.first { series.placedBy($0) != nil } ?? (isHopeless ? nil : maps.first)
    guard let sheet = first.map({ series.sheets[$0] }) else { return Self.exportWithGeoreferencing }
    let printed = try edition.content(of: sheet, page: 1).labels.lazy.compactMap {
      Scale.denominator(printedIn: $0.text)
    }.first
    let setting = "\(sheet.name)=1:\(printed?.plain ?? "N")".shellWord
    let lead = printed == nil ? "Give one sheet's scale" : "If the scale that \(sheet.name) prints holds, give it"
    return "\(lead): bolt place --scale \(setting) \(binder)"
  }

  var groundCount: Int { maps.count { series.sheets[$0].firstPage?.georeference != nil } }

  private var ground: Ability {
    let problem = maps.lazy.compactMap { self.series.sheets[$0].firstPage?.georeferenceProblem }.first
    let isAble = groundCount * 2 > maps.count
    let evidence =
      groundCount == 0 ? "No map has a longitude and latitude." : "\(share(groundCount)) can be put on the ground."
    let fit = "Fit the maps to the department's address points: bolt place --addresses FILE \(binder)"
    let step = needsSplitting ? stepToBinder : fit
    return Ability(
      name: "ground", title: "Use GPS, coordinates and the town's tables", isAble: isAble,
      evidence: evidence + (problem.map { " Of one, \($0)." } ?? ""), nextStep: groundCount < maps.count ? step : nil)
  }

  private func routes() throws -> Ability {
    let (summary, stretches) = try edition.withNetwork { network, _ in (network.summary, network.allStretches()) }
    func length(_ isWanted: (Stretch) -> Bool) -> Double {
      stretches.filter(isWanted).map(\.points.length).reduce(0, +)
    }
    let total = length { _ in true }
    // Centerlines are of use only on the ground.
    let step =
      groundCount > 0
      ? "Name the department's street centerlines as centerlines under [roads] in bolt.ini."
      : Self.exportWithGeoreferencing
    guard total > 0 else {
      let hasScale = maps.contains { series.metersPerPoint(of: $0) != nil }
      return Ability(
        name: "routes", title: Self.routesTitle, isAble: false,
        evidence: hasScale
          ? "No style of line makes a network of named streets with a known place."
          : "Without a scale, no road can be measured.",
        nextStep: hasScale ? step : try stepToScale())
    }
    func percent(_ part: Double) -> String { "\((100 * part / total).whole)%" }
    let missing = summary.missingSheets.nonEmpty.map { " The roads of \($0.listed(most: 6)) are not known." }
    let source = summary.source == .drawing ? "The maps draw" : "The centerlines have"
    return Ability(
      name: "routes", title: Self.routesTitle, isAble: true,
      evidence: "\(source) \(Distance(meters: total).inWordsForDriving(inFeet: edition.settings.usesFeet)) of road: "
        + "\(percent(length { $0.name != nil })) named, and \(percent(length { $0.piece == 0 })) in one piece.\(missing ?? "")",
      nextStep: missing == nil ? nil : step)
  }

  private static let routesTitle = "Give routes and hose lays"

  private func hydrants(by distances: Ability) -> Ability {
    let step =
      groundCount > 0
      ? "Import the hydrant list, or a symbol that the maps draw: bolt mark import FILE --kind hydrant \(binder)"
      : "Find the hydrant's symbol, and give it to mark import --symbol: bolt symbols --image symbols.png \(binder)"
    return Ability(
      name: "hydrants", title: "Offer the nearest hydrants", isAble: hydrantCount > 0 && distances.isAble,
      evidence: hydrantCount > 0
        ? "The marks have \(hydrantCount.counted("working hydrant"))." : "No mark is a working hydrant.",
      nextStep: hydrantCount > 0 ? distances.nextStep : step)
  }
}
