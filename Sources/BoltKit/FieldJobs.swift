import BoltBase
import BoltMarks
import BoltReports
import BoltStore
import BoltSystem
import BoltViewModel

/// Reports, and the records that come from files.
extension Binder {
  package func pdf(of report: Report) throws -> [UInt8] {
    let paths = report.pictures.map { folder.root / Photos.folder / $0.photo }
    let longestSide = paths.count > 2 ? LooseFiles.longestSide / 2 : LooseFiles.longestSide
    let pictures =
      try paths.isEmpty
      ? []
      : LooseFiles.reading(paths) { files in
        paths.indices.map { try? files.pictures($0, longestSide: longestSide).first }
      }
    return try PrintedReport.pdf(of: report, pictures: pictures, binderTitle: folder.title)
  }

  /// From a table, or for pre-plans also from a PDF or a folder of them.
  package func importRecords(from path: String, _ request: ImportRequest) throws -> ImportSummary {
    let (recorder, lookup) = (try recorder(), try lookup(addresses: nil))
    let areDocuments =
      request.kind.id == MarkKind.prePlan
      && (path.fileExtension == "pdf" || Files.isFolder(path) && path.fileExtension != "gdb")
    let (rows, troubles) =
      try areDocuments ? prePlans(in: path, isDryRun: request.isDryRun) : (recorder.rows(inTable: path, request), [])
    guard !rows.isEmpty || !troubles.isEmpty else {
      throw BoltError(path, areDocuments ? "it holds no PDF" : "it has no rows to import")
    }
    var account = try recorder.importRecords(
      rows, from: areDocuments ? "documents" : "table", request, search: lookup.searchMaps(all:))
    account.skipped += troubles.count
    account.warnings += troubles.map { "skipped: \($0)" }
    return account
  }

  private func prePlans(in path: String, isDryRun: Bool) throws -> ([RecordRow], [BoltError]) {
    let found =
      try Files.isFolder(path) ? Files.walk(path) { $0.fileName.hasPrefix(".") }.map { path / $0.path } : [path]
    let paths = found.filter { $0.fileExtension == "pdf" }.naturallySorted
    guard !paths.isEmpty else { return ([], []) }
    return try LooseFiles.reading(paths) { files in
      var (rows, troubles) = ([RecordRow](), [BoltError]())
      for (index, file) in paths.enumerated() {
        do {
          var row = RecordRow(file: file, pages: try files.textLines(index), legend: settings.legend)
          let photos = try isDryRun ? [] : files.photos(index)
          row.pictures = try photos.enumerated().compactMap { page, photo in
            try Photos.store(photo, in: folder.root).map { ($0, "Page \(page + 1) of \(photos.count)") }
          }
          rows.append(row)
        } catch { troubles.append(BoltError(wrapping: error)) }
      }
      return (rows, troubles)
    }
  }
}
