import BoltCore
import BoltModel
import BoltParser
import BoltSystem

extension Binder {
  /// Sheets bound into one PDF, with links between them as links between its pages. With `only` it holds just
  /// those; without, every sheet and the street index. Sheets that cannot be read are left out and named.
  package func book(only: [String]? = nil, addresses: AddressFile? = nil) throws -> (
    bytes: [UInt8], pages: Int, leftOut: [BoltError]
  ) {
    let atlas = try atlas()
    let wanted = atlas.readingOrder.filter {
      only?.contains(atlas.sheets[$0].name) ?? (atlas.sheets[$0].originalOfConflict == nil)
    }
    let bound = wanted.filter { atlas.sheets[$0].facts.isWhole }
    let links = Dictionary(grouping: atlas.links, by: \.sheet)
    let leftOut = wanted.map { atlas.sheets[$0] }.filter { !$0.facts.isWhole }.map {
      BoltError($0.file, "left out, because \(UnreadSheet($0)?.reason ?? "")", "Export it again.")
    }
    guard !bound.isEmpty else { throw leftOut.first ?? BoltError(root, "there is no sheet to bind") }
    var starts: [Int: Int] = [:]
    var count = 0
    var job = AssembleJob(title: title)
    for sheet in bound {
      starts[sheet] = count + 1
      count += atlas.sheets[sheet].facts.pages.count
    }
    for sheet in bound {
      // Of links to files none is kept: a book travels alone.
      let own = (links[sheet] ?? []).filter {
        $0.outcome != .elsewhere || $0.link.action == .launch || $0.link.action == .gotor
      }
      let pages = atlas.sheets[sheet].facts.pages.indices.map { $0 + 1 }
      job.parts.append(
        .init(
          file: SourceFile(path(of: atlas.sheets[sheet])), pages: pages,
          disarmed: pages.map { page in own.filter { $0.page == page }.map(\.link.annotation) }))
      job.links += own.compactMap { link in
        guard !link.link.isHidden, link.outcome != .missingPage, let rect = link.link.rect,
          let start = link.meant.flatMap({ starts[$0] })
        else { return nil }
        return LinkEdit(
          page: starts[sheet, default: 1] + link.page - 1, annotation: link.link.annotation, rect: rect, action: .goto,
          targetPage: start + (link.link.targetPage ?? 1) - 1)
      }.distinct { [$0.page, $0.annotation] }
    }
    for (kind, heading) in [(SheetKind.overview, "Overview"), (.cell, "Cells"), (.plate, "Plates")] {
      let members = bound.filter { atlas.kind(of: $0) == kind }.map {
        Bookmark(atlas.sheets[$0].name, page: starts[$0, default: 1])
      }
      if let first = members.first {
        job.bookmarks.append(Bookmark(heading, page: first.page, children: kind == .overview ? [] : members))
      }
    }
    return try Scratch.withFolder { folder in
      if only == nil, case let index = try streetIndex(addresses: addresses), !index.entries.isEmpty {
        let (bytes, entries) = try index.pdf(title: title, unread: updateIndex().map(\.name))
        let pages = entries.last?.page ?? 1
        try Files.write(bytes, to: folder / "index.pdf", durably: false)
        job.parts.append(.init(file: SourceFile(folder / "index.pdf"), pages: Array(1...pages)))
        job.links += entries.compactMap { entry in
          atlas.index(of: entry.sheet).flatMap { starts[$0] }.map {
            LinkEdit(page: count + entry.page, rect: entry.rect, action: .goto, targetPage: $0)
          }
        }
        job.bookmarks.append(Bookmark("Street index", page: count + 1))
        count += pages
      }
      job.output = folder / "book.pdf"
      // The deadline is for one sheet.
      var patient = workers
      patient.limits.workerSeconds += count
      _ = try patient.results(of: [job])[0].mapError { $0.about("the book") }.get()
      return (try Files.read(job.output), count, leftOut)
    }
  }
}
