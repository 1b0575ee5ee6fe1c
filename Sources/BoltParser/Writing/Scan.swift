import BoltCore
import BoltModel
import BoltSystem

/// A JPEG, PNG or TIFF, which Leptonica reads and wraps as a PDF without changing a pixel. Run it in a worker.
package struct Scan {

  private let path: String
  private let assumedDPI: Int
  private let leptonica: Leptonica
  private var format: CInt = 0, channels: CInt = 0

  // Leptonica's numbers for formats and encodings.
  private static let jpeg: CInt = 2, tiffs: [CInt] = [4, 5, 6, 7, 8, 9, 10, 17], deflated: CInt = 3
  private static let damaged = Trouble("it is damaged, or is no JPEG, PNG or TIFF", "Scan it or save it again.")

  package init(path: String, mostMegapixels: Int, assumedDPI: Int) throws {
    self.assumedDPI = assumedDPI
    self.path = path
    leptonica = try Leptonica()
    var width: CInt = 0
    var height: CInt = 0
    guard leptonica.readHeader(path, &format, &width, &height, nil, &channels, nil) == 0 else { throw Self.damaged }
    guard Double(width) * Double(height) <= Double(mostMegapixels) * 1e6 else {
      throw Trouble(
        "its \(width) × \(height) pixels are past the limit of \(mostMegapixels) megapixels",
        Limits.remedy("render_megapixels"))
    }
  }

  /// Writes each page to the path that `output` gives for its number. Returns whether each states its resolution.
  package func writePages(to output: (Int) -> String) throws -> [Bool] {
    var stated: [Bool] = []
    var offset = 0
    repeat {
      var picture = Self.tiffs.contains(format) ? leptonica.readNextPage(path, &offset) : leptonica.read(path)
      guard picture != nil else { throw Self.damaged }
      defer { leptonica.destroy(&picture) }
      stated.append(try write(picture, to: output(stated.count + 1)))
    } while offset != 0
    return stated
  }

  private func write(_ picture: OpaquePointer?, to output: String) throws -> Bool {
    var pixels: (x: CInt, y: CInt) = (0, 0)
    var dpi: (x: CInt, y: CInt) = (0, 0)
    _ = leptonica.dimensions(picture, &pixels.x, &pixels.y, nil)
    _ = leptonica.resolution(picture, &dpi.x, &dpi.y)
    // Some programs write 1 for "unknown".
    let isStated = min(dpi.x, dpi.y) > 1
    func points(_ pixels: CInt, at dpi: CInt) -> Double {
      72 * Double(pixels) / (isStated ? Double(dpi) : Double(assumedDPI))
    }
    try Files.write(wrapped(picture), to: output)
    let document = try PDFDocument(path: output)
    document.stretchFirstPage(over: Rect(0, 0, points(pixels.x, at: dpi.x), points(pixels.y, at: dpi.y)))
    try Files.write(document.bytes(), to: output)
    return isStated
  }

  private func wrapped(_ picture: OpaquePointer?) throws -> [UInt8] {
    var opaque = leptonica.withoutAlpha(picture)
    defer { leptonica.destroy(&opaque) }
    // Programs disagree about whether a JPEG's four inks are inverted, so such a one is decoded.
    var compressed = format == Self.jpeg && channels < 4 ? leptonica.jpegAsItIs(path, 0) : nil
    if compressed == nil { _ = leptonica.compress(opaque, Self.deflated, 0, 0, &compressed) }
    var bytes: UnsafeMutablePointer<UInt8>?
    var count = 0
    guard leptonica.wrap(compressed, nil, &bytes, &count) == 0 else { throw Self.damaged }
    defer { leptonica.free(bytes) }
    return Array(UnsafeBufferPointer(start: bytes, count: count))
  }
}

extension PDFDocument {
  fileprivate func stretchFirstPage(over box: Rect) {
    let page = page(1)
    let stretch = Transform(from: page["MediaBox"].rect ?? box, to: box)
    let operators = Array("\(stretch.a.fixed(9)) 0 0 \(stretch.d.fixed(9)) 0 0 cm\n".utf8)
    page["Contents"].replaceData(operators + (page["Contents"].data(decoded: true) ?? []))
    page["MediaBox"] = rect(box)
  }
}

/// The functions of Leptonica's allheaders.h that Bolt calls.
private struct Leptonica {
  typealias Object = OpaquePointer?
  typealias Text = UnsafePointer<CChar>?
  typealias Out<Value> = UnsafeMutablePointer<Value>?

  let readHeader: @convention(c) (Text, Out<CInt>, Out<CInt>, Out<CInt>, Out<CInt>, Out<CInt>, Out<CInt>) -> CInt
  let read: @convention(c) (Text) -> Object
  let readNextPage: @convention(c) (Text, Out<Int>) -> Object
  let dimensions: @convention(c) (Object, Out<CInt>, Out<CInt>, Out<CInt>) -> CInt
  let resolution: @convention(c) (Object, Out<CInt>, Out<CInt>) -> CInt
  let withoutAlpha: @convention(c) (Object) -> Object
  let jpegAsItIs: @convention(c) (Text, CInt) -> Object
  let compress: @convention(c) (Object, CInt, CInt, CInt, Out<Object>) -> CInt
  let wrap: @convention(c) (Object, Text, Out<Out<UInt8>>, Out<Int>) -> CInt
  let destroy: @convention(c) (Out<Object>) -> Void
  let free: @convention(c) (UnsafeMutableRawPointer?) -> Void

  init() throws {
    let library = try LoadedLibrary(
      ["liblept.so.5", "libleptonica.so.6"],
      otherwise: BoltError("", "scans take Leptonica, which is not installed", "Install Debian's liblept5."))
    readHeader = try library.function("pixReadHeader")
    read = try library.function("pixRead")
    readNextPage = try library.function("pixReadFromMultipageTiff")
    dimensions = try library.function("pixGetDimensions")
    resolution = try library.function("pixGetResolution")
    withoutAlpha = try library.function("pixRemoveAlpha")
    jpegAsItIs = try library.function("l_generateJpegData")
    compress = try library.function("pixGenerateCIData")
    wrap = try library.function("cidConvertToPdfData")
    destroy = try library.function("pixDestroy")
    free = try library.function("lept_free")
    let setSeverity: @convention(c) (CInt) -> CInt = try library.function("setMsgSeverity")
    let writeDate: @convention(c) (CInt) -> Void = try library.function("l_pdfSetDateAndVersion")
    let silent: CInt = 6
    _ = setSeverity(silent)
    writeDate(0)
  }
}
