import BoltCore

/// How a page's own coordinates become those of the page as displayed.
struct PageGeometry {
  /// The visible part, in the page's own coordinates.
  let crop: Rect
  let rotation: Int
  let userUnit: Double

  init(crop: Rect, rotation: Int, userUnit: Double) {
    (self.crop, self.rotation, self.userUnit) = (crop, rotation, userUnit)
  }

  init(_ page: PDFObject) {
    func usable(_ box: Rect?) -> Rect? { box.flatMap { $0.width >= 0.01 && $0.height >= 0.01 ? $0 : nil } }
    let media = usable(page.inherited("MediaBox").rect) ?? Rect(0, 0, 612, 792)
    crop = usable(page.inherited("CropBox").rect?.intersection(media)) ?? media
    let turn = ((page.inherited("Rotate").number?.whole ?? 0) % 360 + 360) % 360
    rotation = turn % 90 == 0 ? turn : 0
    userUnit = page["UserUnit"].number.flatMap { $0 >= 0.001 && $0 <= 75_000 ? $0 : nil } ?? 1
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
    let (width, height) = rotation % 180 == 0 ? (crop.width, crop.height) : (crop.height, crop.width)
    return Rect(0, 0, width * userUnit, height * userUnit)
  }
}

extension PDFDocument {
  func rect(_ rect: Rect) -> PDFObject { array([rect.x0, rect.y0, rect.x1, rect.y1].map(number)) }

  /// The size of a page as displayed.
  package func bounds(ofPage number: Int) -> Rect { PageGeometry(page(number)).bounds }
}
