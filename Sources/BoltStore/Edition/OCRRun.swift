import BoltJobs
import BoltLayout
import BoltSystem

/// Has workers read the pages whose maps are pictures. That is slow, so each is stored as soon as it is read, and no
/// lock is held that another command would wait for.
struct OCRRun {
  private struct Page {
    let sheet: Sheet
    let number: Int

    var info: PageInfo { sheet.info.pages[number - 1] }
  }

  private let folder: BinderFolder
  private let workers: Workers
  private let reporter: Reporter
  private let store: SheetStore
  private let waiting: [Page]
  private var settings: Settings { folder.settings }

  /// A picture may take this many times as long as any other job.
  private static let patience = 5
  private static let putOff = FileError("that takes too long for one lookup", "Run `bolt index`.")

  init(_ sheets: [Sheet], in folder: BinderFolder, database: Database, workers: Workers, reporter: Reporter) throws {
    self.folder = folder
    self.workers = workers
    self.reporter = reporter
    store = SheetStore(database)
    let read = try store.picturesRead(in: folder.settings.language)
    waiting = sheets.distinct(by: \.hash).flatMap { sheet in
      sheet.info.pages.indices.map { Page(sheet: sheet, number: $0 + 1) }.filter {
        $0.info.hasPictureToRead && read[sheet.hash]?.contains($0.number) != true
      }
    }
  }

  /// By hash, why a sheet's picture is not read. If they have more than `mostMegapixels` in all, none is begun.
  func run(mostMegapixels: Double) throws -> [String: FileError] {
    let limit = settings.limits.pictureMegapixels
    var troubles: [String: FileError] = [:]
    var pages: [Page] = []
    for page in waiting {
      if page.info.megapixels <= Double(limit) {
        pages.append(page)
      } else {
        let cause = "it has \(page.info.megapixels.rounded(.up).whole) megapixels, past the limit of \(limit)"
        troubles[page.sheet.hash] = FileError(cause, Limits.remedy("picture_megapixels"))
      }
    }
    guard pages.map(\.info.megapixels).reduce(0, +) <= mostMegapixels else {
      return troubles.merging(pages.map { ($0.sheet.hash, Self.putOff) }) { first, _ in first }
    }
    return troubles.merging(try read(pages)) { first, _ in first }
  }

  private func read(_ pages: [Page]) throws -> [(String, FileError)] {
    guard !pages.isEmpty else { return [] }
    let jobs = try pages.map {
      OCRJob(
        file: folder.source(try folder.listing.sheet($0.sheet.name)), page: $0.number,
        info: $0.info,
        language: settings.language)
    }
    var workers = workers
    workers.limits.workerSeconds *= Self.patience
    var troubles: [(String, FileError)] = []
    var done = 0
    func report() {
      reporter.onProgress(Progress("Reading pictures", done: done, total: jobs.count, isSlow: true))
    }
    report()
    try workers.run(jobs) { index, result in
      let page = pages[index]
      switch result {
      case .success(let reply):
        try store.store(
          packedPicture: reply.all, of: page.sheet.hash, page: page.number, language: settings.language)
      case .failure(let trouble): troubles.append((page.sheet.hash, trouble))
      }
      done += 1
      report()
    }
    return troubles
  }
}
