import BoltCore
import BoltModel
import BoltSystem

extension Binder {
  package var marksFolder: String { root / Listing.marksFolder }

  func withMarks<Result>(_ body: (MarkStore) throws -> Result) throws -> Result {
    try withCache { cache in
      let store = try MarkStore(folder: marksFolder, cache: cache)
      for problem in try store.problems() { onWarning("\(problem)") }
      return try body(store)
    }
  }

  /// Newest first.
  package func marks(matching filter: MarkFilter = MarkFilter(), most: Int = .max) throws -> [PlacedMark] {
    try withPages { gazetteer in
      var filter = filter
      let sheet = try filter.sheet.map { try listing.sheet($0).name }
      let pages = try sheet.map(gazetteer.pages(ofSheet:)) ?? []
      if pages.count == 1, let ground = pages[0].facts.georeference {
        filter.area = ground.bounds(of: pages[0].facts.bounds)
      }
      let found = try withMarks { try $0.marks(matching: filter, most: most) }.sorted {
        ($1.updated.seconds, $0.ref ?? "", $0.id) < ($0.updated.seconds, $1.ref ?? "", $1.id)
      }
      return try gazetteer.reading {
        let placer = MarkPlacer(gazetteer, legend: settings.legend)
        var placed: [PlacedMark] = []
        for mark in found where placed.count < most {
          let one = try placer.placed(mark)
          if let shown = sheet == nil ? one : sheet.flatMap(one.on) { placed.append(shown) }
        }
        return placed
      }
    }
  }

  /// The current marks that have no place on the ground, and whose map is not in this edition.
  package func unplacedMarks() throws -> [PlacedMark] {
    try withPages { gazetteer in
      let placer = MarkPlacer(gazetteer, legend: settings.legend)
      return try withMarks { try $0.sheetBound() }.filter { $0.isAvailable() }.map(placer.placed)
        .filter { $0.unplacedFrom != nil }
    }
  }

  /// Entries that let the marks of release 1.0 follow their maps through later edits, as newer marks do.
  /// They change nothing that a crew can, so they cannot undo an edit made elsewhere meanwhile.
  func entriesAddingSketches() throws -> [MarkEntry] {
    guard !isLoneFile else { return [] }
    let finder = DrawingFinder(Drawing.all(in: try atlas()))
    return try withMarks { try $0.sheetBound() }.compactMap { mark in
      guard let place = finder.sketched(mark.place) else { return nil }
      var entry = MarkEntry(
        mark: mark.id, values: [.init(Mark.editionKey, place.edition.json)], author: "bolt link", time: mark.updated)
      entry.sequence = mark.sequence + 1
      return entry
    }
  }

  /// One mark, by its id, the start of that, or its ref; with its history, newest first.
  package func mark(_ name: String) throws -> (placed: PlacedMark, history: [MarkEntry]) {
    let (mark, history) = try withMarks { store in
      let found = try store.mark(name).map { [$0] } ?? store.marks(named: name)
      guard found.count == 1 else {
        throw found.isEmpty
          ? BoltError(name, "there is no such mark", "`bolt mark list` shows their ids.")
          : BoltError(name, "several marks answer to that", "Use one of \(found.map(\.id).listed(or: true)).")
      }
      return (found[0], try store.history(of: found[0].id))
    }
    return (try withPages { try MarkPlacer($0, legend: settings.legend).placed(mark) }, history.reversed())
  }

  package func hasMark(_ id: String) throws -> Bool { try withMarks { try $0.mark(id) != nil } }

  package func record(_ entries: [MarkEntry]) throws { try withMarks { try $0.append(entries) } }

  /// Stores a photo, and returns the name by which a mark refers to it.
  package func addPhoto(_ bytes: [UInt8], from source: String) throws -> String {
    guard let name = Photos.name(for: bytes) else {
      throw BoltError(source, "it is not a JPEG, PNG, WebP or HEIC picture")
    }
    try Files.write(bytes, to: marksFolder / Photos.folder / name)
    return name
  }

  // MARK: Places

  /// A point on a sheet, or without one the whole sheet.
  package func place(onSheet name: String, page: Int = 1, at point: Point?) throws -> MarkPlace {
    let sheet = try read([listing.sheet(name)])[0]
    if let trouble = sheet.facts.unreadable { throw trouble.about(sheet.file) }
    guard let facts = sheet.facts.pages.dropFirst(max(0, page - 1)).first, page > 0 else {
      throw BoltError(sheet.file, "it has no page \(page)")
    }
    if let point, !facts.bounds.contains(point) {
      throw BoltError(
        "\(point.x.plain),\(point.y.plain)",
        "it lies off \(sheet.name), which is \(facts.bounds.width.whole) × \(facts.bounds.height.whole) points",
        "Count from the top left.")
    }
    return try MarkPlace(on: sheet, page: page, at: point) {
      try drawingFinder().edition(ofSheet: sheet.name, page: page)
    }
  }

  package func place(ofAddress query: String, addresses: AddressFile?) throws -> MarkPlace {
    let hit = try locate(query, addresses: addresses).get()
    guard hit.certainty != .possible else {
      throw BoltError(
        query, "the map leaves it in doubt which house that is", "Look with `bolt search`, then use --sheet and --at.")
    }
    var place = try place(onSheet: hit.sheet, page: hit.page, at: hit.rect.center)
    (place.ground, place.address) = (hit.place ?? place.ground, hit.title)
    return place
  }

  /// The one place that a query means. It fails, saying why, if there is none or if there are several.
  package func locate(_ query: String, addresses: AddressFile?) throws -> Result<Hit, BoltError> {
    let result = try finder(addresses: addresses)(query)
    guard let first = result.hits.first, result.message == nil || first.kind == .place else {
      return .failure(
        BoltError(
          "", (result.advice ?? "") + (result.unread.isEmpty ? "" : " Not searched: \(result.unread.listed(most: 40)).")
        ))
    }
    guard first.kind != .street else {
      return .failure(BoltError(query, "a street is no one place", "Add a house number or a cross street."))
    }
    let rivals = result.hits.filter { hit in
      guard hit.certainty == first.certainty else { return false }
      guard let here = first.place, let there = hit.place else {
        return hit.sheet != first.plate && hit.plate != first.sheet
          && (hit.sheet != first.sheet || hit.rect.center.distance(to: first.rect.center) > 80)
      }
      return here.meters(to: there) > 60
    }
    guard rivals.isEmpty else {
      return .failure(
        BoltError(
          query,
          "it could be \(([first] + rivals).map { "\($0.title) (\($0.sheet), \($0.region))" }.listed(or: true, most: 5))",
          "Add the street, or give a latitude and longitude."))
    }
    return .success(first)
  }
}

extension MarkPlace {
  /// `edition` is asked for only if the point has no place on the ground.
  init(on sheet: Sheet, page: Int, at point: Point?, edition: () throws -> [String]) rethrows {
    self.init()
    let facts = sheet.facts.pages[page - 1]
    (self.sheet, self.page, self.point) = (sheet.name, page, point)
    ground = point.flatMap { facts.shows($0) ? facts.georeference?.place(of: $0) : nil }
    if ground == nil { self.edition = try edition() }
  }

  /// Whether both give the same spot of the same sheet, whichever edition of it that was.
  package func isSameSpot(as other: MarkPlace) -> Bool {
    var twin = other
    twin.edition = edition
    return twin == self
  }
}
