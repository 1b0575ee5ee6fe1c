import BoltBase

/// What all the sheets of a made book share.
package struct BookDesign: Packable {
  package var title = ""
  /// Of the data.
  package var credit = ""
  package var paper = Paper.letter
  /// The center of its transverse Mercator projection.
  package var origin = LonLat()
  /// The day that a sheet which has changed is dated.
  package var date = ""
  /// Where the sheets go.
  package var folder = ""

  package static let overview = "grid", streetIndex = "Documents/Street index", legend = "Documents/Legend"

  package init() {}

  package mutating func exchange(with wire: inout Wire) { wire.pass(&title, &credit, &paper, &origin, &date, &folder) }
}

/// A sheet of the last edition, whose date stays if nothing else on it changes.
package struct EarlierSheet: Packable {
  package var name = "", path = "", date = ""

  package init() {}
  package init(name: String, path: String, date: String) { (self.name, self.path, self.date) = (name, path, date) }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &path, &date) }
}

/// A map that a worker has written.
package struct MadeSheet: Packable {
  package var name = "", date = ""
  /// What its frame shows, in meters.
  package var ground = Rect()
  /// The numbers that it answers for: a cell's own, or those for which a plate was made.
  package var houses: [House] = []
  /// Those of its cell's own part.
  package var streets: [String] = []
  /// What did not fit on the map, and is listed below it.
  package var listed: [String] = []
  /// Texts with a letter that no font has.
  package var unprintable: [String] = []

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&name, &date, &ground, &houses, &streets, &listed)
    wire.pass(&unprintable)
  }
}

/// Writes a cell, and the plates that it needs. The reply has the cell first.
package struct CellJob: Job {
  package typealias Reply = [MadeSheet]

  package var design = BookDesign()
  package var name = ""
  /// What its frame shows, in meters.
  package var ground = Rect()
  /// Their names in the order of `Direction`, where there are any.
  package var neighbors: [String?] = []
  package var town = TownData()
  /// Within this the roads are all known, so that one which ends is a dead end.
  package var surveyed = Rect()
  package var earlier: [EarlierSheet] = []

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&design, &name, &ground, &neighbors, &town, &surveyed)
    wire.pass(&earlier)
  }
}

/// Writes a made book's overview, and its legend.
package struct FrontJob: Job {
  package typealias Reply = MadeSheet

  package struct Cell: Packable {
    package var name = ""
    /// Its own part, in meters.
    package var ground = Rect()

    package init() {}
    package init(name: String, ground: Rect) { (self.name, self.ground) = (name, ground) }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &ground) }
  }

  package var design = BookDesign()
  package var cells: [Cell] = []
  package var town = TownData()
  /// All that marks can have.
  package var symbols: [PrintedSymbol] = []
  package var earlier: [EarlierSheet] = []

  package init() {}

  /// What the overview's frame shows: all the cells, and a little more.
  package var ground: Rect {
    let (covered, frame) = (cells.flatMap(\.ground.corners), design.paper.frame)
    let bounds = Rect(enclosing: covered)
    let scale = 1.02 * max(bounds.width / frame.width, bounds.height / frame.height)
    return Rect(around: bounds.center, width: frame.width * scale, height: frame.height * scale)
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&design, &cells, &town)
    wire.pass(&symbols, &earlier)
  }
}

/// Writes the pages of a street index.
package struct StreetIndexJob: Job, Sendable {
  package struct Row: Sendable, Packable {
    package var numbers = "", sheet = ""

    package init() {}
    package init(numbers: String, sheet: String) { (self.numbers, self.sheet) = (numbers, sheet) }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&numbers, &sheet) }
  }

  package struct Street: Sendable, Packable {
    package var name = ""
    /// The letter that it is filed under.
    package var heading = ""
    package var rows: [Row] = []

    package init() {}
    package init(name: String, heading: String, rows: [Row]) {
      (self.name, self.heading, self.rows) = (name, heading, rows)
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &heading, &rows) }
  }

  package struct Reply: Sendable, Packable {
    package var pageCount = 0
    /// One for each row, with the sheet's name as its target.
    package var rows: [LinkEdit] = []

    package init() {}

    package mutating func exchange(with wire: inout Wire) { wire.pass(&pageCount, &rows) }
  }

  package var title = ""
  /// Printed under the title.
  package var caveat = ""
  package var paper = Paper.letter
  package var streets: [Street] = []
  /// It is one of a binder's documents, whose rows open the sheets' files.
  package var isInBinder = false
  package var output = ""

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&title, &caveat, &paper, &streets, &isInBinder, &output)
  }
}

/// Turns longitudes (x) and latitudes (y) into meters east and south of a book's origin.
package struct PlaneJob: Job {
  package struct Reply: Packable {
    package var points: [Point] = []

    package init() {}

    package mutating func exchange(with wire: inout Wire) { wire.pass(plain: &points) }
  }

  package var origin = LonLat()
  package var places: [Point] = []

  package init() {}
  package init(origin: LonLat, places: [Point]) { (self.origin, self.places) = (origin, places) }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&origin)
    wire.pass(plain: &places)
  }
}
