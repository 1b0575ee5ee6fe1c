import BoltModel

extension Rule {
  static let misplacedSheet = Rule(
    name: "misplaced-sheet", severity: .error, summary: "A sheet's georeferencing contradicts its name"
  ) { binder in
    binder.misplaced.sorted { $0.key < $1.key }.filter { entry in !binder.duplicates.contains { $0.copy == entry.key } }
      .map { index, actual in
        let sheet = binder.sheets[index]
        let message =
          actual.map { "it is named \(sheet.name), but shows the ground of \($0)" }
          ?? "it is named \(sheet.name), but shows ground outside the grid"
        return Finding(
          message, fix: (actual.map { "Rename it to \($0).pdf, or export" } ?? "Export") + " \(sheet.name) again."
        ).on(sheet, page: 1)
      }
  }
}

enum MisplacedSheet {
  static func find(in atlas: Atlas) -> [Int: String?] {
    guard let scheme = atlas.grid.scheme, let size = atlas.grid.cellSize else { return [:] }
    let cells = atlas.grid.places.sorted { $0.key < $1.key }.compactMap { sheet, place in
      atlas.grid.groundCenter(of: atlas.sheets[sheet]).map {
        (sheet: sheet, member: Lattice.Member(place: place, center: $0))
      }
    }
    let lattice = Lattice(cells.map(\.member), size: size)
    let agreeing = agreeingWithOverview(atlas)
    // Where few cells agree with one another, only the overview can say which are right.
    let isLatticeSure = lattice.support * 2 > cells.count
    var found: [Int: String?] = [:]
    for (position, cell) in cells.enumerated() {
      let verdict = agreeing[cell.sheet]
      guard isLatticeSure ? lattice.outliers.contains(position) && verdict?.isRight != true : verdict?.isRight == false
      else { continue }
      let place = lattice.place(at: cell.member.center)?.place
      let extent = atlas.grid.extent
      let isNearGrid =
        place.flatMap { place in
          extent.map {
            abs(place.column - $0.columns.lowerBound) <= $0.columns.count + 2
              && abs(place.row - $0.rows.lowerBound) <= $0.rows.count + 2
          }
        } == true
      let name = isLatticeSure ? (isNearGrid ? place.flatMap(scheme.name) : nil) : verdict?.actual
      guard name != atlas.sheets[cell.sheet].name else { continue }
      found[cell.sheet] = .some(name)
    }
    return found
  }

  /// For each cell whose name is printed under a box on a georeferenced overview: whether it shows that ground.
  private static func agreeingWithOverview(_ atlas: Atlas) -> [Int: (isRight: Bool, actual: String?)] {
    guard let overview = atlas.overview, let page = atlas.sheets[overview].firstPage, let own = page.georeference else {
      return [:]
    }
    let boxes = page.links.compactMap { link in
      link.caption.flatMap { name in link.rect.flatMap { page.shows($0.center) ? (name: name, center: $0.center) : nil }
      }
    }
    var verdicts: [Int: (isRight: Bool, actual: String?)] = [:]
    for box in boxes {
      guard let sheet = atlas.index(of: box.name), let facts = atlas.sheets[sheet].firstPage,
        let footprint = facts.georeference?.rect(facts.frame, on: own)
      else { continue }
      verdicts[sheet] =
        footprint.contains(box.center) ? (true, nil) : (false, boxes.first { footprint.contains($0.center) }?.name)
    }
    return verdicts
  }
}
