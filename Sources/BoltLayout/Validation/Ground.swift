import BoltBase

extension MapSeries {
  /// Those of `candidates` whose maps show a point of a sheet's page, each with how far inside its frame that lies.
  func sheets(showing point: Point, of sheet: Int, page: Int = 1, among candidates: [Int]) -> [(
    sheet: Int, depth: Double
  )] {
    candidates.compactMap { other in
      guard let frame = sheets[other].firstPage?.frame,
        let spot = projection(from: sheet, page: page, onto: other)?(point)
      else { return nil }
      return frame.contains(spot) ? (other, frame.depth(of: spot)) : nil
    }
  }

  /// The cell whose map shows the middle of a plate.
  func cell(holding plate: Int) -> Int? {
    guard let middle = sheets[plate].firstPage?.frame.center else { return nil }
    return sheets(showing: middle, of: plate, among: grid.places.keys.sorted()).least { -$0.depth }?.sheet
  }
}
