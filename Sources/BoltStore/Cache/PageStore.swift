import BoltBase
import BoltLayout
import BoltPlaces
import BoltSearch

/// Writes the pages, numbers and streets that searches read, and the roads that a network is built from.
package struct PageStore {
  /// What the tables were last brought in line with.
  package struct State: Packable {
    /// Stands for the sheets and the settings.
    var source = ""
    /// When those were listed, in nanoseconds since 1970.
    var listed = 0
    package var unread: [UnreadSheet] = []
    /// Stands for the pages' roads and places. Unlike `source`, it stays the same when a file is only touched.
    var drawing = ""
    /// How many pictures had been read, if others were still to be.
    var picturesReadSoFar: Int?
    /// Of the whole book, and what bolt.ini says.
    var houseEvidence: [HouseEvidence] = []
    var hasHouseNumbers: Bool?

    package init() {}

    package mutating func exchange(with wire: inout Wire) {
      wire.pass(&source, &listed, &unread, &drawing)
      wire.pass(&picturesReadSoFar, &houseEvidence, &hasHouseNumbers)
    }
  }

  static let schema = """
    CREATE TABLE page_state(id INTEGER PRIMARY KEY, record BLOB);
    CREATE TABLE pages(id INTEGER PRIMARY KEY, sheet TEXT, number INT, context INT, record BLOB);
    CREATE INDEX pages_by_sheet ON pages(sheet);
    CREATE VIRTUAL TABLE footprints USING rtree(page, west, east, south, north);
    CREATE TABLE numbers(key TEXT, page INT, record BLOB);
    CREATE INDEX numbers_by_key ON numbers(key);
    CREATE INDEX numbers_by_page ON numbers(page, key);
    CREATE TABLE streets(core TEXT, page INT, name BLOB, record BLOB);
    CREATE INDEX streets_by_core ON streets(core);
    CREATE INDEX streets_by_page ON streets(page);
    CREATE TABLE landmarks(word TEXT, page INT, record BLOB);
    CREATE INDEX landmarks_by_word ON landmarks(word);
    CREATE INDEX landmarks_by_page ON landmarks(page);
    CREATE TABLE house_evidence(page INTEGER PRIMARY KEY, record BLOB);
    CREATE TABLE traces(page INTEGER PRIMARY KEY, record BLOB);
    """

  private let database: Database

  private struct PageName: Hashable { let sheet: String, number: Int }

  init(_ database: Database) { self.database = database }

  func state() throws -> State? { try database.firstRecord("SELECT record FROM page_state") }

  func setState(_ state: State) throws {
    try database.run("REPLACE INTO page_state VALUES (1, ?)", .record(state))
  }

  /// Makes these the binder's pages. A page whose context is as it was keeps its numbers and streets.
  /// Returns the rows of the others, which need `fill`, by their positions in `pages`.
  func replacePages(with pages: [MapPage], contexts: [Int]) throws -> [Int: Int] {
    let rows = try database.rows("SELECT sheet, number, id, context FROM pages") {
      (PageName(sheet: $0.text(0), number: $0.int(1)), (id: $0.int(2), context: $0.int(3)))
    }
    var stored = Dictionary(rows) { first, _ in first }
    var unfilled: [Int: Int] = [:]
    try database.run("DELETE FROM footprints")
    for (position, page) in pages.enumerated() {
      let old = stored.removeValue(forKey: PageName(sheet: page.sheet, number: page.number))
      let id: Int
      if let old, old.context == contexts[position] {
        id = old.id
        try database.run("UPDATE pages SET record = ? WHERE id = ?", .record(page), .int(id))
      } else {
        if let old { try remove(page: old.id) }
        try database.run(
          "INSERT INTO pages VALUES (NULL, ?, ?, ?, ?)", .text(page.sheet), .int(page.number), .int(contexts[position]),
          .record(page))
        id = database.lastRowID
        unfilled[position] = id
      }
      guard let box = page.footprint else { continue }
      try database.run(
        "INSERT INTO footprints VALUES (?, ?, ?, ?, ?)", .int(id), .real(box.x0), .real(box.x1), .real(box.y0),
        .real(box.y1))
    }
    for gone in stored.values { try remove(page: gone.id) }
    return unfilled
  }

  package func fill(page id: Int, with entry: Indexer.Entry) throws {
    let indexed = entry.page
    try database.run("INSERT INTO house_evidence VALUES (?, ?)", .int(id), .record(entry.houseEvidence))
    if let roads = entry.roads { try database.run("INSERT INTO traces VALUES (?, ?)", .int(id), .record(roads)) }
    for label in indexed.labels {
      try database.run("INSERT INTO numbers VALUES (?, ?, ?)", .text(label.key), .int(id), .record(label))
    }
    for pageStreet in indexed.pageStreets {
      try database.run(
        "INSERT INTO streets VALUES (?, ?, ?, ?)", .text(pageStreet.name.core), .int(id), .record(pageStreet.name),
        .record(pageStreet))
    }
    for landmark in indexed.landmarks {
      for word in landmark.words.distinct {
        try database.run("INSERT INTO landmarks VALUES (?, ?, ?)", .text(word), .int(id), .record(landmark))
      }
    }
  }

  func pages() throws -> [MapPage] { try database.records("SELECT record FROM pages ORDER BY id") }

  func houseEvidence() throws -> [HouseEvidence] {
    let sql = "SELECT house_evidence.record FROM house_evidence JOIN pages ON page = id ORDER BY sheet, number"
    let pages: [[HouseEvidence]] = try database.records(sql)
    return pages.flatMap { $0 }
  }

  /// Nil if they could not be traced.
  func roads(on page: MapPage) throws -> [TracedRoad]? {
    let sql = "SELECT traces.record FROM pages JOIN traces ON page = id WHERE sheet = ? AND number = ?"
    return try database.firstRecord(sql, .text(page.sheet), .int(page.number))
  }

  /// The longitudes and latitudes that the sheets span; nil without georeferencing.
  func coveredArea() throws -> Rect? {
    try database.rows("SELECT min(west), min(south), max(east), max(north) FROM footprints HAVING count(*)") {
      Rect($0.real(0), $0.real(1), $0.real(2), $0.real(3))
    }.first
  }

  private func remove(page id: Int) throws {
    try database.run("DELETE FROM pages WHERE id = ?", .int(id))
    for table in ["numbers", "streets", "landmarks", "house_evidence", "traces"] {
      try database.run("DELETE FROM \(table) WHERE page = ?", .int(id))
    }
  }
}
