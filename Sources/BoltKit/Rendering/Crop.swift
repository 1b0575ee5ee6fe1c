import BoltCore
import BoltModel
import BoltRenderer

/// Part of a page as pixels, to look at or to draw on.
package struct Crop {
  package struct Request {
    let sheet: String, page: Int, rect: Rect, scale: Double

    /// `rect` is drawn `pixels` long on its longer side.
    package init(sheet: String, page: Int, rect: Rect, pixels: Double) {
      (self.sheet, self.page, self.rect, scale) = (sheet, page, rect, pixels / max(1, rect.width, rect.height))
    }
  }

  package let bitmap: Bitmap, scale: Double
  /// The part of the page that the pixels cover.
  package let rect: Rect

  /// Draws in the page's own coordinates.
  package func canvas() -> Canvas { Canvas(on: bitmap, origin: Point(rect.x0, rect.y0), scale: scale) }
}

extension Binder {
  package func crops(_ requests: [Crop.Request]) throws -> [Result<Crop, Trouble>] {
    let jobs = try requests.map {
      CropJob(file: source(try listing.sheet($0.sheet)), page: $0.page, rect: $0.rect, scale: $0.scale)
    }
    return zip(requests, try workers.results(of: jobs)).map { request, result in
      let box = PixelBox(request.rect, scale: request.scale)
      let unit = 1 / request.scale
      let covered = Rect(
        Double(box.x) * unit, Double(box.y) * unit, Double(box.x + box.width) * unit, Double(box.y + box.height) * unit)
      return result.map { Crop(bitmap: Bitmap($0), scale: request.scale, rect: covered) }
    }
  }

  func crop(_ request: Crop.Request) throws -> Crop {
    try crops([request])[0].mapError { $0.about(request.sheet) }.get()
  }
}

extension Rect {
  /// A window of at least this size around the rectangle, slid and cut to stay on the page.
  func window(width least: Double, height leastHeight: Double, on page: Rect) -> Rect {
    let wide = min(page.width, max(least, width))
    let tall = min(page.height, max(leastHeight, height))
    let x = min(max(center.x - wide / 2, page.x0), page.x1 - wide)
    let y = min(max(center.y - tall / 2, page.y0), page.y1 - tall)
    return Rect(x, y, x + wide, y + tall)
  }
}
