/// One of the eight ways that a grid's letters and numbers can run.
struct Orientation {
  var lettersAreColumns: Bool
  var lettersRunBackward: Bool
  var numbersRunBackward: Bool

  var runsBackward: Bool { lettersRunBackward || numbersRunBackward }

  /// Those that run forward come first.
  static func allowed(by settings: GridSettings) -> [Orientation] {
    let axes = settings.lettersAreColumns.map { [$0] } ?? [false, true]
    var all: [Orientation] = []
    for numbersRunBackward in [false, true] {
      for lettersRunBackward in [false, true] {
        all += axes.map {
          Orientation(
            lettersAreColumns: $0, lettersRunBackward: lettersRunBackward, numbersRunBackward: numbersRunBackward)
        }
      }
    }
    return all
  }
}

extension CellNaming {
  func with(_ orientation: Orientation) -> CellNaming {
    var naming = self
    naming.lettersAreColumns = orientation.lettersAreColumns
    naming.lettersRunBackward = orientation.lettersRunBackward
    naming.numbersRunBackward = orientation.numbersRunBackward
    return naming
  }
}
