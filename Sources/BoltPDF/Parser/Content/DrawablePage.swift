import BoltBase

/// One page as a small PDF of its own, ready for poppler: tidied, without links, and with its boxes made plain.
/// Poppler never sees the original, so what is read, drawn and linked agree on what the page is.
package struct DrawablePage {
  package let bytes: [UInt8]
  let bounds: Rect
  /// Displayed points for each unit of the page in `bytes`.
  let scale: Double
  package let damage: [String]
  let imageHash: UInt64
  let inlineImageHash: UInt64
  /// Whether any image is more than one flat color.
  let hasPicture: Bool
  /// Of all its images.
  let pixelCount: Double

  /// `tolerance` is how far, in points, the curves of a halo may move. Without `forPixels`, images stay compressed.
  package init(_ document: PDFDocument, page number: Int, tolerance: Double, forPixels: Bool) throws {
    let page = document.page(number)
    let geometry = PageGeometry(page)
    let single = PDFDocument()
    let drawing = PageDrawing(page, tolerance: tolerance / geometry.userUnit, imagesIn: single, onWhite: forPixels)
    let audit = PageAudit(drawing)
    let markup = page["Annots"].items.filter { $0.isDictionary && $0["Subtype"].name != "Link" }
    let copy = single.addPage(like: page, entries: ["Group"], using: drawing.usedNames, annotations: markup)
    copy["MediaBox"] = single.rect(geometry.crop)
    copy["Rotate"] = single.number(Double(geometry.rotation))
    Self.put(drawing, on: copy, forPixels: forPixels)
    if forPixels {
      for (image, picture) in audit.decoded { Self.replace(single.adopt(image), with: picture) }
    }
    single.switchLayers(asIn: document)
    let hasFormFields = markup.contains { $0["Subtype"].name == "Widget" }
    if hasFormFields, document.root["AcroForm"].isDictionary {
      single.root["AcroForm"] = single.adopt(document.root["AcroForm"])
    }

    bytes = try single.bytes(quickly: true)
    bounds = geometry.bounds
    scale = geometry.userUnit
    damage = audit.damage
    imageHash = audit.imageHash
    inlineImageHash = audit.inlineImageHash
    hasPicture = audit.hasPicture
    pixelCount = audit.pixelCount
  }

  /// Poppler lays out a page's text as it draws, for selecting. Saying that all of it reads as nothing spares that.
  private static let wordless = Array("/Span << /ActualText () >> BDC\n".utf8)

  /// Has a copied page, and its forms, draw from the tidied streams.
  private static func put(_ drawing: PageDrawing, on page: PDFObject, forPixels: Bool) {
    let document = page.document
    let sparesTextLayout = forPixels && drawing.content.isTidied
    let streams = sparesTextLayout ? [wordless, drawing.content.bytes] : [drawing.content.bytes]
    page["Contents"] = document.array(streams.map(document.stream))
    add(drawing.content.inlineImages, to: page)
    for (form, content) in drawing.rewrittenForms {
      let copy = document.adopt(form)
      copy.replaceData(content.bytes)
      add(content.inlineImages, to: copy)
    }
  }

  /// `owner` is a page or a form. Others may share its resources, so it gets a copy.
  private static func add(_ images: [(name: String, image: PDFObject)], to owner: PDFObject) {
    let resources = owner["Resources"].shallowCopy()
    resources["XObject"] = resources["XObject"].shallowCopy()
    for (name, image) in images { resources["XObject"][name] = image }
    owner["Resources"] = resources
  }

  private static func replace(_ image: PDFObject, with picture: Picture) {
    guard let samples = picture.samples else { return }
    image.replaceData(samples)
    guard picture.isOneColor else { return }
    for side in ["Width", "Height"] { image[side] = image.document.number(1) }
  }
}
