import BoltJobs
import BoltSystem

/// A PDF whose hash is known.
package struct HashedFile {
  package let hash: String
  let source: SourceFile
  let size: Int

  package init(hash: String, source: SourceFile, size: Int) {
    self.hash = hash
    self.source = source
    self.size = size
  }
}

/// Has workers read PDFs into the cache. First pages come first, since they tell how many more there are.
/// Each page has its own deadline.
struct ReadingRun {
  private struct Reading {
    let file: HashedFile
    var info = SheetInfo()
    var pagesLeft = 1
    /// False once the machine or a limit has stopped a page, since another try may then succeed.
    var isWorthKeeping = true
  }

  private let database: Database
  private let workers: Workers
  private let reporter: Reporter
  private var readings: [Reading]
  private var queue: [(file: Int, page: Int)]
  private var pagesDone = 0
  private var pagesKnown: Int

  init(_ files: [HashedFile], into database: Database, workers: Workers, reporter: Reporter) {
    self.database = database
    self.workers = workers
    self.reporter = reporter
    // The largest first, so that no worker is left alone with one at the end.
    readings = files.sorted { $0.size > $1.size }.map { Reading(file: $0) }
    queue = readings.indices.map { ($0, 1) }
    pagesKnown = files.count
  }

  /// Info by hash.
  mutating func run() throws -> [String: SheetInfo] {
    while !queue.isEmpty {
      let round = queue
      queue = []
      let jobs = round.map { ReadJob(file: readings[$0.file].file.source, page: $0.page) }
      try workers.run(jobs) { index, result in
        try database.transaction { try take(result, page: round[index].page, of: round[index].file) }
        pagesDone += 1
        reporter.onProgress(Progress("Reading", done: pagesDone, total: pagesKnown))
      }
    }
    return Dictionary(uniqueKeysWithValues: readings.map { ($0.file.hash, $0.info) })
  }

  private mutating func take(_ result: Result<ReadJob.Reply, FileError>, page: Int, of file: Int) throws {
    let store = SheetStore(database)
    let hash = readings[file].file.hash
    let mostPages = workers.limits.sheets
    switch result {
    case .success(let reply) where reply.pageCount > mostPages:
      readings[file].info = SheetInfo(pageCount: reply.pageCount, pastLimit: mostPages)
      readings[file].isWorthKeeping = false
    case .success(let reply):
      if page == 1 { expect(reply.pageCount, pagesOf: file) }
      readings[file].info.pages[page - 1] = reply.info
      try store.store(packedContent: reply.content.all, of: hash, page: page)
    case .failure(let trouble): lose(page, of: file, to: trouble)
    }
    readings[file].pagesLeft -= 1
    if readings[file].pagesLeft == 0, readings[file].isWorthKeeping { try store.store(readings[file].info, of: hash) }
  }

  private mutating func expect(_ count: Int, pagesOf file: Int) {
    readings[file].info.pages = Array(repeating: PageInfo(), count: count)
    readings[file].pagesLeft = count
    queue += (1...count).dropFirst().map { (file, $0) }
    pagesKnown += count - 1
  }

  private mutating func lose(_ page: Int, of file: Int, to trouble: FileError) {
    if trouble.isPassing { readings[file].isWorthKeeping = false }
    guard page > 1 else {
      readings[file].info.unreadable = trouble
      return
    }
    var lost = PageInfo()
    lost.bounds = readings[file].info.pages[0].bounds
    lost.frame = lost.bounds
    lost.damage = [trouble.cause]
    readings[file].info.pages[page - 1] = lost
  }
}

extension HashedFile {
  package init(_ path: String) throws {
    self.init(hash: try SHA256.hex(ofFile: path), source: SourceFile(path), size: FileStatus(path)?.size ?? 0)
  }
}
