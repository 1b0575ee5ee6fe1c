import TestSupport
import Testing

@testable import BoltBase
@testable import BoltPlaces
@testable import BoltSearch
@testable import BoltViewModel

struct SeamTests {
  private func label(_ key: String, _ rect: Rect) -> NumberLabel {
    var label = NumberLabel()
    (label.key, label.rect) = (key, rect)
    return label
  }

  @Test func aPlateShowsOnlyOnceItsNumbersCanBeRead() {
    var (cell, plate) = (Village.page("A1"), Village.page("P1"))
    let quarter = Rect(0, 0, cell.frame.width / 4, cell.frame.height / 4)
    cell.placement = Transform(from: cell.frame, to: cell.frame)
    (plate.kind, plate.placement) = (.plate, Transform(from: plate.frame, to: quarter))
    var surface = SeamlessMap([cell, plate])
    let tops = [3.0, 6].map { zoom in
      surface.zoom = zoom
      return surface.pieces(in: quarter).first?.page.sheet
    }
    #expect(tops == ["A1", "P1"])
  }

  @Test func aPlateGivesWayOnlyWhereItsEdgeCutsANumber() throws {
    let cell = Village.page("A1")
    var plate = Village.page("P1")
    plate.kind = .plate
    // It shows the cell's top left quarter, twice as large.
    let half = Transform(from: plate.frame, to: Rect(0, 0, cell.frame.width / 2, cell.frame.width / 2))
    let pieces = [
      SeamlessMap.Piece(cell, placement: Transform(from: cell.frame, to: cell.frame)),
      SeamlessMap.Piece(plate, placement: half),
    ]
    let edge = cell.frame.width / 2
    let numbers = [
      label("1", Rect(edge - 8, 50, edge + 8, 56)), label("3", Rect(20, 50, 36, 56)),
      label("5", Rect(edge - 8, 90, edge + 8, 96)),
    ]
    let own = [label("7", Rect(2 * edge - 24, 182, 2 * edge - 6, 190))]
    let holes = PrintedLabels([IndexedPage(cell, labels: numbers), IndexedPage(plate, labels: own)]).holes(
      in: pieces[1]
    ) { [pieces[0]] }
    #expect(holes.count == 1)
    #expect(try #require(holes.first).contains(Point(2 * edge - 10, 106)))
  }
}
