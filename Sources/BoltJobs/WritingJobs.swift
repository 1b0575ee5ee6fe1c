import BoltBase

/// Writes a copy of a PDF with its links edited.
package struct RelinkJob: Job {
  package typealias Reply = Bool

  package var file = SourceFile()
  package var edits: [LinkEdit] = []
  package var output = ""

  package init() {}

  package init(file: SourceFile, edits: [LinkEdit], output: String) {
    self.file = file
    self.edits = edits
    self.output = output
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &edits, &output) }
}

/// Writes a new PDF from pages of others: one page of an atlas, or a whole book. The reply is its number of pages.
package struct AssembleJob: Job {
  package typealias Reply = Int

  /// Pages of one file.
  package struct Part: Packable {
    package var file = SourceFile()
    package var pages: [Int] = []
    /// For each page, the annotations whose actions would not hold in the new file.
    package var disarmed: [[Int]] = []

    package init() {}

    package init(file: SourceFile, pages: [Int], disarmed: [[Int]] = []) {
      self.file = file
      self.pages = pages
      self.disarmed = disarmed
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &pages, &disarmed) }
  }

  package var parts: [Part] = []
  package var links: [LinkEdit] = []
  package var bookmarks: [Bookmark] = []
  package var title = ""
  /// It is bound last, and its rows open the pages on which their sheets start.
  package var index: StreetIndexJob?
  package var sheetStarts: [Bookmark] = []
  /// The same for the same sources, and for no others.
  package var identity = ""
  /// Hidden from the user until the job is done.
  package var output = ""

  package init() {}

  package init(
    parts: [Part] = [], links: [LinkEdit] = [], bookmarks: [Bookmark] = [], title: String = "", output: String = ""
  ) {
    self.parts = parts
    self.links = links
    self.bookmarks = bookmarks
    self.title = title
    self.output = output
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&parts, &links, &bookmarks, &title)
    wire.pass(&index, &sheetStarts, &identity, &output)
  }
}

/// Finishes an overview that Bolt drew: with its links, its georeferencing, and the key by which it is known again.
package struct OverviewJob: Job {
  package typealias Reply = Bool

  /// Of its page's dictionary.
  package static let key = "BOLT_Overview"

  package var drawing = SourceFile()
  package var links: [LinkEdit] = []
  /// As a `ScanJob`'s.
  package var corners: [LonLat] = []
  package var output = ""

  package init() {}

  package init(drawing: SourceFile, links: [LinkEdit], corners: [LonLat], output: String) {
    self.drawing = drawing
    self.links = links
    self.corners = corners
    self.output = output
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&drawing, &links, &corners, &output) }
}

/// Writes a PDF for each page of a scan, and tells for each whether it states its resolution.
package struct ScanJob: Job {
  package typealias Reply = [Bool]

  package static let extensions = ["jpg", "jpeg", "png", "tif", "tiff"]
  /// For a picture that states none.
  package static let assumedDPI = 300

  package var path = ""
  package var mostMegapixels = 0
  /// Takes the pages, as 1.pdf and so on.
  package var folder = ""
  /// Where the first page's corners lie, counterclockwise from the top left. Empty if that is not known.
  package var corners: [LonLat] = []
  /// The file that `path` is a copy of, or `path` itself.
  package var original = ""

  package init() {}

  package init(path: String, original: String, mostMegapixels: Int, folder: String, corners: [LonLat]) {
    self.original = original
    self.corners = corners
    self.path = path
    self.mostMegapixels = mostMegapixels
    self.folder = folder
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&path, &mostMegapixels, &folder, &corners)
    wire.pass(&original)
  }

  package func output(ofPage page: Int) -> String { folder / "\(page).pdf" }
}
