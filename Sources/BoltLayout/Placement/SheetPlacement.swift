import BoltBase

/// Where each sheet lies, at what scale and beside which others, whether georeferencing, `bolt place` or the grid tells.
extension MapSeries {

  /// Whether more than its name tells where it lies.
  package func isMeasured(_ sheet: Int) -> Bool { grid.plane != nil && placement(of: sheet) != nil }

  package func placedBy(_ sheet: Int) -> PlacedBy? {
    if sheets[sheet].firstPage?.georeference != nil {
      return sheets[sheet].isGeoreferencedByPlacement ? sheets[sheet].placement?.placedBy : .georeferencing
    }
    if isMeasured(sheet) { return sheets[sheet].placement?.placedBy }
    return sheet != soleMap && placement(of: sheet) != nil ? .grid : nil
  }

  /// Of its first page.
  package func metersPerPoint(of sheet: Int) -> Double? {
    if let own = sheets[sheet].firstPage?.georeference?.metersPerPoint ?? sheets[sheet].placement?.metersPerPoint {
      return own
    }
    return metersPerUnit.flatMap { unit in placement(of: sheet).map { $0.scale * unit } }
  }

  /// From one page to another sheet's first, if both are measured.
  package func projection(from sheet: Int, page: Int = 1, onto other: Int) -> ((Point) -> Point)? {
    let own = sheets[sheet].info.pages.dropFirst(page - 1).first?.georeference
    if let own, let theirs = sheets[other].firstPage?.georeference { return { theirs.point(of: own.place(of: $0)) } }
    guard grid.plane != nil, let toPlane = placement(of: sheet, page: page), let back = placement(of: other)?.inverse
    else { return nil }
    return toPlane.then(back).callAsFunction
  }

  /// Where a sheet's map lies on another's page.
  package func footprint(of sheet: Int, on other: Int, page: Int = 1) -> Rect? {
    guard let own = sheets[sheet].firstPage else { return nil }
    guard page == 1 else {
      return sheets[other].info.pages[page - 1].georeference.flatMap { own.georeference?.rect(own.frame, on: $0) }
    }
    return projection(from: sheet, onto: other).map { Rect(enclosing: own.frame.corners.map($0)) }
  }

  // MARK: Neighbors

  /// By where the sheets lie, and by their names only where that is not known.
  package func neighbors(of sheet: Int) -> [Direction: Int] {
    let footprints = grid.footprints
    let ownKind = kind(of: sheet)
    let measured = footprints.neighbors(of: sheet) { other in
      kind(of: other) == ownKind && (ownKind == .cell || footprints.areOfOneLevel(sheet, other))
    }
    var found: [Direction: Int] = [:]
    for direction in Direction.allCases {
      let named = grid.neighbor(of: sheet, direction)
      let there = measured[direction] ?? []
      let isUnmeasured = named.map { footprints.all[sheet] == nil || footprints.all[$0] == nil } ?? false
      let isNamedRightly = grid.naming != nil && named.map(there.contains) == true
      // Maps may be cropped well short of their cells.
      let isBeyondAGap = there.isEmpty && named.map { grid.liesToward(direction, $0, from: sheet) } == true
      found[direction] = isUnmeasured || isNamedRightly || isBeyondAGap ? named : there.first
    }
    return found
  }

  // MARK: Levels

  /// The details of a series that lie on a cell, at least in part.
  package func details(on cell: Int) -> [Int] {
    guard grid.naming == nil, kind(of: cell) == .cell else { return [] }
    return grid.footprints.sheets(touching: cell).filter(isDetailOfSeries)
  }

  package func areOfOneLevel(_ first: Int, _ second: Int) -> Bool { grid.footprints.areOfOneLevel(first, second) }

  /// For each detail of a series, the part of its frame that it is the best sheet for. Toward a side without a
  /// neighbor, that leaves out the strip which details usually repeat from the next one.
  func coresOfDetails() -> [Int: Rect] {
    let details = grid.footprints.all.keys.filter(isDetailOfSeries)
    let around = Dictionary(uniqueKeysWithValues: details.map { ($0, neighbors(of: $0)) })
    func usualStrip(toward direction: Direction, _ extent: KeyPath<Rect, Double>) -> Double {
      let shares = details.compactMap { sheet -> Double? in
        guard let own = grid.footprints.all[sheet]?.box, let next = around[sheet]?[direction] else { return nil }
        return (grid.footprints.all[next]?.box.intersection(own)?[keyPath: extent] ?? 0) / own[keyPath: extent]
      }
      return (shares.median ?? 0) / 2
    }
    let strips = Point(usualStrip(toward: .e, \.width), usualStrip(toward: .s, \.height))
    return around.reduce(into: [:]) { cores, entry in
      guard let box = grid.footprints.all[entry.key]?.box, let back = placement(of: entry.key)?.inverse else { return }
      func cut(_ side: Direction) -> Double {
        entry.value[side] != nil ? 0 : side.step.rows == 0 ? strips.x * box.width : strips.y * box.height
      }
      cores[entry.key] = back(Rect(box.x0 + cut(.w), box.y0 + cut(.n), box.x1 - cut(.e), box.y1 - cut(.s)))
    }
  }
}
