import BoltCore

extension UnreadSheet {
  /// Nil for a sheet that can be searched.
  package init?(_ sheet: Sheet, isCell: Bool = false) {
    self.init()
    name = sheet.name
    let pages = sheet.facts.pages
    if let cause = sheet.facts.fault {
      reason = cause
    } else if sheet.facts.isBlank {
      reason = "it is blank"
    } else if let page = pages.first(where: { !$0.lettering.isSearchable }) {
      let isUndecodable = page.lettering == .undecodable
      reason =
        isUndecodable
        ? "its fonts do not say which letters they draw" : "its labels are \(page.lettering.rawValue), not text"
      if pages.allSatisfy({ $0.lettering.isSearchable || $0.georeference != nil }) { gap = .labels }
    } else if isCell, pages.contains(where: { $0.georeference == nil }) {
      reason = "its labels were, but address points cannot reach it without georeferencing"
      gap = .points
    } else {
      return nil
    }
  }
}
