import BoltBase
import BoltLayout

extension MapSeries {
  /// The sheet in each direction, by `n`, `ne` and so on. Each is there, and null at an edge.
  package func neighborNames(of sheet: Int) -> [String: String?] {
    let neighbors = neighbors(of: sheet)
    let pairs = Direction.allCases.map { ($0.rawValue, neighbors[$0].map { sheets[$0].name }) }
    return Dictionary(uniqueKeysWithValues: pairs)
  }
}
