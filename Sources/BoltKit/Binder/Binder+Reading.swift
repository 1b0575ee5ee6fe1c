import BoltCore
import BoltIndex
import BoltModel
import BoltSystem

/// A sheet whose labels are not all in the index.
package struct UnreadSheet: Sendable, Packable {
  package var name = "", reason = ""
  /// Whole and georeferenced, so that address points can stand in for its labels.
  var takesPoints = false

  package init() {}

  package init?(_ sheet: Sheet) {
    name = sheet.name
    let pages = sheet.facts.pages
    if let cause = sheet.facts.unreadable?.cause ?? pages.flatMap(\.damage).first
      ?? (sheet.facts.isBlank ? "it is blank" : nil)
    {
      reason = cause
      return
    }
    guard let page = pages.first(where: { !$0.lettering.isSearchable }) else { return nil }
    reason =
      page.lettering == .undecodable
      ? "its fonts do not say which letters they draw" : "its labels are \(page.lettering.rawValue), not text"
    takesPoints = pages.allSatisfy { $0.lettering.isSearchable || $0.georeference != nil }
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &reason, &takesPoints) }
}

extension Binder {
  /// The binder as a whole. Reads the PDFs that have not been read before.
  package func atlas() throws -> Atlas {
    if let loadedAtlas { return loadedAtlas }
    let sheets = try read(listing.sheets)
    try withCache { try $0.forgetAll(except: Set(sheets.map(\.hash))) }
    let beside = isLoneFile ? filesBeside(sheets[0]) : []
    let atlas = Atlas(
      sheets: sheets, otherFiles: listing.otherFiles + beside, settings: settings.grid, isLoneFile: isLoneFile)
    loadedAtlas = atlas
    return atlas
  }

  /// These sheets with their facts, without reading any other.
  package func read(_ files: [Listing.File]) throws -> [Sheet] {
    let hashes = try hashes(of: files)
    let wanted = zip(files, hashes).compactMap { file, hash in
      (try? hash.get()).map { (hash: $0, source: source(file), size: file.status?.size ?? 0) }
    }
    let facts = try facts(of: wanted)
    return zip(files, hashes).map { file, hash in
      var sheet = Sheet(name: file.name, file: file.path)
      switch hash {
      case .success(let hash): (sheet.hash, sheet.facts) = (hash, facts[hash] ?? SheetFacts())
      case .failure(let trouble): sheet.facts = SheetFacts(unreadable: trouble)
      }
      return sheet
    }
  }

  package func content(of sheet: Sheet, page: Int) throws -> PageContent {
    try withCache { cache in
      // The index may have been rebuilt, or pruned by another process, since the sheet was read.
      if !sheet.hash.isEmpty, try cache.facts(of: sheet.hash) == nil {
        _ = try read(listing.sheets.filter { $0.path == sheet.file })
      }
      return try cache.content(of: sheet.hash, page: page) ?? PageContent()
    }
  }

  /// Facts by hash, from the cache or else from workers.
  func facts(of files: [(hash: String, source: SourceFile, size: Int)]) throws -> [String: SheetFacts] {
    try withCache { cache in
      var known: [String: SheetFacts] = [:]
      func stillUnknown() throws -> [(hash: String, source: SourceFile, size: Int)] {
        try cache.database.transaction(writing: false) {
          for file in files where known[file.hash] == nil { known[file.hash] = try cache.facts(of: file.hash) }
        }
        return files.filter { known[$0.hash] == nil }.distinct(by: \.hash)
      }
      guard try !stillUnknown().isEmpty else { return known }
      try cache.exclusively {
        known.merge(try parse(stillUnknown().sorted { $0.size > $1.size }, into: cache)) { _, new in new }
      }
      return known
    }
  }

  /// First pages first, which tell how many more there are. Each page has its own deadline.
  private func parse(_ files: [(hash: String, source: SourceFile, size: Int)], into cache: Cache) throws -> [String:
    SheetFacts]
  {
    var facts = files.map { _ in SheetFacts() }
    var waiting = files.map { _ in 1 }
    var isKeepable = files.map { _ in true }
    var round = files.indices.map { (file: $0, page: 1) }
    var done = 0
    var total = files.count
    while !round.isEmpty {
      let current = round
      round = []
      try workers.run(current.map { ReadJob(file: files[$0.file].source, page: $0.page) }) { index, result in
        let (file, page) = current[index]
        try cache.database.transaction {
          switch result {
          case .success(let reply) where reply.pageCount > settings.limits.sheets:
            facts[file].unreadable = Trouble(
              "it has \(reply.pageCount) pages, past the limit of \(settings.limits.sheets)", Limits.remedy("sheets"))
            isKeepable[file] = false
          case .success(let reply):
            if page == 1 {
              facts[file].pages = Array(repeating: reply.facts, count: reply.pageCount)
              round += (1..<reply.pageCount).map { (file, $0 + 1) }
              waiting[file] = reply.pageCount
              total += reply.pageCount - 1
            }
            facts[file].pages[page - 1] = reply.facts
            try cache.store(packedContent: reply.content, of: files[file].hash, page: page)
          case .failure(let trouble):
            if trouble.isPassing { isKeepable[file] = false }
            guard page > 1 else {
              facts[file].unreadable = trouble
              break
            }
            var lost = PageFacts()
            (lost.bounds, lost.frame, lost.damage) = (
              facts[file].pages[0].bounds, facts[file].pages[0].bounds, [trouble.cause]
            )
            facts[file].pages[page - 1] = lost
          }
          waiting[file] -= 1
          done += 1
          if waiting[file] == 0, isKeepable[file] { try cache.store(facts[file], of: files[file].hash) }
        }
        onProgress(Progress("Reading", done: done, total: total))
      }
    }
    return Dictionary(uniqueKeysWithValues: zip(files.map(\.hash), facts))
  }

  /// The files that a lone PDF's links open. They are looked for, never read.
  private func filesBeside(_ sheet: Sheet) -> [String] {
    sheet.facts.pages.flatMap(\.links).flatMap { link -> [String] in
      guard let written = link.written,
        case .inside(let paths) = LinkPath(written, isURI: link.action == .uri, folder: "")
      else { return [] }
      return paths.filter { FileStatus(root / $0)?.isFile == true }
    }
  }

  /// Brings the index up to date, and returns the sheets that it does not wholly cover. While no file has changed
  /// this costs one look at the folder; `thoroughly` also tries again the sheets that a limit or a crash stopped.
  @discardableResult package func updateIndex(thoroughly: Bool = false) throws -> [UnreadSheet] {
    if let unreadSheets, !thoroughly { return unreadSheets }
    let state = "\(listing.stamp) \(settings.grid.summary) \(settings.limits.packed.hex)"
    let hasSettled = listing.hasSettled
    let unread = try withCache { cache -> [UnreadSheet] in
      if !thoroughly, try cache.note("indexed") == state, let unread: [UnreadSheet] = try cache.note("unread") {
        return unread
      }
      let atlas = try atlas()
      let unread = atlas.sheets.indices.filter { $0 != atlas.overview }.compactMap { UnreadSheet(atlas.sheets[$0]) }
      return try cache.database.transaction {
        // A later listing stands, since a server may be answering from it. One from the future is a wrong clock.
        if let listed: Int = try cache.note("listed"), listed > listing.time, listed <= Clock.nanoseconds,
          try cache.note("indexed") != state, let unread: [UnreadSheet] = try cache.note("unread")
        {
          return unread
        }
        try IndexBuilder.update(cache, to: atlas) {
          onProgress(Progress("Matching numbers to streets", done: $0 + 1, total: $1))
        }
        try cache.setNote("unread", unread)
        try cache.setNote("indexed", hasSettled ? state : "")
        try cache.setNote("listed", listing.time)
        return unread
      }
    }
    unreadSheets = unread
    return unread
  }
}

extension GridSettings {
  fileprivate var summary: String {
    JSON([
      "": [overview, separator, skipped], "1": lettersAreColumns, "2": padding,
      "3": doubleLetters.flatMap(Scheme.DoubleLetters.allCases.firstIndex),
    ]).text
  }
}
