import BoltBase
import BoltPlaces
import BoltRouting

/// A whole index as plain lists, as the tablet is sent it.
package struct PlaceLists: Sendable, Packable {
  package var pages: [IndexedPage] = []
  package var unread: [UnreadSheet] = []
  package var hasAddressPoints = false
  /// In the order of their file.
  package var points: [KeyedPoint] = []
  package var pointStreets: [StreetName] = []
  package var roads: RoadLists?

  package init() {}
  package init(pages: [IndexedPage]) { self.pages = pages }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&pages, &unread)
    wire.pass(&hasAddressPoints, &points, &pointStreets, &roads)
  }
}

/// Looks things up in lists that are all in memory.
package final class MemoryTables: PlaceTables {
  /// Where a label or a street stands in the lists.
  private struct Row { let page: Int, position: Int }

  package let roads: (any RoadTables)?
  private let lists: PlaceLists
  private let pagesBySheet: [String: [Int]]
  private var footprints: SpatialGrid
  private var labelsByKey = KeyedRows<Row>()
  private var pageStreetsByCore = KeyedRows<Row>()
  private var landmarksByWord = KeyedRows<Row>()
  private var pointsByNumber = KeyedRows<Int>()
  private var pointsByStreet = KeyedRows<Int>()
  private var pointStreetsByCore = KeyedRows<StreetName>()

  package init(_ lists: PlaceLists) {
    self.lists = lists
    roads = lists.roads.map { MemoryRoads($0) }
    pagesBySheet = Dictionary(grouping: lists.pages.indices) { lists.pages[$0].page.sheet }
    let boxes = lists.pages.map { $0.page.footprint }
    footprints = SpatialGrid(side: boxes.compactMap { $0?.width }.median ?? 1)
    for (page, indexed) in lists.pages.enumerated() {
      if let box = boxes[page] { footprints.insert(page, at: box) }
      for (position, label) in indexed.labels.enumerated() {
        labelsByKey.add(Row(page: page, position: position), under: label.key)
      }
      for (position, pageStreet) in indexed.pageStreets.enumerated() {
        pageStreetsByCore.add(Row(page: page, position: position), under: pageStreet.name.core)
      }
      for (position, landmark) in indexed.landmarks.enumerated() {
        for word in landmark.words.distinct { landmarksByWord.add(Row(page: page, position: position), under: word) }
      }
    }
    for (position, point) in lists.points.enumerated() {
      pointsByNumber.add(position, under: point.numberKey)
      pointsByStreet.add(position, under: point.streetKey)
    }
    for street in lists.pointStreets { pointStreetsByCore.add(street, under: street.core) }
  }

  package var hasAddressPoints: Bool { lists.hasAddressPoints }

  package var towns: [String] { lists.points.flatMap { $0.point.towns }.distinct }

  package func landmarks(withWord word: KeyMatch) -> [OnPage<Landmark>] {
    landmarksByWord.rows(word).map {
      OnPage(lists.pages[$0.page].landmarks[$0.position], on: lists.pages[$0.page].page)
    }
  }

  package func allPages() -> [MapPage] { lists.pages.map { $0.page } }

  package func pages(ofSheet name: String) -> [MapPage] {
    (pagesBySheet[name] ?? []).map { lists.pages[$0].page }.sorted { $0.number < $1.number }
  }

  package func pages(around place: LonLat) -> [MapPage] {
    footprints.items(near: place.asPoint, within: 0).map { lists.pages[$0].page }
  }

  package func labels(on page: MapPage) -> [NumberLabel] {
    (pagesBySheet[page.sheet] ?? []).first { lists.pages[$0].page.isSame(as: page) }.map { lists.pages[$0].labels }
      ?? []
  }

  package func labels(_ keys: KeyMatch, onSheet sheet: String?, most: Int) -> [OnPage<NumberLabel>] {
    var rows = labelsByKey.rows(keys)[...]
    if let sheet {
      let pages = pagesBySheet[sheet] ?? []
      rows.removeAll { !pages.contains($0.page) }
    } else {
      rows = rows.prefix(most)
    }
    return rows.map { OnPage(lists.pages[$0.page].labels[$0.position], on: lists.pages[$0.page].page) }
  }

  package func points(_ keys: KeyMatch, most: Int) -> [KeyedPoint] {
    let points = pointsByNumber.rows(keys).prefix(most).map { lists.points[$0] }
    return points.sorted { a, b in
      a.numberKey == b.numberKey ? a.streetKey.precedesByBytes(b.streetKey) : a.numberKey.precedesByBytes(b.numberKey)
    }
  }

  package func points(onStreet key: String) -> [AddressPoint] {
    pointsByStreet.rows(KeyMatch(key)).map { lists.points[$0].point }
  }

  package func mapStreets(_ cores: KeyMatch) -> [StreetName] {
    pageStreetsByCore.rows(cores).map { lists.pages[$0.page].pageStreets[$0.position].name }.distinct { $0.text }
  }

  package func pointStreets(_ cores: KeyMatch) -> [StreetName] { pointStreetsByCore.rows(cores) }

  package func pageStreets(core: String) -> [OnPage<PageStreet>] {
    pageStreetsByCore.rows(KeyMatch(core)).map {
      OnPage(lists.pages[$0.page].pageStreets[$0.position], on: lists.pages[$0.page].page)
    }
  }
}
