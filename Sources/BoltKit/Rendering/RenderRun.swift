import BoltCore
import BoltModel
import BoltRenderer
import BoltSystem

/// One pass over sheets in one style: finds the PNGs that are current, and draws the rest.
struct RenderRun {
  private let binder: Binder, folder: String, style: RenderStyle, options: RenderOptions
  private var files: [Listing.File] = [], hashes: [String] = []
  private var results: [[Int: RenderedPage]] = []
  private var queue: [(sheet: Int, job: DrawJob)] = [], pageCounts: [Int: Int] = [:]
  private var bandedPages: [(sheet: Int, job: DrawJob, plan: DrawJob.Reply)] = []

  /// Enough for 48 × 36 inches at 200 dpi.
  private static let mostBandsForOneWorker = 5

  init(_ binder: Binder, folder: String, style: RenderStyle, options: RenderOptions) {
    (self.binder, self.folder, self.style, self.options) = (binder, folder, style, options)
  }

  mutating func run(_ files: [Listing.File]) throws -> [RenderedPage] {
    let outcomes = try binder.hashes(of: files)
    (self.files, hashes, results) = (files, outcomes.map { (try? $0.get()) ?? "" }, files.map { _ in [:] })
    // The largest first, so that no worker is left alone with one at the end.
    for sheet in files.indices.sorted(by: { files[$0].status?.size ?? 0 > files[$1].status?.size ?? 0 }) {
      if case .failure(let trouble) = outcomes[sheet] {
        record(sheet, 1, .failed, trouble)
      } else if let count = plan(sheet, page: 1) {
        planRest(of: sheet, count: count)
      }
    }
    if !queue.isEmpty { try Scratch.withFolder(in: folder) { _ in } }
    while !queue.isEmpty { try drawQueue() }
    let (onProgress, count) = (binder.onProgress, bandedPages.count)
    for (done, page) in bandedPages.enumerated() {
      try drawBands(page.sheet, page.job, plan: page.plan) { percent in
        onProgress(
          Progress("Drawing large pages", done: 100 * done + percent, total: 100 * count, count: "\(done + 1)/\(count)")
        )
      }
    }
    return results.flatMap { $0.sorted { $0.key < $1.key }.map(\.value) }
  }

  private func output(_ sheet: Int, _ page: Int) -> String { folder / files[sheet].picture(ofPage: page) }

  /// Queues a page unless its PNG is current, in which case that tells how many pages the sheet has.
  private mutating func plan(_ sheet: Int, page: Int) -> Int? {
    if !options.force, let key = PNG.key(ofWhole: output(sheet, page)).flatMap(RenderKey.init),
      key.isCurrent(sourceHash: hashes[sheet], style: style, page: page)
    {
      record(sheet, page, .cached, nil)
      return key.pageCount
    }
    if FileStatus(output(sheet, page))?.isFile == true, !binder.isBoltsPicture(output(sheet, page), in: folder) {
      let refusal = BoltError.notBolts(output(sheet, page))
      record(sheet, page, .failed, Trouble("\(refusal.subject) is in the way: \(refusal.cause)", refusal.remedy))
      return nil
    }
    if files[sheet].path.has("/") { Scratch.sweep(output(sheet, page).folder) }
    queue.append(
      (
        sheet,
        DrawJob(
          file: binder.source(files[sheet]), hash: hashes[sheet], page: page, style: style, output: output(sheet, page),
          keepsDamaged: options.keepsDamaged, megapixels: binder.settings.limits.renderMegapixels)
      ))
    return nil
  }

  private mutating func planRest(of sheet: Int, count: Int) {
    guard pageCounts.updateValue(count, forKey: sheet) == nil else { return }
    guard count <= binder.settings.limits.sheets else {
      return record(sheet, 2, .failed, Trouble("it has \(count) pages, past the limit", Limits.remedy("sheets")))
    }
    for page in 1..<count { _ = plan(sheet, page: page + 1) }
  }

  private mutating func drawQueue() throws {
    let current = queue
    let weights = current.map { ($0.job.page == 1 ? files[$0.sheet].status?.size ?? 0 : 0) + 100_000 }
    let total = weights.reduce(0, +)
    let binder = binder
    var done = 0
    var weighed = 0
    queue = []
    // Sharing a page costs a copy of its rows, and pays only where a worker would otherwise be idle for long.
    let jobs = current.map { entry in
      var job = entry.job
      if current.count >= binder.workers.count { job.mostBands = Self.mostBandsForOneWorker }
      return job
    }
    try binder.workers.run(jobs) { index, result in
      let (sheet, job) = current[index]
      switch result {
      case .failure(let trouble): record(sheet, job.page, .failed, trouble)
      case .success(let reply):
        planRest(of: sheet, count: reply.pageCount)
        if reply.isWritten || (!reply.damage.isEmpty && !options.keepsDamaged) {
          record(sheet, job.page, reply.isWritten ? .rendered : .failed, Self.trouble(reply.damage))
        } else {
          bandedPages.append((sheet, job, reply))
        }
      }
      done += 1
      weighed += weights[index]
      binder.onProgress(Progress("Drawing", done: weighed, total: total, count: "\(done)/\(current.count)"))
    }
  }

  /// All workers draw bands of the one page, and the bands are joined in order as they come.
  private mutating func drawBands(_ sheet: Int, _ whole: DrawJob, plan: DrawJob.Reply, onPercent: (Int) -> Void) throws
  {
    let jobs = plan.size.bands().map { band in
      var job = whole
      (job.band, job.palette) = (band, plan.palette)
      return job
    }
    do {
      let file = try PendingFile(whole.output)
      let key = RenderKey(
        sourceHash: whole.hash, style: style, page: whole.page, pageCount: plan.pageCount,
        isPartial: options.keepsDamaged && !plan.damage.isEmpty)
      var png = try PNG(size: plan.size, dpi: plan.dpi, palette: plan.palette, key: key.text, write: file.write)
      var early: [Int: DeflatedRows] = [:]
      var next = 0
      try binder.workers.run(jobs) { index, result in
        let reply = try result.get()
        if !key.isPartial, let trouble = Self.trouble(reply.damage) { throw trouble }
        early[index] = reply.rows
        while let rows = early.removeValue(forKey: next) {
          try png.append(rows)
          next += 1
        }
        onPercent(100 * next / jobs.count)
      }
      try png.finish()
      try file.commit(durably: false)
      record(sheet, whole.page, .rendered, Self.trouble(plan.damage))
    } catch { record(sheet, whole.page, .failed, Trouble(wrapping: error)) }
  }

  private static func trouble(_ damage: [String]) -> Trouble? {
    damage.isEmpty
      ? nil
      : Trouble(
        damage.joined(separator: "; "), "Export the sheet again, or keep what can be drawn with --keep-damaged.")
  }

  private mutating func record(_ sheet: Int, _ page: Int, _ status: RenderedPage.Status, _ trouble: Trouble?) {
    let subject = files[sheet].path + (page > 1 ? " page \(page)" : "")
    results[sheet][page] = RenderedPage(
      name: files[sheet].name, page: page, png: status == .failed ? nil : output(sheet, page), status: status,
      problem: trouble?.about(subject))
  }
}

extension Listing.File {
  /// Its PNG's path within a folder of renders.
  package func picture(ofPage page: Int) -> String {
    (name == path ? path : path.withoutExtension) + (page > 1 ? ".page\(page)" : "") + ".png"
  }
}
