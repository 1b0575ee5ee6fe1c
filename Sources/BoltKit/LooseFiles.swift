import BoltBase
import BoltGraphics
import BoltJobs
import BoltLayout
import BoltStore
import BoltSystem

/// PDFs and pictures that are no sheets, such as floor plans. Copies of them are read as a binder of their own.
package struct LooseFiles {
  private let paths: [String]
  private let binder: Binder
  private let sheets: [String: Sheet]
  private let troubles: [Int: BoltError]

  package static let mostPages = 30
  /// In pixels: a floor plan's lettering can be read, and a tablet can hold hundreds.
  package static let longestSide = 2200.0

  package static func reading<Result>(_ paths: [String], _ body: (LooseFiles) throws -> Result) throws -> Result {
    try Scratch.withFolder { try body(LooseFiles(paths, in: $0)) }
  }

  private init(_ paths: [String], in scratch: String) throws {
    var options = Binder.Options()
    options.cacheFolder = scratch / "cache"
    let workers = Workers(count: options.workerCount)
    var troubles: [Int: BoltError] = [:]
    try Files.makeFolder(scratch / "files")
    for (index, path) in paths.enumerated() {
      let scan = ScanJob(
        path: path, original: path, mostMegapixels: workers.limits.renderMegapixels, folder: scratch / "scan",
        corners: [])
      do {
        if path.fileExtension != "pdf" { _ = try workers.result(of: scan, subject: path) }
        try Files.copy(
          path.fileExtension == "pdf" ? path : scan.output(ofPage: 1),
          to: scratch / "files" / Self.name(index) + ".pdf", durably: false)
      } catch { troubles[index] = BoltError(wrapping: error) }
    }
    (self.paths, self.troubles) = (paths, troubles)
    binder = try Binder(path: scratch / "files", options: options)
    sheets = Dictionary(uniqueKeysWithValues: try binder.load(.sheets).series.sheets.map { ($0.name, $0) })
  }

  private static func name(_ index: Int) -> String { "file \(index)" }

  private func sheet(_ index: Int) throws -> Sheet {
    guard let sheet = sheets[Self.name(index)] else {
      throw troubles[index] ?? BoltError(paths[index], "it cannot be read")
    }
    if let fault = sheet.info.fault { throw BoltError(paths[index], fault, "Save it again.") }
    guard sheet.info.pages.count <= Self.mostPages else {
      throw BoltError(paths[index], "it has more than the limit of \(Self.mostPages) pages", "Split it.")
    }
    return sheet
  }

  package func pdf(_ index: Int) throws -> [UInt8] { try Files.read(binder.folder.path(of: sheet(index))) }

  /// Of each page.
  package func textLines(_ index: Int) throws -> [[Label]] {
    let sheet = try sheet(index)
    let jobs = sheet.info.pages.indices.map { TextJob(file: SourceFile(binder.folder.path(of: sheet)), page: $0 + 1) }
    return try binder.loader.workers.results(of: jobs).map { try $0.mapError { $0.about(paths[index]) }.get() }
  }

  package func pictures(_ index: Int, longestSide: Double = longestSide) throws -> [Bitmap] {
    let sheet = try sheet(index)
    let requests = sheet.info.pages.enumerated().map {
      Crop.Request(sheet: sheet.name, page: $0 + 1, rect: $1.bounds, pixels: longestSide)
    }
    return try binder.cropper.crops(requests).map { try $0.mapError { $0.about(paths[index]) }.get().bitmap }
  }

  /// Each page as a PNG.
  package func photos(_ index: Int) throws -> [[UInt8]] {
    try pictures(index).map { try PNG.encode($0, palette: Palette($0)) }
  }
}
