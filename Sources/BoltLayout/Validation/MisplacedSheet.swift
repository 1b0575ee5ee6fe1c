import BoltBase

struct MisplacedSheet {
  /// The name of the cell whose ground it shows. Nil if that lies outside the grid.
  let actualName: String?

  /// Ground gets a cell's name up to the grid's own size, and this many cells more, from its first row and column.
  private static let reachBeyondGrid = 2

  func finding(on sheet: Sheet) -> Finding {
    let name = sheet.name
    guard let actualName else {
      return Finding("it is named \(name), but shows ground outside the grid", fix: "Export \(name) again.")
    }
    return Finding(
      "it is named \(name), but shows the ground of \(actualName)",
      fix: "Rename it to \(actualName).pdf, or export \(name) again.")
  }

  /// By sheet.
  static func find(in series: MapSeries) -> [Int: MisplacedSheet] {
    guard let naming = series.grid.naming, let size = series.grid.cellSize else { return [:] }
    let cells = series.grid.places.sorted { $0.key < $1.key }.compactMap { sheet, place in
      series.grid.center(of: sheet).map { center in
        (sheet: sheet, member: GridFit.Member(place: place, center: center))
      }
    }
    let gridFit = GridFit(cells.map(\.member), size: size)
    let overview = OverviewEvidence(series)
    // Where few cells agree with one another, only the overview can say which are right.
    let isLatticeSure = gridFit.support * 2 > cells.count
    var found: [Int: MisplacedSheet] = [:]
    for (position, cell) in cells.enumerated() {
      if !isLatticeSure {
        if case .contradicts(let name) = overview.bySheet[cell.sheet] { found[cell.sheet] = Self(actualName: name) }
      } else if gridFit.outliers.contains(position), overview.bySheet[cell.sheet] != .confirms {
        let place = gridFit.place(at: cell.member.center)?.place
        found[cell.sheet] = Self(actualName: place.flatMap { isNear($0, series.grid) ? naming.name(of: $0) : nil })
      }
    }
    return found.filter { sheet, fault in fault.actualName != series.sheets[sheet].name }
  }

  private static func isNear(_ place: GridPlace, _ grid: Grid) -> Bool {
    func isNear(_ position: Int, _ span: ClosedRange<Int>) -> Bool {
      abs(position - span.lowerBound) <= span.count + reachBeyondGrid
    }
    guard let (columns, rows) = grid.extent else { return false }
    return isNear(place.column, columns) && isNear(place.row, rows)
  }
}

/// For each cell whose name is printed under a box on an overview that has a place: whether it shows that ground.
private struct OverviewEvidence {
  enum Answer: Equatable {
    case confirms
    /// With the name printed on the ground that it does show.
    case contradicts(String?)
  }

  private(set) var bySheet: [Int: Answer] = [:]

  init(_ series: MapSeries) {
    guard let overview = series.overview, let page = series.sheets[overview].firstPage else { return }
    let boxes = page.links.compactMap { link -> (name: String, center: Point)? in
      guard let name = link.caption, let center = link.rect?.center, page.shows(center) else { return nil }
      return (name, center)
    }
    for box in boxes {
      guard let sheet = series.index(of: box.name), let footprint = series.footprint(of: sheet, on: overview) else {
        continue
      }
      if footprint.contains(box.center) {
        bySheet[sheet] = .confirms
      } else {
        bySheet[sheet] = .contradicts(boxes.first { footprint.contains($0.center) }?.name)
      }
    }
  }
}
