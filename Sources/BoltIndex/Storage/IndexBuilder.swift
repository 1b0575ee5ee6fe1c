import BoltCore
import BoltModel

/// Brings the tables of pages, numbers and streets in line with a binder, redoing only the pages near a change.
package enum IndexBuilder {
  package static func update(_ cache: Cache, to atlas: Atlas, progress: (Int, Int) -> Void = { _, _ in }) throws {
    let database = cache.database
    let pages = pages(of: atlas)
    let mapped = pages.indices.filter { pages[$0].record.kind != .overview || atlas.sheets.count == 1 }
    let neighborhoods = Neighborhoods(mapped.map { pages[$0] }) {
      if let content = try cache.content(of: $0.hash, page: $0.record.number) { return content }
      // Only a damaged page can lack content. Any other was pruned by another process, and must be read again.
      if $0.record.facts.damage.isEmpty { throw StaleCache() }
      return PageContent()
    }
    let contexts = Dictionary(uniqueKeysWithValues: zip(mapped, neighborhoods.contexts))
    try database.transaction {
      var stored = Dictionary(
        try database.rows("SELECT sheet, number, id, context FROM pages") {
          ("\($0.int(1)) \($0.text(0))", (id: $0.int(2), context: $0.int(3)))
        }
      ) { first, _ in first }
      var pending: [Int: Int] = [:]
      try database.run("DELETE FROM footprints")
      for (index, page) in pages.enumerated() {
        let record = page.record
        let context = contexts[index] ?? 0
        let old = stored.removeValue(forKey: "\(record.number) \(record.sheet)")
        if let old, old.context == context {
          try database.run("UPDATE pages SET record = ? WHERE id = ?", .record(record), .int(old.id))
        } else {
          if let old { try remove(old.id, from: database) }
          try database.run(
            "INSERT INTO pages VALUES (NULL, ?, ?, ?, ?)", .text(record.sheet), .int(record.number), .int(context),
            .record(record))
          pending[index] = database.lastRowID
        }
        guard let id = pending[index] ?? old?.id,
          let box = record.facts.georeference?.bounds(
            of: record.facts.frame.grown(by: 0.02 * record.facts.frame.width)), box.area.isFinite
        else { continue }
        try database.run(
          "INSERT INTO footprints VALUES (?, ?, ?, ?, ?)", .int(id), .real(box.x0), .real(box.x1), .real(box.y0),
          .real(box.y1))
      }
      for gone in stored.values { try remove(gone.id, from: database) }
      let work = neighborhoods.workOrder(mapped.indices.filter { pending[mapped[$0]] != nil })
      for (done, position) in work.enumerated() {
        progress(done, work.count)
        let (survey, roads, verdicts) = try neighborhoods.result(for: position)
        let id = pending[mapped[position]] ?? 0
        try insertNumbers(survey, verdicts, page: id, into: database)
        try insertStreets(
          survey, roads, verdicts, facts: pages[mapped[position]].record.facts, page: id, into: database)
      }
    }
  }

  private static func pages(of atlas: Atlas) -> [Neighborhoods.Page] {
    let links = Dictionary(grouping: atlas.links, by: \.sheet)
    let linked = atlas.linkedSheets
    return atlas.sheets.enumerated().flatMap { index, sheet in
      sheet.facts.pages.enumerated().map { offset, facts in
        var record = PageRecord()
        (record.sheet, record.file, record.number, record.kind) = (
          sheet.name, sheet.file, offset + 1, atlas.kind(of: index)
        )
        (record.facts, record.placement) = (facts, atlas.placement(of: index, page: offset + 1))
        record.facts.links = []
        record.facts.destinations = []
        record.fileHash = sheet.hash
        record.isLinked = linked.contains(index)
        let own = (links[index] ?? []).filter { $0.page == offset + 1 }
        record.plates = own.compactMap { link in
          guard record.kind != .overview, let target = link.target, target != index, atlas.kind(of: target) == .plate,
            let rect = link.link.rect
          else { return nil }
          return PageRecord.Plate(name: atlas.sheets[target].name, rect: rect)
        }
        let related =
          Direction.allCases.compactMap { atlas.grid.neighbor(of: index, $0) } + own.compactMap(\.target) + [index]
        return Neighborhoods.Page(
          record: record, hash: sheet.hash, sheetNames: Set(related.map { atlas.sheets[$0].name }))
      }
    }
  }

  private static func remove(_ page: Int, from database: Database) throws {
    try database.run("DELETE FROM pages WHERE id = ?", .int(page))
    for table in ["numbers", "streets"] { try database.run("DELETE FROM \(table) WHERE page = ?", .int(page)) }
  }

  private static func insertNumbers(
    _ survey: PageSurvey, _ verdicts: [StreetAssigner.Verdict], page: Int, into database: Database
  ) throws {
    let readsRanges = survey.readsRanges
    for (number, verdict) in zip(survey.numbers, verdicts) {
      var record = NumberRecord()
      (record.text, record.rect) = (number.label.text, number.label.rect)
      record.candidates = verdict.streets.prefix(5).map {
        NumberRecord.Candidate(street: $0.name.key, cost: $0.cost.rounded(places: 2))
      }
      record.street = verdict.isSure ? verdict.streets.first?.name.text : nil
      func insert(_ key: String) throws {
        try database.run("INSERT INTO numbers VALUES (?, ?, ?)", .text(key), .int(page), .record(record))
      }
      try insert(number.number.key)
      guard readsRanges, let range = number.number.range else { continue }
      record.isWithinRange = true
      for inner in stride(from: range.lowerBound, through: range.upperBound, by: 2) { try insert(String(inner)) }
    }
  }

  private static func insertStreets(
    _ survey: PageSurvey, _ roads: [Road], _ verdicts: [StreetAssigner.Verdict], facts: PageFacts, page: Int,
    into database: Database
  ) throws {
    let labels = Dictionary(grouping: survey.streets, by: \.name.key)
    let lines = Dictionary(grouping: roads.filter { $0.name != nil && $0.doubt < 1 }) { $0.name?.key ?? "" }
    let houses = Dictionary(grouping: zip(survey.numbers, verdicts).filter(\.1.isSure)) { $0.1.streets[0].name.key }
    let names =
      survey.streets.map(\.name) + roads.compactMap(\.name) + verdicts.filter(\.isSure).map { $0.streets[0].name }
    for name in names.distinct(by: \.key) {
      var record = StreetRecord()
      let own = houses[name.key] ?? []
      record.lines = (lines[name.key] ?? []).map(\.points)
      record.numbers = own.map(\.0.label.text).distinct.naturallySorted
      record.isLabeled = labels[name.key] != nil
      let samples = record.lines.flatMap { line in
        zip(line, line.dropFirst()).map { facts.frame.center.nearest(onSegmentFrom: $0, to: $1) }
      }
      let spot = samples.filter(facts.shows).least { -facts.frame.depth(of: $0) }.map {
        Rect(around: $0, width: 12, height: 12)
      }
      guard
        let rect = labels[name.key]?.least(by: { -facts.frame.depth(of: $0.label.rect.center) })?.label.rect ?? spot
          ?? own.first?.0.label.rect
      else { continue }
      record.rect = rect
      try database.run(
        "INSERT INTO streets VALUES (?, ?, ?, ?)", .text(name.core), .int(page), .record(name), .record(record))
    }
  }
}
