import BoltBase
import BoltGraphics
import BoltJobs
import BoltSystem

/// One pass over sheets in one style: finds the PNGs that are current, and draws the rest.
struct RenderRun {
  /// What is known of one sheet so far.
  private struct Entry {
    let file: Listing.File
    let hash: String
    var pageCount: Int?
    var pages: [Int: RenderedPage] = [:]
  }

  private struct Work {
    let entry: Int
    var job: DrawJob
  }

  private let renders: Renders
  private let folder: String
  private let style: RenderStyle
  private let options: RenderOptions
  private var entries: [Entry] = []
  private var queue: [Work] = []
  private var proofs: PictureProofs
  /// By path, each as it was when its worker had written it.
  private var drawn: [String: FileStatus] = [:]
  /// Pages so large that all workers share each.
  private var sharedPages: [(work: Work, plan: DrawJob.Reply)] = []

  private var workers: Workers { renders.loader.workers }
  private var reporter: Reporter { renders.loader.reporter }

  /// Enough for 48 × 36 inches at 200 dpi.
  private static let mostBandsForOneWorker = 5
  /// For showing progress: what any page costs, as bytes of PDF.
  private static let weightOfEmptyPage = 100_000

  init(_ renders: Renders, folder: String, style: RenderStyle, options: RenderOptions) throws {
    proofs = try PictureProofs(in: folder, cache: renders.loader.cache, trustsEarlier: !options.verifies)
    self.renders = renders
    self.folder = folder
    self.style = style
    self.options = options
  }

  mutating func run(_ files: [Listing.File]) throws -> [RenderedPage] {
    let hashes = try renders.loader.hashes(of: files)
    entries = zip(files, hashes).map { file, hash in Entry(file: file, hash: (try? hash.get()) ?? "") }
    // The largest first, so that no worker is left alone with one at the end.
    for entry in files.indices.sorted(by: { files[$0].size > files[$1].size }) {
      if case .failure(let trouble) = hashes[entry] {
        record(.failed, page: 1, of: entry, trouble)
      } else if let count = plan(page: 1, of: entry) {
        planLaterPages(of: entry, count: count)
      }
    }
    // One clear error, if the folder cannot be written, rather than one for each page.
    if !queue.isEmpty { try Scratch.withFolder(in: folder) { _ in } }
    while !queue.isEmpty { try drawQueue() }
    drawSharedPages()
    for (path, status) in drawn { proofs.noteDrawn(path, as: status) }
    try proofs.save()
    return entries.flatMap { $0.pages.sorted { $0.key < $1.key }.map(\.value) }
  }

  // MARK: Planning

  /// Queues a page unless its PNG is current, in which case that tells how many pages the sheet has.
  @discardableResult private mutating func plan(page: Int, of entry: Int) -> Int? {
    let file = entries[entry].file
    let hash = entries[entry].hash
    let output = folder / file.picture(ofPage: page)
    let key = options.force ? nil : proofs.key(ofWhole: file.picture(ofPage: page)).flatMap(RenderKey.init)
    if let key, key.isCurrent(sourceHash: hash, style: style, page: page) {
      record(.cached, page: page, of: entry)
      return key.pageCount
    }
    if FileStatus(output)?.isFile == true, !renders.mayReplace(output, in: folder) {
      let refusal = BoltError.notBolts(output)
      record(.failed, page: page, of: entry, FileError("\(output) is in the way: \(refusal.cause)", refusal.remedy))
      return nil
    }
    // Partial files that a kill left in a subfolder are swept by nobody else.
    if file.path.has("/") { Scratch.sweep(output.folder) }
    let job = DrawJob(
      file: renders.binder.source(file), hash: hash, page: page, style: style, output: output,
      keepsDamaged: options.keepsDamaged, mostMegapixels: workers.limits.renderMegapixels)
    queue.append(Work(entry: entry, job: job))
    return nil
  }

  private mutating func planLaterPages(of entry: Int, count: Int) {
    guard entries[entry].pageCount == nil else { return }
    entries[entry].pageCount = count
    guard count <= workers.limits.sheets else {
      return record(
        .failed, page: 2, of: entry, FileError("it has \(count) pages, past the limit", Limits.remedy("sheets")))
    }
    for page in (1...count).dropFirst() { plan(page: page, of: entry) }
  }

  // MARK: Drawing

  private mutating func drawQueue() throws {
    var round = queue
    queue = []
    // Sharing a page costs a copy of its rows, and pays only where a worker would otherwise be idle for long.
    if round.count >= workers.count {
      for index in round.indices { round[index].job.mostBands = Self.mostBandsForOneWorker }
    }
    let weights = round.map(weight)
    let totalWeight = weights.reduce(0, +)
    var doneCount = 0
    var doneWeight = 0
    try workers.run(round.map(\.job)) { index, result in
      take(result, of: round[index])
      doneCount += 1
      doneWeight += weights[index]
      reporter.onProgress(
        Progress("Drawing", done: doneWeight, total: totalWeight, count: "\(doneCount)/\(round.count)"))
    }
  }

  /// A file's size counts once, with its first page.
  private func weight(of work: Work) -> Int {
    Self.weightOfEmptyPage + (work.job.page == 1 ? entries[work.entry].file.size : 0)
  }

  private mutating func take(_ result: Result<DrawJob.Reply, FileError>, of work: Work) {
    switch result {
    case .failure(let trouble): record(.failed, page: work.job.page, of: work.entry, trouble)
    case .success(let reply):
      planLaterPages(of: work.entry, count: reply.pageCount)
      let trouble = Self.trouble(reply.damage)
      if reply.isWritten {
        record(.rendered, page: work.job.page, of: work.entry, trouble)
      } else if trouble != nil, !options.keepsDamaged {
        record(.failed, page: work.job.page, of: work.entry, trouble)
      } else {
        sharedPages.append((work, reply))
      }
    }
  }

  private mutating func drawSharedPages() {
    let count = sharedPages.count
    for (done, (work, plan)) in sharedPages.enumerated() {
      do {
        try drawBands(of: work.job, plan: plan) { percent in
          reporter.onProgress(
            Progress(
              "Drawing large pages", done: 100 * done + percent, total: 100 * count, count: "\(done + 1)/\(count)"))
        }
        record(.rendered, page: work.job.page, of: work.entry, Self.trouble(plan.damage))
      } catch {
        record(.failed, page: work.job.page, of: work.entry, FileError(wrapping: error))
      }
    }
  }

  /// All workers draw bands of the one page, and the bands are joined in order as they come.
  private func drawBands(of whole: DrawJob, plan: DrawJob.Reply, onPercent: (Int) -> Void) throws {
    let jobs = plan.size.bands().map { band in
      var job = whole
      job.band = band
      job.palette = plan.palette
      return job
    }
    let isPartial = options.keepsDamaged && !plan.damage.isEmpty
    let file = try PendingFile(whole.output)
    var png = try whole.startPNG(in: file, as: plan, isPartial: isPartial)
    var outOfTurn: [Int: DeflatedRows] = [:]
    var next = 0
    try workers.run(jobs) { index, result in
      let reply = try result.get()
      if !isPartial, let trouble = Self.trouble(reply.damage) { throw trouble }
      outOfTurn[index] = reply.rows
      while let rows = outOfTurn.removeValue(forKey: next) {
        try png.append(rows)
        next += 1
      }
      onPercent(100 * next / jobs.count)
    }
    try png.finish()
    try file.commit(durably: false)
  }

  private static func trouble(_ damage: [String]) -> FileError? {
    guard !damage.isEmpty else { return nil }
    return FileError(
      damage.joined(separator: "; "), "Export the sheet again, or keep what can be drawn with --keep-damaged.")
  }

  private mutating func record(_ status: RenderedPage.Status, page: Int, of entry: Int, _ trouble: FileError? = nil) {
    let file = entries[entry].file
    let png = status == .failed ? nil : folder / file.picture(ofPage: page)
    if status == .rendered { drawn[file.picture(ofPage: page)] = png.flatMap { FileStatus($0) } }
    let problem = trouble?.about(file.path + (page > 1 ? " page \(page)" : ""))
    entries[entry].pages[page] = RenderedPage(name: file.name, page: page, png: png, status: status, problem: problem)
  }
}

extension Renders {
  /// Draws each page that has no current PNG. A sheet that fails is reported in the result and stops no other.
  package func render(_ options: RenderOptions) throws -> [RenderedPage] {
    let folder = options.folder ?? binder.rendersFolder
    let style = options.style ?? usualStyle
    let files = try binder.listing.sheets(named: options.sheets).filter { options.takes($0.path) }
    var main = try RenderRun(self, folder: folder, style: style, options: options)
    var pages = try main.run(files)
    let drawn = Set(pages.filter { $0.status != .failed }.map(\.name))
    let sound = files.filter { drawn.contains($0.name) }
    if options.makesThumbnails {
      var small = try RenderRun(
        self, folder: folder / Self.thumbnailFolder, style: Self.thumbnailStyle, options: options)
      pages += try small.run(sound).filter { $0.status == .failed && $0.page == 1 }
    }
    if options.makesTiles { pages += try drawTiles(of: sound, in: folder, style: style, force: options.force) }
    return pages
  }
}

extension Renders {
  /// The file of one picture or tile, at `path` within a folder of renders, drawn now if need be.
  ///
  /// It is drawn into Renders, so that a sync shares it; but not over one that someone drew at another size, nor
  /// where the binder is read-only, nor if it is to be compact.
  package func file(at path: String, ofSheet name: String, page: Int, isTile: Bool, isCompact: Bool = false) throws
    -> String
  {
    let style = isCompact ? compactStyle : usualStyle
    let sheet = try binder.listing.sheet(name)
    let hash = try loader.hashes(of: [sheet])[0].get()
    func wholePicture(in folder: String) -> RenderKey? {
      guard let key = PNG.key(ofWhole: folder / path).flatMap(RenderKey.init) else { return nil }
      return key.sourceHash == hash && key.page == page && !key.isPartial ? key : nil
    }
    let own = binder.rendersFolder
    let existing = wholePicture(in: own)
    // One with a palette will do.
    if existing?.style.hasPrefix(style.name) == true { return own / path }
    let canShare = existing == nil && canWriteOwnFolder && !isCompact
    var options = RenderOptions(sheets: [name])
    let folder = canShare ? own : loader.spareFolder / (isCompact ? "Compact" : Listing.rendersFolder)
    (options.folder, options.style) = (folder, style)
    if isTile, wholePicture(in: folder)?.style == style.name { return folder / path }
    let results = try isTile ? drawTiles(of: [sheet], in: folder, style: style) : render(options)
    if let problem = results.first(where: { $0.page == page })?.problem { throw problem }
    return folder / path
  }
}
