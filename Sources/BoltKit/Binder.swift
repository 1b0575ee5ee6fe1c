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
    var cacheFolder = Environment.cacheFolder
    package var workerCount = Environment.cores
    /// They take the place of the ones that bolt.ini names.
    package var centerlines: CenterlineFile?

    package init() {}
  }

  let options: Options
  package let loader: EditionLoader
  package var folder: BinderFolder { loader.folder }
  package var settings: Settings { folder.settings }
  package var markLog: MarkLog { MarkLog(loader) }
  package var renders: Renders { Renders(loader) }
  package var cropper: Cropper { Cropper(folder, workers: loader.workers) }

  /// `cacheFolder` is where what was read of the binder is kept: by default `$BOLT_CACHE`, or else the user's cache folder.
  public convenience init(path: String, cacheFolder: String? = nil) throws {
    var options = Options()
    if let cacheFolder { options.cacheFolder = cacheFolder }
    try self.init(path: path, options: options)
  }

  package init(
    path: String, options: Options, settings: BinderFolder.SettingsSource = .own, reporter: Reporter = Reporter()
  ) throws {
    self.options = options
    loader = EditionLoader(
      try Installer(root: path).whileSettled { try BinderFolder(path: path, settings: settings) },
      cacheRoot: options.cacheFolder,
      workers: Workers(count: options.workerCount), reporter: reporter)
  }

  /// The sheets' names, in natural order.
  public var sheetNames: [String] { folder.listing.sheets.map(\.name) }

  /// `addresses` take the place of the ones that bolt.ini names.
  package func load(_ parts: Edition.Parts, addresses: AddressFile? = nil, retrying: Bool = false) throws -> Edition {
    try loader.load(parts, addresses: addresses, centerlines: options.centerlines, retrying: retrying)
  }

  package func marks(on parts: Edition.Parts = .index) throws -> MarkReader { MarkReader(markLog, on: try load(parts)) }

  package func recorder() throws -> MarkRecorder { MarkRecorder(try marks(), loader: loader) }
}
