import BoltBase

/// Reads one page of a PDF.
package struct ReadJob: Job {
  /// What the page holds.
  package struct Reply: Packable {
    package var pageCount = 0
    package var info = PageInfo()
    /// Its `PageContent`, packed as the index stores it.
    package var content = Bytes()

    package init() {}

    package init(pageCount: Int, info: PageInfo, content: Bytes) {
      self.pageCount = pageCount
      self.info = info
      self.content = content
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&pageCount, &info, &content) }
  }

  package var file = SourceFile()
  package var page = 1

  package init() {}

  package init(file: SourceFile, page: Int) {
    self.file = file
    self.page = page
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &page) }
}

/// Reads what a PDF declares of its pages, links above all, without looking at what they draw.
package struct LinksJob: Job {
  package typealias Reply = SheetInfo

  package var file = SourceFile()
  package var mostPages = 0

  package init() {}

  package init(file: SourceFile, mostPages: Int) { (self.file, self.mostPages) = (file, mostPages) }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &mostPages) }
}

/// Finds the small shapes and pictures on one page's map that may be markers. They are too many to keep in the index.
package struct MarkerJob: Job {
  package typealias Reply = [Symbol]

  package var file = SourceFile()
  package var page = 1

  package init() {}

  package init(file: SourceFile, page: Int) {
    self.file = file
    self.page = page
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &page) }
}

/// Reads the labels of one page whose map is a picture. The reply is its `PageContent`, packed as the index stores it.
package struct OCRJob: Job {
  package typealias Reply = Bytes

  package var file = SourceFile()
  package var page = 1
  package var info = PageInfo()
  package var language = ""

  package init() {}

  package init(file: SourceFile, page: Int, info: PageInfo, language: String) {
    self.file = file
    self.page = page
    self.info = info
    self.language = language
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &page, &info, &language) }
}

/// Turns coordinates into longitudes and latitudes with PROJ, which takes too long to load for every command.
package struct ProjectionJob: Job {
  package typealias Reply = [LonLat?]

  /// A code such as EPSG:2263, well-known text, or a PROJ string.
  package var system = ""
  package var points: [Point] = []

  package init() {}

  package init(system: String, points: [Point]) {
    self.system = system
    self.points = points
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&system, &points) }
}

/// Reads one page as a document, whose lines are not stacked into labels as a map's are.
package struct TextJob: Job {
  package typealias Reply = [Label]

  package var file = SourceFile()
  package var page = 1

  package init() {}

  package init(file: SourceFile, page: Int) { (self.file, self.page) = (file, page) }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&file, &page) }
}
