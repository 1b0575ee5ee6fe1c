import BoltBase
import CFreeType

/// Decodes the fonts and images that a page draws with, since poppler leaves out a broken one without a word.
struct PageAudit {
  private(set) var damage: [String]
  /// Of the images' data, whatever their order.
  private(set) var imageHash: UInt64 = 0, inlineImageHash: UInt64 = 0
  /// Whether any image is more than one flat color.
  private(set) var hasPicture: Bool
  private(set) var pixelCount = 0.0
  /// Images whose decoded data is at hand, which spares poppler its slower decoder.
  private(set) var decoded: [(image: PDFObject, picture: Picture)] = []

  /// For decoded images, in bytes. Larger ones are only measured, so that memory does not grow with them.
  private var room = 16 * 1024 * 1024

  init(_ drawing: PageDrawing) {
    damage = drawing.damage
    // What was not read may hold one.
    hasPicture = !drawing.content.isReadToEnd
    for font in drawing.fonts.distinct(by: { Self.file(of: $0)?.id }) { inspect(font: font) }
    for image in drawing.images { imageHash &+= inspect(image: image) }
    for (_, image) in drawing.inlineImages { inlineImageHash &+= inspect(image: image) }
    damage = damage.distinct
  }

  /// Returns its hash.
  private mutating func inspect(image: PDFObject) -> UInt64 {
    let picture = Picture(image, room: room)
    if !picture.isWhole { damage.append("an image is cut short or corrupt") }
    if !picture.isOneColor { hasPicture = true }
    pixelCount += ImageFormat(image).pixelCount
    if picture.samples != nil { decoded.append((image, picture)) }
    room -= picture.samples?.count ?? 0
    return picture.hash
  }

  nonisolated(unsafe) private static let freeType: FT_Library? = {
    var library: FT_Library?
    FT_Init_FreeType(&library)
    return library
  }()

  private static func file(of font: PDFObject) -> PDFObject? {
    let descriptor = (font["DescendantFonts"].items.first ?? font)["FontDescriptor"]
    return ["FontFile", "FontFile2", "FontFile3"].map { descriptor[$0] }.first(where: \.isStream)
  }

  private mutating func inspect(font: PDFObject) {
    guard let file = Self.file(of: font) else { return }
    let opens = StreamData(file).bytes.withUnsafeBufferPointer { bytes in
      var face: FT_Face?
      defer { FT_Done_Face(face) }
      return bytes.isEmpty || FT_New_Memory_Face(Self.freeType, bytes.baseAddress, bytes.count, 0, &face) == 0
    }
    if !opens { damage.append("the embedded font \(font["BaseFont"].name ?? "") is corrupt, so its text is not drawn") }
  }
}
