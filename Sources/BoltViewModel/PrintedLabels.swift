import BoltBase
import BoltPlaces
import BoltSearch

/// Where the sheets have their lettering, so that nothing is laid over it.
final class PrintedLabels {
  private let pages: [String: [IndexedPage]]
  private let holesByPlate = Memo<[Rect]>()

  /// In points of a cell: a halo reaches this far.
  private static let halo = 0.5

  init(_ pages: [IndexedPage]) { self.pages = Dictionary(grouping: pages) { $0.page.sheet } }

  private func indexed(_ page: MapPage) -> IndexedPage? { pages[page.sheet]?.first { $0.page.isSame(as: page) } }

  func streetNames(on page: MapPage) -> [Rect] { indexed(page)?.pageStreets.flatMap { $0.labels } ?? [] }

  /// Where a plate gives way to the cells under it, whose numbers its edge would cut. No two overlap.
  func holes(in plate: SeamlessMap.Piece, over cells: () -> [SeamlessMap.Piece]) -> [Rect] {
    guard plate.page.kind == .plate, let own = indexed(plate.page)?.labels else { return [] }
    return holesByPlate.value(for: "\(plate.page.sheet) \(plate.page.number)") {
      var holes: [Rect] = []
      for cell in cells() {
        let toPlate = cell.toPlane.then(plate.toPlane.inverse)
        for label in indexed(cell.page)?.labels ?? [] {
          let box = toPlate(label.rect.grown(by: Self.halo))
          guard !plate.outline.contains(box), box.touches(plate.outline) else { continue }
          // The plate's own print of that number goes with it, and no other may be cut for it.
          let whole = own.filter { $0.key == label.key && $0.rect.touches(box) }.reduce(box) { $0.union($1.rect) }
          guard
            !own.contains(where: { $0.key != label.key && plate.outline.contains($0.rect) && $0.rect.touches(whole) }),
            var hole = whole.intersection(plate.outline)
          else { continue }
          while let met = holes.firstIndex(where: hole.touches) { hole = hole.union(holes.remove(at: met)) }
          holes.append(hole)
        }
      }
      return holes
    }
  }
}
