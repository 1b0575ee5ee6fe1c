import BoltPlaces
import BoltSearch
import BoltSystem

extension UnreadSheet {
  /// Nil for a sheet that can be searched. `pictureTrouble` is what kept its picture from being read.
  package init?(_ sheet: Sheet, isCell: Bool = false, pictureTrouble: FileError? = nil) {
    self.init()
    name = sheet.name
    let pages = sheet.info.pages
    if let cause = sheet.info.fault {
      reason = cause
    } else if sheet.info.isBlank {
      reason = "it is blank"
    } else if pages.contains(where: \.hasSecondMap) {
      reason = "it has a second map of the same size, and only the first is searched"
    } else if let page = pages.first(where: { !$0.lettering.isSearchable }) {
      reason = pictureTrouble.map(Self.reason) ?? Self.reason(for: page.lettering)
      if pages.allSatisfy({ $0.lettering.isSearchable || $0.georeference != nil }) { gap = .labels }
    } else if isCell, pages.contains(where: { $0.georeference == nil }) {
      reason = "its labels were, but address points cannot reach it without georeferencing"
      gap = .points
    } else {
      return nil
    }
  }

  private static func reason(for lettering: Lettering) -> String {
    switch lettering {
    case .pixels: "its labels are pixels, of which some will have been missed"
    case .outlines: "its labels are outlines or strokes, of which some could not be read"
    default: "its fonts do not say which letters they draw"
    }
  }

  private static func reason(for trouble: FileError) -> String {
    let reason = "its labels are pixels, and were not read: \(trouble.cause). \(trouble.remedy)".trimmed
    return reason.hasSuffix(".") ? String(reason.dropLast()) : reason
  }
}
