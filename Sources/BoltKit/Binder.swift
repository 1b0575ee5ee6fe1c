import BoltBase
import BoltGraphics
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltSearch
import BoltStore
import BoltSync
import BoltSystem
import BoltTables

public typealias BoltError = BoltBase.BoltError
public typealias Certainty = BoltPlaces.Certainty
public typealias Finding = BoltLayout.Finding
public typealias Hit = BoltPlaces.Hit
public typealias LonLat = BoltBase.LonLat
public typealias Rect = BoltBase.Rect
public typealias RenderedPage = BoltStore.RenderedPage
public typealias SearchResult = BoltSearch.SearchResult
public typealias Severity = BoltLayout.Severity

/// A map book: a folder of PDFs, or one PDF.
///
/// It lists the files as they were when it was made; make another to be sure of later changes. The index is shared, so
/// a search may already see them. Use it from one thread at a time.
public final class Binder {
  package struct Options: Sendable {
    package var cacheFolder = Environment.cacheFolder
    package var workerCount = Environment.cores
    /// They take the place of the ones that bolt.ini names.
    package var centerlines: CenterlineFile?

    package init() {}
  }

  let options: Options
  // The parts that do the work. None of them knows of the binder.
  package let survey: Survey
  package let index: SearchIndex
  package var folder: BinderFolder { survey.folder }
  package var settings: Settings { folder.settings }
  package var marks: MarkReader { MarkReader(MarkLog(survey), index: index, settings: settings) }
  package var recorder: MarkRecorder { MarkRecorder(marks, survey: survey) }
  package var renders: Renders { Renders(survey) }
  package var cropper: Cropper { Cropper(folder, workers: survey.workers) }

  /// `cacheFolder` is where the index is kept: by default `$BOLT_CACHE`, or else the user's cache folder.
  public convenience init(path: String, cacheFolder: String? = nil) throws {
    var options = Options()
    if let cacheFolder { options.cacheFolder = cacheFolder }
    try self.init(path: path, options: options)
  }

  package init(
    path: String, options: Options, settings: BinderFolder.SettingsSource = .own, reporter: Reporter = Reporter()
  ) throws {
    self.options = options
    survey = Survey(
      try Installer(root: path).whileSettled { try BinderFolder(path: path, settings: settings) },
      cacheRoot: options.cacheFolder,
      workers: Workers(count: options.workerCount), reporter: reporter)
    index = SearchIndex(survey, centerlines: options.centerlines)
  }

  /// The sheets' names, in natural order.
  public var sheetNames: [String] { folder.listing.sheets.map(\.name) }

  /// Everything that is wrong with the binder, as bolt.ini grades it. A sound binder has only `info` findings.
  public func validate() throws -> [Finding] { try validation().findings }

  /// Draws each page that has no current PNG in `folder`, which is the binder's Renders by default.
  /// A sheet that fails is reported in the result and stops no other.
  public func render(to folder: String? = nil, dpi: Double? = nil, sheets: [String] = [], force: Bool = false) throws
    -> [RenderedPage]
  {
    guard (1...10_000).contains(dpi ?? 1) else { throw BoltError("dpi", "it must be from 1 to 10000") }
    var options = RenderOptions(folder: folder, sheets: sheets)
    options.style = dpi.map { RenderStyle(dpi: $0) }
    options.force = force
    return try renders.render(options)
  }

  /// Finds an address, a block, a street, a crossing, a landmark, a mark or coordinates, also within a dispatch message.
  /// `addresses` is a file of address points, in place of the one that bolt.ini names.
  public func search(
    _ query: String, sheet: String? = nil, prefix: Bool = false, limit: Int = 50, addresses: String? = nil
  ) throws -> SearchResult {
    let options = SearchOptions(sheet: sheet, isPrefix: prefix, limit: max(0, limit))
    return try finder(options, addresses: addresses.map { AddressFile(path: $0) })(query)
  }
}
