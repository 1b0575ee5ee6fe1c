import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltStore
import BoltSystem

/// Sheets bound into one PDF, with links between them as links between its pages.
package struct Book {
  package private(set) var pageCount = 0
  /// Sheets that cannot be read.
  package let leftOut: [BoltError]
  private let series: MapSeries
  /// In reading order.
  private let bound: [Int]
  /// The page of the book on which each sheet starts.
  private var starts: [Int: Int] = [:]

  /// With `only` it holds just those sheets. `subject` names the binder in an error.
  package init(_ series: MapSeries, only: [String]? = nil, subject: String) throws {
    self.series = series
    let wanted = series.readingOrder.filter { index in
      let sheet = series.sheets[index]
      guard let only else { return sheet.originalOfConflict == nil }
      return only.contains(sheet.name)
    }
    bound = wanted.filter { series.sheets[$0].info.isWhole }
    leftOut = wanted.map { series.sheets[$0] }.compactMap { sheet in
      sheet.info.fault.map { BoltError(sheet.file, "left out, because \($0)", "Export it again.") }
    }
    guard !bound.isEmpty else { throw leftOut.first ?? BoltError(subject, "there is no sheet to bind") }
    for sheet in bound {
      starts[sheet] = pageCount + 1
      pageCount += series.sheets[sheet].info.pages.count
    }
  }

  /// The `index` is bound after the sheets.
  package mutating func write(
    to file: PendingFile, from folder: BinderFolder, workers: Workers, index: () throws -> StreetIndexJob?
  ) throws {
    // The usual deadline is for one sheet, so each page adds a second.
    var patient = workers
    patient.limits.workerSeconds += pageCount
    pageCount = try Scratch.withFolder { scratch in
      try patient.result(of: job(writing: file, from: folder, index: index(), scratch: scratch), subject: file.path)
    }
  }

  private func job(writing file: PendingFile, from folder: BinderFolder, index: StreetIndexJob?, scratch: String)
    -> AssembleJob
  {
    var job = AssembleJob(bookmarks: sheetBookmarks, title: folder.title, output: file.temporary)
    let links = Dictionary(grouping: series.links, by: \.sheet)
    for sheet in bound { add(sheet, links: links[sheet] ?? [], from: folder, to: &job) }
    job.index = index
    job.index?.output = scratch / "index.pdf"
    job.identity = bound.map { series.sheets[$0].hash }.joined()
    job.sheetStarts = bound.map { Bookmark(series.sheets[$0].name, page: starts[$0, default: 1]) }
    return job
  }

  private var sheetBookmarks: [Bookmark] {
    let headings: KeyValuePairs<SheetKind, String> = [
      .overview: "Overview", .cell: "Cells", .plate: "Plates", .document: "Documents",
    ]
    return headings.compactMap { kind, heading in
      let sheets = bound.filter { series.kind(of: $0) == kind }
      let members = sheets.map { Bookmark(series.sheets[$0].name, page: starts[$0, default: 1]) }
      guard let first = members.first else { return nil }
      return Bookmark(heading, page: first.page, children: kind == .overview ? [] : members)
    }
  }

  private func add(_ sheet: Int, links: [ResolvedLink], from folder: BinderFolder, to job: inout AssembleJob) {
    // Of links to files none is kept: a book travels alone.
    let replaced = links.filter { $0.outcome != .elsewhere || [.launch, .gotor].contains($0.link.action) }
    let pages = Array(1...series.sheets[sheet].info.pages.count)
    let disarmed = pages.map { page in replaced.filter { $0.page == page }.map(\.link.annotation) }
    job.parts.append(.init(file: SourceFile(folder.path(of: series.sheets[sheet])), pages: pages, disarmed: disarmed))
    job.links += replaced.compactMap(linkWithinBook).distinct { [$0.page, $0.annotation] }
  }

  private func linkWithinBook(_ link: ResolvedLink) -> LinkEdit? {
    guard !link.link.isHidden, link.outcome != .missingPage, let rect = link.link.rect else { return nil }
    guard let ownStart = starts[link.sheet], let targetStart = link.meant.flatMap({ starts[$0] }) else { return nil }
    return LinkEdit(
      page: ownStart + link.page - 1, annotation: link.link.annotation, rect: rect, action: .goto,
      targetPage: targetStart + (link.link.targetPage ?? 1) - 1)
  }
}
