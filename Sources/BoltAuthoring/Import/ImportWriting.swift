import BoltBase
import BoltJobs
import BoltLayout
import BoltSystem

extension ImportPlan {
  /// Links between pages, and to renamed files, become links to the new files.
  package mutating func write(to out: String) throws {
    try loader.folder.requireOutside(out)
    try Files.createFolder(out) { folder in
      try writePDFs(to: folder)
      let converted = Set(try convertScans(into: folder))
      try loader.folder.copy(loader.folder.filesBesideSheets().filter { !converted.contains($0) }, to: folder)
    }
  }

  /// Finds out how many pages the scans have, and whether they can be read.
  package mutating func tryScans() throws { _ = try convertScans(into: nil) }

  private func writePDFs(to folder: String) throws {
    let itemsBySheet = Dictionary(grouping: items, by: \.sheet)
    let linksBySheet = Dictionary(grouping: series.links, by: \.sheet)
    var relinks: [RelinkJob] = []
    var splits: [AssembleJob] = []
    for item in items {
      guard let sheet = item.sheet else { continue }
      let source = SourceFile(loader.folder.root / item.source)
      let output = folder / item.file
      let links = linksBySheet[sheet, default: []].filter { item.holds(page: $0.page) }
      let edits = links.compactMap { item.redirect($0, among: itemsBySheet) }.distinct { [$0.page, $0.annotation] }
      if let pages = item.pages {
        let disarmed = pages.map { page in
          links.filter { $0.page == page && $0.link.action == .goto }.map(\.link.annotation)
            + edits.filter { $0.page == item.number(of: page) }.compactMap(\.annotation)
        }
        let part = AssembleJob.Part(file: source, pages: pages, disarmed: disarmed)
        var split = AssembleJob(parts: [part], links: edits, output: output)
        split.identity = "\(series.sheets[sheet].hash) \(pages)"
        splits.append(split)
      } else if edits.isEmpty {
        try Files.copy(source.path, to: output)
      } else {
        relinks.append(RelinkJob(file: source, edits: edits, output: output))
      }
    }
    try loader.workers.runAll(relinks, task: "Linking", reporter: loader.reporter) { $0.file.path }
    try loader.workers.runAll(splits, task: "Splitting", reporter: loader.reporter) {
      "\($0.parts[0].file.path) page \($0.parts[0].pages[0])"
    }
  }

  /// Puts an item for each page in place of each scan's, and returns the scans that could be read.
  private mutating func convertScans(into folder: String?) throws -> [String] {
    let scans = items.filter(\.isScan)
    guard !scans.isEmpty else { return [] }
    items.removeAll(where: \.isScan)
    var assumed: [String] = []
    try Scratch.withFolder { scratch in
      let jobs = try scans.enumerated().map { try job(for: $1, in: scratch / String($0)) }
      for (index, result) in try loader.workers.results(of: jobs).enumerated() {
        switch result {
        case .failure(let trouble): problems.append("\(trouble.about(scans[index].source))")
        case .success(let statesResolution):
          if statesResolution.contains(false) { assumed.append(scans[index].source) }
          try keep(statesResolution.count, pagesOf: scans[index], from: jobs[index], in: folder)
        }
      }
    }
    if !assumed.isEmpty {
      notes.append("No resolution is stated by \(assumed.listed()), so \(ScanJob.assumedDPI) dpi is assumed.")
    }
    return items.filter(\.isScan).map(\.source)
  }

  private mutating func job(for scan: Item, in folder: String) throws -> ScanJob {
    let (path, most) = (loader.folder.root / scan.source, loader.workers.limits.renderMegapixels)
    var raster: GDALRaster?
    if GDALRaster.isNeeded(for: path), GDALRaster.isInstalled {
      raster = try GDALRaster(path: path)
    } else if GDALRaster.isNeeded(for: path) {
      notes.append("\(scan.source): tiles and georeferencing cannot be read without GDAL. Install Debian's gdal-bin.")
    }
    if raster?.isHalfPlaced == true {
      notes.append(
        "\(scan.source): its georeferencing lacks a coordinate system or is only control points, and is left out. "
          + "Export it again, rectified.")
    }
    return ScanJob(
      path: try raster?.plain(copyingTo: folder + ".tif", mostMegapixels: most) ?? path, original: path,
      mostMegapixels: most,
      folder: folder, corners: raster?.corners ?? [])
  }

  private mutating func keep(_ count: Int, pagesOf scan: Item, from job: ScanJob, in folder: String?) throws {
    for page in 1...count {
      let file = page == 1 ? scan.file : "\(scan.file.withoutExtension) page \(page).pdf"
      if page > 1, items.contains(where: { $0.file.caseless == file.caseless }) {
        throw BoltError(scan.source, "its page \(page) would replace \(file)", "Rename one of them.")
      }
      items.append(
        Item(source: scan.source, pages: count > 1 ? [page] : nil, file: file, namedBy: scan.namedBy, sheet: nil))
      items[items.count - 1].isPlacedScan = page == 1 && !job.corners.isEmpty
      if let folder { try Files.copy(job.output(ofPage: page), to: folder / file) }
    }
  }
}

extension ImportPlan.Item {
  private var isSplitOff: Bool { pages != nil }

  fileprivate func holds(page sourcePage: Int) -> Bool { pages?.contains(sourcePage) ?? true }

  /// Its own number for a page of the source.
  fileprivate func number(of sourcePage: Int) -> Int { pages?.firstIndex(of: sourcePage).map { $0 + 1 } ?? sourcePage }

  /// Nil for a link on this item that still leads where it did, or that led nowhere.
  fileprivate func redirect(_ link: ResolvedLink, among itemsBySheet: [Int?: [Self]]) -> LinkEdit? {
    let targetPage = link.link.targetPage ?? 1
    guard let rect = link.link.rect, let targetSheet = link.target else { return nil }
    guard let target = itemsBySheet[targetSheet]?.first(where: { $0.holds(page: targetPage) }) else { return nil }
    let path = target.file.relative(to: file.folder)
    let action: Link.Action
    if target.file == file {
      guard isSplitOff else { return nil }
      action = .goto
    } else {
      guard target.isSplitOff || path != link.link.written else { return nil }
      action = link.link.action == .gotor ? .gotor : .launch
    }
    return LinkEdit(
      page: number(of: link.page), annotation: link.link.annotation, rect: rect, action: action, target: path,
      targetPage: target.number(of: targetPage))
  }
}
