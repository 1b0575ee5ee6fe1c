import BoltLayout

extension MapSeries {
  /// The maps that a later edition has under no name. Another town's sheet of the same name does not count.
  package func sheets(missingFrom later: MapSeries) -> [String] {
    func isSameMap(_ old: Sheet, _ new: Sheet) -> Bool? {
      old.firstPage.flatMap { new.firstPage?.showsSameMap(as: $0) }
    }
    var newcomers = later.sheets.filter { index(of: $0.name) == nil }
    return sheets.filter { old in
      if let namesake = later.index(of: old.name), isSameMap(old, later.sheets[namesake]) != false { return false }
      guard let renamed = newcomers.firstIndex(where: { isSameMap(old, $0) == true }) else { return true }
      newcomers.remove(at: renamed)
      return false
    }.map(\.name)
  }
}
