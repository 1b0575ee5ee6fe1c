import BoltCore
import BoltModel

extension Atlas {
  /// Those of `candidates` whose maps show a place, each with how far inside its frame that lies.
  func sheets(showing place: LonLat, among candidates: [Int]) -> [(sheet: Int, depth: Double)] {
    candidates.compactMap { sheet in
      guard let page = sheets[sheet].firstPage, let point = page.georeference?.point(of: place) else { return nil }
      return page.frame.contains(point) ? (sheet, page.frame.depth(of: point)) : nil
    }
  }

  /// The cell whose map shows the middle of a plate.
  func cell(holding plate: Int) -> Int? {
    guard let page = sheets[plate].firstPage else { return nil }
    guard let middle = page.georeference?.place(of: page.frame.center) else { return nil }
    return sheets(showing: middle, among: grid.places.keys.sorted()).least { -$0.depth }?.sheet
  }

  /// Where a sheet's map lies on another page.
  func footprint(of sheet: Int, on other: Georeference) -> Rect? {
    guard let page = sheets[sheet].firstPage else { return nil }
    return page.georeference?.rect(page.frame, on: other)
  }
}
