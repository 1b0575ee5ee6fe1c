import BoltBase
import BoltJobs
import BoltSystem

extension ReadJob: PerformedJob {
  nonisolated(unsafe) private static var lastReader: (file: SourceFile, reader: SheetReader)?

  func perform() throws -> Reply {
    try file.withDocument { document in
      let stillOpen = Self.lastReader?.file == file ? Self.lastReader?.reader : nil
      let reader = stillOpen ?? SheetReader(document)
      Self.lastReader = (file, reader)
      var (info, content) = reader.page(page, readingOutlines: OutlineReader.read)
      if let frame = try picturedFrame(of: info) { info.frame = frame }
      return Reply(pageCount: document.pageCount, info: info, content: Bytes(content.packed))
    }
  }

  /// A sheet's info depends on a file's bytes alone, so the usual limit holds here, whatever the binder's is.
  private func picturedFrame(of info: PageInfo) throws -> Rect? {
    guard info.hasPictureToRead, info.frame == info.bounds, info.megapixels <= Double(Limits().pictureMegapixels)
    else { return nil }
    return Neatline.find(in: try Raster(file, page: page, scale: Neatline.scale(for: info.bounds)))
  }
}

extension LinksJob: PerformedJob {
  func perform() throws -> SheetInfo {
    try file.withDocument { document in
      guard document.pageCount <= mostPages else {
        return SheetInfo(pageCount: document.pageCount, pastLimit: mostPages)
      }
      var info = SheetInfo()
      info.pages = (1...document.pageCount).map(SheetReader(document).links)
      return info
    }
  }
}

extension MarkerJob: PerformedJob {
  func perform() throws -> [Symbol] {
    try file.withDocument { document in
      defer { document.releaseObjects() }
      let drawable = try DrawablePage(document, page: page, tolerance: SheetReader.haloTolerance, forPixels: false)
      return try PageRecording(drawable, findingMarkers: true).markers?.symbols ?? []
    }
  }
}

extension TextJob: PerformedJob {
  func perform() throws -> [Label] {
    try file.withDocument { document in
      defer { document.releaseObjects() }
      let drawable = try DrawablePage(document, page: page, tolerance: SheetReader.haloTolerance, forPixels: false)
      return try PageRecording(drawable).textLines
    }
  }
}

extension OCRJob: PerformedJob {
  /// It takes longer to start than a sparse page takes to read.
  nonisolated(unsafe) private static var tesseract: Tesseract?

  func perform() throws -> Bytes {
    let tesseract = try Self.tesseract.flatMap { $0.language == language ? $0 : nil } ?? Tesseract(language: language)
    Self.tesseract = tesseract
    let raster = try Raster(file, page: page, scale: PictureReader.scale(for: info))
    return Bytes(PictureReader(raster, of: info).content(readWith: tesseract).packed)
  }
}

extension Raster {
  convenience init(_ file: SourceFile, page: Int, scale: Double) throws {
    let size = try OpenPage.with(file, page: page, scale: scale, \.size)
    self.init(width: size.width, height: size.height, scale: scale)
    for band in size.bands() {
      let bitmap = try OpenPage.with(file, page: page, scale: scale) { $0.draw(band) }
      withExtendedLifetime(bitmap) { setRows(from: band.y - size.y, to: bitmap.colors) }
    }
  }
}

extension ProjectionJob: PerformedJob {
  func perform() throws -> [LonLat?] {
    points.map(try CoordinateSystem(system, name: system).conversionToWGS84().place)
  }
}
