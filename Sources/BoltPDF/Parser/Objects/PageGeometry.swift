import BoltBase

/// How a page's own coordinates become those of the page as displayed.
struct PageGeometry {
  /// The visible part, in the page's own coordinates.
  let crop: Rect
  /// Degrees clockwise: 0, 90, 180 or 270.
  let rotation: Int
  /// Points for each of the page's own units.
  let userUnit: Double

  /// For a page that gives no usable size.
  private static let letterPaper = Rect(0, 0, 612, 792)
  private static let shortestSide = 0.01
  private static let userUnits = 0.001...75_000.0

  init(crop: Rect, rotation: Int, userUnit: Double) {
    self.crop = crop
    self.rotation = rotation
    self.userUnit = userUnit
  }

  init(_ page: PDFObject) {
    let media = Self.usable(page.inherited("MediaBox").rect) ?? Self.letterPaper
    crop = Self.usable(page.inherited("CropBox").rect?.intersection(media)) ?? media
    let writtenTurn = page.inherited("Rotate").number?.whole ?? 0
    let positiveTurn = (writtenTurn % 360 + 360) % 360
    rotation = positiveTurn.isMultiple(of: 90) ? positiveTurn : 0
    let writtenUnit = page["UserUnit"].number ?? 1
    userUnit = Self.userUnits.contains(writtenUnit) ? writtenUnit : 1
  }

  private static func usable(_ box: Rect?) -> Rect? {
    guard let box, box.width >= shortestSide, box.height >= shortestSide else { return nil }
    return box
  }

  var toDisplay: Transform {
    let turned =
      switch rotation {
      case 90: Transform(0, 1, 1, 0, -crop.y0, -crop.x0)
      case 180: Transform(-1, 0, 0, 1, crop.x1, -crop.y0)
      case 270: Transform(0, -1, -1, 0, crop.y1, crop.x1)
      default: Transform(1, 0, 0, -1, -crop.x0, crop.y1)
      }
    return turned.then(Transform(userUnit, 0, 0, userUnit, 0, 0))
  }

  var bounds: Rect {
    let isOnItsSide = !rotation.isMultiple(of: 180)
    let width = isOnItsSide ? crop.height : crop.width
    let height = isOnItsSide ? crop.width : crop.height
    return Rect(0, 0, width * userUnit, height * userUnit)
  }
}

extension PDFDocument {
  /// The size of a page as displayed.
  package func bounds(ofPage number: Int) -> Rect { PageGeometry(page(number)).bounds }
}
