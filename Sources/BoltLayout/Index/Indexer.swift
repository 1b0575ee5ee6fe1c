import BoltBase
import BoltJobs
import BoltPlaces
import BoltSearch

/// Turns a binder's labels and lines into the numbers and streets that searches read, a page at a time.
package struct Indexer {
  /// What is kept of a page.
  package struct Entry {
    package let page: IndexedPage
    /// The lines that it draws as roads, or nil if it has streets and no network of them.
    package var roads: [TracedRoad]? = []
    package var houseEvidence: [HouseEvidence] = []
  }

  package let pages: [MapPage]
  /// For each page, a hash of everything that its numbers and streets depend on.
  package let contexts: [Int]
  private let neighborhoods: Neighborhoods
  /// By sheet: where the details of a series lie on a cell.
  private let detailed: [String: [Rect]]
  private let content: (MapPage) throws -> PageContent
  /// The pages that are searched, which leaves out the overview and documents: their places in `pages`, and the way back.
  private let searched: [Int], placesAmongSearched: [Int: Int]

  /// In points: the box that marks a street where it has no label.
  private static let spotSide = 12.0

  /// `content` is given a page and its file's hash. `readings` stand, by hash, for whatever else that depends on.
  package init(
    _ series: MapSeries, readings: [String: String], findings: any PageFindings,
    content: @escaping (MapPage, String) throws -> PageContent
  ) throws {
    let pages = series.mapPages
    self.pages = pages
    searched = pages.indices.filter { series.index(of: pages[$0].sheet).map(series.isSearched) ?? false }
    placesAmongSearched = Dictionary(uniqueKeysWithValues: zip(searched, 0...))
    let links = Dictionary(grouping: series.links, by: \.sheet)
    let members = searched.map { position in
      let page = pages[position]
      let sheet = series.index(of: page.sheet) ?? 0
      let neighbors = Array(series.neighbors(of: sheet).values) + series.details(on: sheet)
      let targets = (links[sheet] ?? []).filter { $0.page == page.number }.compactMap(\.target)
      let names = Set((neighbors + targets + [sheet]).map { series.sheets[$0].name })
      let hash = series.sheets[sheet].hash
      return Neighborhoods.Member(
        page: page, fileHash: hash, sheetNames: names, reading: readings[hash] ?? "",
        isDeclared: series.sheets[sheet].info.pages[page.number - 1].isDeclared)
    }
    neighborhoods = Neighborhoods(members, findings: findings) { try content($0.page, $0.fileHash) }
    detailed = series.sheets.indices.reduce(into: [:]) { boxes, cell in
      let readable = series.details(on: cell).filter { UnreadSheet(series.sheets[$0]) == nil }
      if !readable.isEmpty {
        boxes[series.sheets[cell].name] = readable.compactMap { series.footprint(of: $0, on: cell) }
      }
    }
    self.content = { page in try content(page, series.index(of: page.sheet).map { series.sheets[$0].hash } ?? "") }
    let contextsOfSearched = Dictionary(uniqueKeysWithValues: zip(searched, try neighborhoods.contexts()))
    contexts = pages.indices.map { [detailed] in
      var print = Fingerprint()
      print.mix(contextsOfSearched[$0] ?? 0)
      print.mix(pages[$0].kind.rawValue + pages[$0].drawing.fileHash)
      for side in detailed[pages[$0].sheet, default: []].flatMap(\.roundedNumbers) { print.mix(side.whole) }
      return print.key
    }
  }

  package var findingKeys: Set<Int> { neighborhoods.findingKeys }

  /// Those of these pages that have anything to index, in the order in which that is quickest.
  package func workOrder(_ positions: [Int]) -> [Int] {
    neighborhoods.workOrder(positions.sorted().compactMap { placesAmongSearched[$0] }).map { searched[$0] }
      + positions.sorted().filter { pages[$0].kind == .document }
  }

  package func index(_ position: Int) throws -> Entry {
    let page = pages[position]
    if page.kind == .document {
      let lines = try content(page).labels.filter { $0.text.contains(where: \.isLetter) }
      return Entry(page: IndexedPage(page, landmarks: lines.map { Landmark($0.text, at: $0.rect) }))
    }
    guard let member = placesAmongSearched[position] else { return Entry(page: IndexedPage(page)) }
    if let declared = try neighborhoods.declaredMap(of: member) { return Entry(declared, on: page) }
    let reading = try neighborhoods.reading(of: member)
    let numbers = PageNumbers(reading, on: page)
    let indexed = IndexedPage(
      page, labels: numbers.labels,
      pageStreets: Self.pageStreets(in: reading, with: numbers, on: page, without: detailed[page.sheet] ?? []),
      landmarks: [Landmark(page.sheet, at: page.frame, isSheet: true)] + reading.features.landmarks)
    return Entry(page: indexed, roads: Self.drawnRoads(in: reading), houseEvidence: numbers.evidence)
  }

  private static func drawnRoads(in reading: Neighborhoods.Reading) -> [TracedRoad]? {
    let drawn = reading.roads.filter { !$0.isGuessed }
    let areMostDrawn = drawn.count * 2 >= reading.roads.count
    guard areMostDrawn, reading.isNetwork || drawn.isEmpty else { return nil }
    return drawn.map {
      TracedRoad(points: $0.points, name: $0.name?.text, doubt: $0.doubt, isFreeway: $0.isFreeway)
    }
  }

  /// Where it has `details`, a cell is too crowded to say which line a name belongs to, and they say it better.
  private static func pageStreets(
    in reading: Neighborhoods.Reading, with numbers: PageNumbers, on page: MapPage, without details: [Rect]
  )
    -> [PageStreet]
  {
    let sureHouses = numbers.sure
    let sureRoads = reading.roads.filter { $0.name != nil && $0.doubt < 1 }
    let labelsByStreet = Dictionary(grouping: reading.features.streets, by: \.name.key)
    let roadsByStreet = Dictionary(grouping: sureRoads) { $0.name?.key ?? "" }
    let housesByStreet = Dictionary(grouping: sureHouses, by: \.street.key)
    let names = reading.features.streets.map(\.name) + reading.roads.compactMap(\.name) + sureHouses.map(\.street)
    return names.distinct(by: \.key).compactMap { name in
      let houses = (housesByStreet[name.key] ?? []).naturallySorted(by: \.label.text)
      var pageStreet = PageStreet()
      pageStreet.name = name
      pageStreet.lines = roadsByStreet[name.key]?.map(\.points) ?? []
      if !details.isEmpty {
        pageStreet.lines = pageStreet.lines.flatMap { $0.clipped(to: page.bounds, without: details) }
      }
      pageStreet.numbers = houses.map(\.label.text)
      pageStreet.numberStyles = houses.map(\.style)
      pageStreet.labels = labelsByStreet[name.key]?.map(\.label.rect) ?? []
      let innermostLabel = pageStreet.labels.least { -page.frame.depth(of: $0.center) }
      guard let rect = innermostLabel ?? innermostSpot(on: pageStreet.lines, page: page) ?? houses.first?.label.rect
      else {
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
