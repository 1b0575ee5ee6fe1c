import BoltBase
import BoltGraphics
import BoltJobs
import BoltSystem

/// Part of a page as pixels, to look at or to draw on.
package struct Crop {
  package struct Request {
    let sheet: String
    let page: Int
    let rect: Rect
    let scale: Double

    /// `rect` is drawn `pixels` long on its longer side.
    package init(sheet: String, page: Int, rect: Rect, pixels: Double) {
      self.sheet = sheet
      self.page = page
      self.rect = rect
      scale = pixels / max(1, rect.width, rect.height)
    }
  }

  package let bitmap: Bitmap
  package let scale: Double
  /// The part of the page that the pixels cover.
  package let rect: Rect

  fileprivate init(_ bitmap: Bitmap, for request: Request) {
    self.bitmap = bitmap
    scale = request.scale
    let box = PixelBox(request.rect, scale: scale)
    let unit = 1 / scale
    rect = Rect(
      Double(box.x) * unit, Double(box.y) * unit, Double(box.x + box.width) * unit, Double(box.y + box.height) * unit)
  }

  /// Draws in the page's own coordinates.
  package func canvas() -> Canvas { Canvas(on: bitmap, origin: Point(rect.x0, rect.y0), scale: scale) }
}

/// Draws parts of a binder's pages.
package struct Cropper {
  private let folder: BinderFolder
  private let workers: Workers

  package init(_ folder: BinderFolder, workers: Workers) {
    self.folder = folder
    self.workers = workers
  }

  package func crops(_ requests: [Crop.Request]) throws -> [Result<Crop, FileError>] {
    let jobs = try requests.map {
      CropJob(file: folder.source(try folder.listing.sheet($0.sheet)), page: $0.page, rect: $0.rect, scale: $0.scale)
    }
    return zip(requests, try workers.results(of: jobs)).map { request, result in result.map { Crop($0, for: request) } }
  }

  package func crop(_ request: Crop.Request) throws -> Crop {
    try crops([request])[0].mapError { $0.about(request.sheet) }.get()
  }
}
