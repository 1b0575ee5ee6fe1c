import BoltBase
import BoltJobs

/// AutoCAD draws SHX text as lines, and keeps its words in annotations.
enum CADText {
  /// So few characters may be taller than wide even when they lie level.
  private static let longestNarrowText = 2

  static func labels(on page: PDFObject, geometry: PageGeometry, frame: MapFrame) -> [Label] {
    page["Annots"].items.compactMap { annotation in
      guard annotation["T"].text == "AutoCAD SHX Text", let box = annotation["Rect"].rect else { return nil }
      let text = annotation["Contents"].text?.words.joined(separator: " ") ?? ""
      let rect = geometry.toDisplay(box)
      guard !text.isEmpty, geometry.bounds.contains(rect.center) else { return nil }
      return label(text, filling: rect, zone: frame.zone(of: rect.center))
    }
  }

  private static func label(_ text: String, filling rect: Rect, zone: Label.Zone) -> Label {
    let runsUpward = text.count > longestNarrowText && rect.height > rect.width
    let half = runsUpward ? Point(0, -rect.height / 2) : Point(rect.width / 2, 0)
    var label = Label()
    label.text = text
    label.rect = rect
    label.zone = zone
    label.angle = runsUpward ? 90 : 0
    label.size = min(rect.width, rect.height)
    label.spine = [rect.center - half, rect.center + half]
    return label
  }
}
