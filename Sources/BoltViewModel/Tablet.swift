import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// What the tablet needs of an edition before it has the index.
package struct TabletEdition: Packable {
  package var pages: [MapPage] = []
  package var legend = Legend()
  package var roadSettings = RoadSettings()
  package var phoneNumbers: [PhoneNumber] = []

  package init() {}

  package mutating func exchange(with wire: inout Wire) { wire.pass(&pages, &legend, &roadSettings, &phoneNumbers) }
}

/// A binder as a device holds it, so that it needs no server: the pages, the index, and the marks.
package final class Tablet {
  package private(set) var legend = Legend()
  private(set) var roadSettings = RoadSettings()
  private(set) var phoneNumbers: [PhoneNumber] = []
  package let marks = TabletMarks()
  /// By `VehiclePosition.key`.
  var positions: [String: VehiclePosition] = [:]
  /// Or else meters and liters.
  package var usesFeet = true
  /// Until the index has come, it knows only the pages.
  private var gazetteer = Gazetteer(MemoryTables(PlaceLists()))
  package private(set) var sheets = SheetIndex(MemoryTables(PlaceLists()))
  var surface = SeamlessMap([])
  private(set) var printed = PrintedLabels([])
  package private(set) var call: Call?
  /// Nil while the device's position is not known.
  var fix: Fix? { didSet { call?.follow(fix) } }
  /// Nil until the index has come, which for a large binder may be never.
  private var index: PlaceLists?
  private var knownMap: MarkMap?
  /// By sheet, as they were at one revision and minute.
  private var marksOnSheets: [String: [PlacedMark]] = [:]
  private var marksMoment = (revision: 0, minute: Int64(0))

  package init() {}

  /// Forgets the last edition's index.
  package func open(_ edition: TabletEdition) {
    legend = edition.legend
    marks.legend = legend
    roadSettings = edition.roadSettings
    phoneNumbers = edition.phoneNumbers
    gazetteer = Gazetteer(MemoryTables(PlaceLists(pages: edition.pages.map { IndexedPage($0) })))
    sheets = gazetteer.sheets
    surface = SeamlessMap(edition.pages)
    call = nil
    marksOnSheets = [:]
    index = nil
    printed = PrintedLabels([])
    knownMap = nil
  }

  package func open(_ lists: PlaceLists) {
    index = lists
    printed = PrintedLabels(lists.pages)
    gazetteer = Gazetteer(MemoryTables(lists))
    knownMap = nil
  }

  /// Nil without the index.
  package func search(_ text: String, options: SearchOptions, at now: Timestamp) -> SearchResult? {
    guard let index else { return nil }
    gazetteer.correct(by: map(at: now).available(MarkKind.address))
    let found = Searcher(gazetteer, options: options, gaps: index.unread).search(text)
    guard found.mayBeMark, let finder = MarkFinder(text) else { return found }
    return finder.adding(to: found, from: map(at: now), options: options)
  }

  /// Where to go for a mark. An incident that nobody has moved is searched for again, which gives its street and
  /// certainty, or else the choices. Nil without the index, or for a mark that is gone.
  package func destination(of id: String, at now: Timestamp) -> SearchResult? {
    guard index != nil, let mark = marks[id]?.mark else { return nil }
    let map = map(at: now)
    let placed = map.placed(mark)
    let own = map.showings(of: placed, isSure: true).first
    if mark.kind == MarkKind.incident {
      gazetteer.correct(by: map.available(MarkKind.address))
      // An update may name no place.
      let texts = [mark.text] + mark.earlierTexts.reversed().map { $0.text } + [mark.place.address].compactMap { $0 }
      for text in mark.place.address == nil && own != nil ? [] : texts {
        let found = search(message: text, of: mark)
        guard let own else {
          if found.namesNoPlace, text != texts.last { continue }
          guard mark.place.isNowhere, text != mark.text, found.surePlace != nil else { return found }
          return SearchResult(message: "An update may have changed the address, and gives no sure one. Ask dispatch.")
        }
        if let sure = found.surePlace, sure.title == mark.place.address, SearchResult.isSamePlace(sure, as: own) {
          return found
        }
      }
    }
    return own.map { SearchResult(hits: [$0]) }
      ?? SearchResult(message: "\(placed.title) lies on no sheet of this edition.")
  }

  /// `text` is any of the messages that an incident has had.
  func search(message text: String, of incident: Mark) -> SearchResult {
    let searcher = Searcher(gazetteer, gaps: index?.unread ?? [])
    guard let first = incident.earlierTexts.first?.text, first != text else { return searcher.search(text) }
    return searcher.search(text).asUpdate(to: searcher.search(first))
  }

  /// What has become of the mark that the call was opened from, if the card no longer fits it. `dispatched` tells of an
  /// incident.
  package func change(toSource id: String, at now: Timestamp) -> String? {
    guard call != nil, index != nil else { return nil }
    guard let mark = marks[id]?.mark else { return "Its mark has been removed." }
    guard mark.kind != MarkKind.incident else { return nil }
    guard isCall(at: destination(of: id, at: now)?.surePlace) else {
      return "ITS PLACE HAS CHANGED. Tap the address above to go by the new one."
    }
    return mark.isAvailable(at: now) ? nil : "It is now \(mark.status?.uppercased() ?? "EXPIRED")."
  }

  func isCall(at place: Hit?) -> Bool {
    guard let place, let hit = call?.hit else { return false }
    return place.isOnSamePage(as: hit) && place.site.distance(to: hit.site) < 1
  }

  /// A spot that the crew has pointed to, as a place to go to.
  package func fire(at point: Point, on page: MapPage, near title: String) -> Hit {
    var hit = page.hit("Fire near " + title, at: Rect(around: point, side: Hit.spotSide), .confirmed)
    hit.kind = .place
    return hit
  }

  /// Where a book has no numbers on a street, the street itself is all there is to go to.
  package func streetWithoutNumbers(in found: SearchResult) -> Hit? {
    guard found.hits.isEmpty, found.suggestions.isEmpty, let first = found.nearby.first, first.certainty != .possible,
      found.nearby.allSatisfy({ $0.kind == .street && $0.text == first.text })
    else { return nil }
    return sheetsWithoutNumbers(of: first) == nil ? nil : first
  }

  /// Those that show a street. Nil for any other hit, and for a street that has numbers.
  private func sheetsWithoutNumbers(of hit: Hit) -> [String]? {
    guard hit.kind == .street, !gazetteer.hasAddressPoints,
      case let parts = gazetteer.pageStreets(of: StreetName(hit.text)),
      parts.allSatisfy({ $0.item.numbers.isEmpty })
    else { return nil }
    return parts.map { $0.page.sheet }.distinct.naturallySorted.nonEmpty
  }

  /// Nil without the index.
  package func searchGuides(_ text: String) -> [Hit]? { index.map { Guides(pages: $0.pages).search(text) } }

  /// From the binder's station. Nil where it has none, or without the index.
  package func route(to hit: Hit, at now: Timestamp) -> Result<Route, BoltError>? {
    let map = map(at: now)
    guard hit.kind != .street, index != nil, roadSettings.station != nil || !map.available(MarkKind.station).isEmpty
    else { return nil }
    let start = roadSettings.station.flatMap { query in
      search(query, options: SearchOptions(), at: now).map { Searcher.routeEnd(query, found: $0).map(Optional.some) }
    }
    return (start ?? .success(nil)).flatMap { start in
      map.router(inFeet: usesFeet).flatMap { $0.route(from: start, to: hit) }
    }
  }

  /// Works it out from today's marks, so it is opened again whenever those change. Nil clears it.
  package func openCall(_ hit: Hit?, at now: Timestamp) {
    let before = call
    call = hit.map { given in
      var hit = given
      let sheets = sheetsWithoutNumbers(of: hit)
      if sheets != nil { hit.kind = .place }
      return Call(
        hit, markKind: hit.mark.flatMap { marks[$0]?.mark.kind }, fromStation: route(to: hit, at: now),
        streetSheets: sheets,
        in: gazetteer, on: map(at: now), inFeet: usesFeet)
    }
    if let before, before.hit == call?.hit { call?.guidance.carryOn(from: before.guidance) }
    call?.follow(fix)
  }

  /// Works out a call and forgets it, so that the first real one does not wait for tables to be built.
  package func rehearse(at now: Timestamp) {
    let street = index?.pages.lazy.compactMap { $0.pageStreets.first { !$0.numbers.isEmpty } }.first
    guard call == nil, let street else { return }
    openCall(
      search("FIRE \(street.numbers[0]) \(street.name.text)", options: SearchOptions(), at: now)?.hits.first, at: now)
    call = nil
  }

  /// The map asks at every move. Vehicles and a survey's entries are drawn by rules of their own, and are left out.
  package func marks(onSheet sheet: String, at now: Timestamp) -> [PlacedMark] {
    let moment = (revision: marks.revision, minute: now.seconds / 60)
    if moment != marksMoment { marksOnSheets = [:] }
    marksMoment = moment
    let found = marksOnSheets[sheet] ?? map(at: now).marks(onSheet: sheet).filter { $0.staysOnMap(at: now) }
    marksOnSheets[sheet] = found
    return found
  }

  package func map(at now: Timestamp) -> MarkMap {
    let map =
      knownMap
      ?? MarkMap(sheets: gazetteer.sheets, roads: gazetteer.roads, legend: legend, now: now, marks: marks.current)
    map.now = now
    map.position = { [positions] in positions[$0] }
    knownMap = map
    return map
  }
}

extension PlacedMark {
  /// A year's closed incidents would bury the map.
  fileprivate func staysOnMap(at now: Timestamp) -> Bool {
    if mark.kind == MarkKind.incident { return !mark.isOver(at: now) }
    return mark.kind != MarkKind.vehicle && mark.carrier == nil && !mark.isSurveyEntry
  }
}
