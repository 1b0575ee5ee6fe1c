import BoltBase
import BoltJobs
import BoltPlaces
import BoltSearch

/// Turns a binder's labels and lines into the numbers and streets that searches read, a page at a time.
package struct Indexer {
  package let pages: [MapPage]
  /// For each page, a hash of everything that its numbers and streets depend on.
  package let contexts: [Int]
  private let neighborhoods: Neighborhoods
  /// By sheet: where the details of a series lie on a cell.
  private let detailed: [String: [Rect]]
  private let content: (MapPage) throws -> PageContent
  /// The pages that are searched, which leaves out the overview and documents: their places in `pages`, and the way back.
  private let searched: [Int], placesAmongSearched: [Int: Int]

  /// A search may ask about any of this many streets that a number could be on.
  private static let mostCandidates = 5
  /// In points: the box that marks a street where it has no label.
  private static let spotSide = 12.0

  /// `content` is given a page and its file's hash. `readings` stand, by hash, for whatever else that depends on.
  package init(
    _ series: MapSeries, readings: [String: String] = [:], content: @escaping (MapPage, String) throws -> PageContent
  ) {
    let pages = series.mapPages
    self.pages = pages
    searched = pages.indices.filter { pages[$0].kind.isDetailedMap || series.sheets.count == 1 }
    placesAmongSearched = Dictionary(uniqueKeysWithValues: zip(searched, 0...))
    let links = Dictionary(grouping: series.links, by: \.sheet)
    let members = searched.map { position in
      let page = pages[position]
      let sheet = series.index(of: page.sheet) ?? 0
      let neighbors = Array(series.neighbors(of: sheet).values) + series.details(on: sheet)
      let targets = (links[sheet] ?? []).filter { $0.page == page.number }.compactMap(\.target)
      let names = Set((neighbors + targets + [sheet]).map { series.sheets[$0].name })
      let hash = series.sheets[sheet].hash
      return Neighborhoods.Member(page: page, fileHash: hash, sheetNames: names, reading: readings[hash] ?? "")
    }
    neighborhoods = Neighborhoods(members) { try content($0.page, $0.fileHash) }
    detailed = series.sheets.indices.reduce(into: [:]) { boxes, cell in
      let readable = series.details(on: cell).filter { UnreadSheet(series.sheets[$0]) == nil }
      if !readable.isEmpty {
        boxes[series.sheets[cell].name] = readable.compactMap { series.footprint(of: $0, on: cell) }
      }
    }
    self.content = { page in try content(page, series.index(of: page.sheet).map { series.sheets[$0].hash } ?? "") }
    let contextsOfSearched = Dictionary(uniqueKeysWithValues: zip(searched, neighborhoods.contexts))
    contexts = pages.indices.map { [detailed] in
      var print = Fingerprint()
      print.mix(contextsOfSearched[$0] ?? 0)
      print.mix(pages[$0].kind.rawValue + pages[$0].drawing.fileHash)
      for side in detailed[pages[$0].sheet, default: []].flatMap(\.roundedNumbers) { print.mix(side.whole) }
      return Int(truncatingIfNeeded: print.value)
    }
  }

  /// Those of these pages that have anything to index, in the order in which that is quickest.
  package func workOrder(_ positions: [Int]) -> [Int] {
    neighborhoods.workOrder(positions.sorted().compactMap { placesAmongSearched[$0] }).map { searched[$0] }
      + positions.sorted().filter { pages[$0].kind == .document }
  }

  /// With the lines that the page draws as roads, or nil if it has streets and does not show how they join.
  package func index(_ position: Int) throws -> (page: IndexedPage, roads: [TracedRoad]?) {
    let page = pages[position]
    if page.kind == .document {
      let lines = try content(page).labels.filter { $0.text.contains(where: \.isLetter) }
      return (IndexedPage(page, landmarks: lines.map { Landmark($0.text, at: $0.rect) }), [])
    }
    guard let member = placesAmongSearched[position] else { return (IndexedPage(page), []) }
    let reading = try neighborhoods.reading(of: member)
    let indexed = IndexedPage(
      page, labels: Self.labels(in: reading),
      pageStreets: Self.pageStreets(in: reading, on: page, without: detailed[page.sheet] ?? []),
      landmarks: [Landmark(page.sheet, at: page.frame, isSheet: true)] + reading.features.landmarks)
    return (indexed, Self.drawnRoads(in: reading))
  }

  private static func drawnRoads(in reading: Neighborhoods.Reading) -> [TracedRoad]? {
    let drawn = reading.roads.filter { !$0.isGuessed }
    let areMostDrawn = drawn.count * 2 >= reading.roads.count
    guard areMostDrawn, reading.showsJunctions || drawn.isEmpty else { return nil }
    return drawn.map {
      TracedRoad(points: $0.points, name: $0.name?.text, doubt: $0.doubt, isFreeway: $0.isFreeway)
    }
  }

  private static func labels(in reading: Neighborhoods.Reading) -> [NumberLabel] {
    let readsRanges = reading.features.readsRanges
    return zip(reading.features.numbers, reading.verdicts).flatMap { number, verdict in
      var label = NumberLabel()
      label.key = number.number.key
      label.text = number.label.text
      label.rect = number.label.rect
      label.candidates = verdict.streets.prefix(mostCandidates).map {
        NumberLabel.Candidate(street: $0.name.key, cost: $0.cost.rounded(places: 2))
      }
      label.street = verdict.isSure ? verdict.streets.first?.name.text : nil
      label.mayBeNoHouse = verdict.mayBeNoHouse
      guard readsRanges, let range = number.number.range else { return [label] }
      let inner = stride(from: range.lowerBound, through: range.upperBound, by: 2).map { value in
        var within = label
        within.key = String(value)
        within.isWithinRange = true
        return within
      }
      return [label] + inner
    }
  }

  /// Where it has `details`, a cell is too crowded to say which line a name belongs to, and they say it better.
  private static func pageStreets(in reading: Neighborhoods.Reading, on page: MapPage, without details: [Rect])
    -> [PageStreet]
  {
    let sureHouses = zip(reading.features.numbers, reading.verdicts).filter { $1.isSure }.map {
      (label: $0.label, street: $1.streets[0].name)
    }
    let sureRoads = reading.roads.filter { $0.name != nil && $0.doubt < 1 }
    let labelsByStreet = Dictionary(grouping: reading.features.streets, by: \.name.key)
    let roadsByStreet = Dictionary(grouping: sureRoads) { $0.name?.key ?? "" }
    let housesByStreet = Dictionary(grouping: sureHouses, by: \.street.key)
    let names = reading.features.streets.map(\.name) + reading.roads.compactMap(\.name) + sureHouses.map(\.street)
    return names.distinct(by: \.key).compactMap { name in
      let houses = housesByStreet[name.key]?.map(\.label) ?? []
      var pageStreet = PageStreet()
      pageStreet.name = name
      pageStreet.lines = roadsByStreet[name.key]?.map(\.points) ?? []
      if !details.isEmpty {
        pageStreet.lines = pageStreet.lines.flatMap { $0.clipped(to: page.bounds, without: details) }
      }
      pageStreet.numbers = houses.map(\.text).distinct.naturallySorted
      let innermostLabel = labelsByStreet[name.key]?.map(\.label.rect).least { -page.frame.depth(of: $0.center) }
      guard let rect = innermostLabel ?? innermostSpot(on: pageStreet.lines, page: page) ?? houses.first?.rect else {
        return nil
      }
      pageStreet.rect = rect
      return pageStreet
    }
  }

  private static func innermostSpot(on lines: [[Point]], page: MapPage) -> Rect? {
    let nearestToCenter = lines.flatMap { line in
      zip(line, line.dropFirst()).map { page.frame.center.nearest(onSegmentFrom: $0, to: $1) }
    }
    return nearestToCenter.filter(page.shows).least { -page.frame.depth(of: $0) }.map {
      Rect(around: $0, side: spotSide)
    }
  }
}
