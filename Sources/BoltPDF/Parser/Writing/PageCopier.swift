import BoltBase

extension PDFDocument {
  private static let actionKeys = ["A", "AA", "Dest"]
  private static let inheritedKeys = ["MediaBox", "CropBox", "Rotate"]
  /// A page's entries that are made anew for its copy, or that belong to the document it came from.
  private static let uncopiedKeys = ["Type", "Parent", "Annots", "Resources", "B", "StructParents", "Thumb"]

  /// Appends pages of another document, looking as they do there, with their georeferencing, markup and layers.
  /// `disarming` gives the annotations of a page that are to lose their actions. All keep their positions.
  func append(pages numbers: [Int], of source: PDFDocument, disarming: (Int) -> Set<Int>) {
    let isPart = numbers.count < source.pageCount
    for number in numbers { append(copyOf: source.page(number), disarming: disarming(number), pruning: isPart) }
    adoptLayers(of: source)
  }

  /// `pruning` leaves out the fonts and images that only other pages use, which takes reading all that the page draws.
  private func append(copyOf page: PDFObject, disarming disarmed: Set<Int>, pruning: Bool) {
    let source = page.document
    let annotations = page["Annots"].items.enumerated().map { index, annotation in
      disarmed.contains(index) ? annotation.shallowCopy { !Self.actionKeys.contains($0) }.indirect : annotation
    }
    let entries = (page.keys.filter { !Self.uncopiedKeys.contains($0) } + Self.inheritedKeys).distinct
    let names = pruning ? PageDrawing(page, tolerance: 0, imagesIn: PDFDocument()).usedNames : nil
    let copy = addPage(like: page, entries: entries, using: names, annotations: annotations)
    if copy["OutputIntents"].isNull, source.root["OutputIntents"].isArray {
      copy["OutputIntents"] = adopt(source.root["OutputIntents"])
    }
    adoptFormFields(copy["Annots"].items.filter { $0["Subtype"].name == "Widget" }, of: source)
  }

  /// Completes a document made by `append`, once its links are in place.
  func finishAssembly() {
    let pages = (0..<pageCount).map { page($0 + 1) }
    for page in pages where page["Annots"].isArray {
      page["Annots"] = array(page["Annots"].items.filter { $0.isDictionary && !Self.isSpentLink($0) })
    }
    // Many viewers look for the colors' profile only in the catalog, where it holds for every page.
    if let intents = pages.first?["OutputIntents"], pages.allSatisfy({ $0["OutputIntents"].id == intents.id }) {
      root["OutputIntents"] = intents
    }
  }

  /// A link that neither leads anywhere nor draws anything. Without a word on its border, it has one.
  private static func isSpentLink(_ annotation: PDFObject) -> Bool {
    guard annotation["Subtype"].name == "Link", actionKeys.allSatisfy({ annotation[$0].isNull }) else { return false }
    let width = annotation["BS"].isDictionary ? annotation["BS"]["W"] : annotation["Border"].items.dropFirst(2).first
    return width?.number == 0 && annotation["AP"].isNull
  }

  /// Appends a page with these entries of another document's page. With `names`, it has no other fonts and images.
  func addPage(like page: PDFObject, entries: [String], using names: Set<Resources.Name>?, annotations: [PDFObject])
    -> PDFObject
  {
    let source = page.document
    let draft = source.dictionary()
    for key in entries { draft[key] = Self.inheritedKeys.contains(key) ? page.inherited(key) : page[key] }
    draft["Resources"] = Self.resources(of: page, keeping: names)
    if !annotations.isEmpty { draft["Annots"] = source.array(annotations) }
    let copy = adopt(draft)
    copy["Type"] = name("Page")
    append(page: copy)
    return copy
  }

  private static func resources(of page: PDFObject, keeping names: Set<Resources.Name>?) -> PDFObject {
    let resources = page.inherited("Resources").shallowCopy()
    guard let names else { return resources }
    for kind in Resources.Kind.allCases where resources[kind.rawValue].isDictionary {
      resources[kind.rawValue] = resources[kind.rawValue].shallowCopy {
        names.contains(Resources.Name(kind: kind, text: $0))
      }
    }
    return resources
  }

  /// A field without an appearance of its own is drawn with the fonts and defaults of its document's form.
  private func adoptFormFields(_ widgets: [PDFObject], of source: PDFDocument) {
    let theirs = source.root["AcroForm"]
    guard !widgets.isEmpty, theirs.isDictionary else { return }
    let defaults = adopt(theirs.shallowCopy { ["DA", "DR", "Q", "NeedAppearances"].contains($0) })
    if !root["AcroForm"].isDictionary { root["AcroForm"] = defaults }
    let fields = root["AcroForm"]["Fields"].items + widgets.map(Self.topField).map(\.indirect)
    root["AcroForm"]["Fields"] = array(fields.distinct(by: \.id))
  }

  private static func topField(of widget: PDFObject) -> PDFObject {
    let ancestors = sequence(first: widget) { $0["Parent"].isDictionary ? $0["Parent"] : nil }
    return Array(ancestors.prefix(PDFObject.longestAncestry)).last ?? widget
  }
}
