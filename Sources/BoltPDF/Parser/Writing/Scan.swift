import BoltBase
import BoltJobs
import BoltSystem
import CLeptonica

/// A JPEG, PNG or TIFF, which Leptonica reads and wraps as a PDF without changing a pixel. Run it in a worker.
package struct Scan {

  private typealias Pix = UnsafeMutablePointer<PIX>?

  private let path: String, original: String
  private var format: CInt = 0, channels: CInt = 0

  private static let tiffs = [
    IFF_TIFF, IFF_TIFF_PACKBITS, IFF_TIFF_RLE, IFF_TIFF_G3, IFF_TIFF_G4, IFF_TIFF_LZW, IFF_TIFF_ZIP, IFF_TIFF_JPEG,
  ]
  private static let damaged = FileError("it is damaged, or is no JPEG, PNG or TIFF", "Scan it or save it again.")

  package init(path: String, original: String, mostMegapixels: Int) throws {
    self.original = original
    self.path = path
    setMsgSeverity(CInt(L_SEVERITY_NONE))
    l_pdfSetDateAndVersion(0)
    var width: CInt = 0
    var height: CInt = 0
    guard pixReadHeader(path, &format, &width, &height, nil, &channels, nil) == 0 else { throw Self.damaged }
    guard Double(width) * Double(height) <= Double(mostMegapixels) * 1e6 else {
      throw FileError(
        "its \(width) × \(height) pixels are past the limit of \(mostMegapixels) megapixels",
        Limits.remedy("render_megapixels"))
    }
  }

  /// Writes each page to the path that `output` gives for its number. Returns whether each states its resolution.
  /// `corners` are as a `ScanJob`'s.
  func writePages(to output: (Int) -> String, corners: [LonLat]) throws -> [Bool] {
    var stated: [Bool] = []
    var offset = 0
    repeat {
      var picture = Self.tiffs.contains(Int(format)) ? pixReadFromMultipageTiff(path, &offset) : pixRead(path)
      guard picture != nil else { throw Self.damaged }
      defer { pixDestroy(&picture) }
      stated.append(try write(picture, to: output(stated.count + 1), corners: stated.isEmpty ? corners : []))
    } while offset != 0
    return stated
  }

  private func write(_ picture: Pix, to output: String, corners: [LonLat]) throws -> Bool {
    var pixels: (x: CInt, y: CInt) = (0, 0)
    var dpi: (x: CInt, y: CInt) = (0, 0)
    pixGetDimensions(picture, &pixels.x, &pixels.y, nil)
    pixGetResolution(picture, &dpi.x, &dpi.y)
    // Some programs write 1 for "unknown".
    let isStated = min(dpi.x, dpi.y) > 1
    func points(_ pixels: CInt, at dpi: CInt) -> Double {
      72 * Double(pixels) / (isStated ? Double(dpi) : Double(ScanJob.assumedDPI))
    }
    try Files.write(wrapped(picture), to: output)
    let document = try PDFDocument(path: output)
    // Leptonica turns a TIFF itself unless GDAL's copy has lost the tag, and georeferencing is of the pixels as they are stored.
    let isTurned = corners.isEmpty && (path != original || !Self.tiffs.contains(Int(format)))
    let orientation = isTurned ? EXIF.orientation(ofFile: try Files.read(original)) : nil
    document.stretchFirstPage(
      over: Rect(0, 0, points(pixels.x, at: dpi.x), points(pixels.y, at: dpi.y)), orientation: orientation ?? 1)
    if !corners.isEmpty { document.georeferenceFirstPage(corners: corners) }
    try Files.write(document.bytes(), to: output)
    return isStated
  }

  private func wrapped(_ picture: Pix) throws -> [UInt8] {
    var opaque = pixRemoveAlpha(picture)
    defer { pixDestroy(&opaque) }
    // Programs disagree about whether a JPEG's four inks are inverted, so such a one is decoded.
    var compressed = format == IFF_JFIF_JPEG && channels < 4 ? l_generateJpegData(path, 0) : nil
    if compressed == nil { pixGenerateCIData(opaque, CInt(L_FLATE_ENCODE), 0, 0, &compressed) }
    var bytes: UnsafeMutablePointer<UInt8>?
    var count = 0
    guard cidConvertToPdfData(compressed, nil, &bytes, &count) == 0 else { throw Self.damaged }
    defer { lept_free(bytes) }
    return Array(UnsafeBufferPointer(start: bytes, count: count))
  }
}

extension PDFDocument {
  /// `orientation` is EXIF's: the picture is mirrored left to right, top to bottom or both, and from 5 on transposed.
  fileprivate func stretchFirstPage(over box: Rect, orientation: Int) {
    let page = page(1)
    var drawing = Transform(from: page["MediaBox"].rect ?? box, to: box)
    if [2, 3, 5, 6].contains(orientation) { drawing = drawing.then(Transform(-1, 0, 0, 1, box.width, 0)) }
    if [3, 4, 5, 8].contains(orientation) { drawing = drawing.then(Transform(1, 0, 0, -1, 0, box.height)) }
    if orientation >= 5 { drawing = drawing.then(Transform(0, 1, 1, 0, 0, 0)) }
    let numbers = [drawing.a, drawing.b, drawing.c, drawing.d, drawing.e, drawing.f].map { $0.fixed(9) }
    let operators = Array("\(numbers.joined(separator: " ")) cm\n".utf8)
    page["Contents"].replaceData(operators + (page["Contents"].data(decoded: true) ?? []))
    page["MediaBox"] = rect(orientation >= 5 ? Rect(0, 0, box.height, box.width) : box)
  }
}
