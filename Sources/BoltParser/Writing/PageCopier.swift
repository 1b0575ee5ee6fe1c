import BoltCore

/// A heading in a PDF's outline.
package struct Bookmark: Sendable, Codable {
  package var title = "", page = 1, children: [Bookmark] = []

  package init() {}
  package init(_ title: String, page: Int, children: [Bookmark] = []) {
    (self.title, self.page, self.children) = (title, page, children)
  }
}

extension PDFDocument {
  /// Appends pages of another document, looking as they do there, with their georeferencing, markup and layers.
  /// `disarming` gives the annotations of a page that are to lose their actions. All keep their positions.
  package func append(pages numbers: [Int], of source: PDFDocument, disarming: (Int) -> Set<Int>) {
    let foreign = ["Type", "Parent", "Annots", "Resources", "B", "StructParents", "Thumb"]
    for number in numbers {
      let page = source.page(number)
      let disarmed = disarming(number)
      let annotations = page["Annots"].items.enumerated().map { index, annotation in
        disarmed.contains(index) ? annotation.shallowCopy { !Self.actionKeys.contains($0) }.indirect : annotation
      }
      let entries = (page.keys.filter { !foreign.contains($0) } + Self.inheritedKeys).distinct
      let names = PageDrawing(page, tolerance: 0, imagesIn: PDFDocument()).usedNames
      let copy = addPage(like: page, entries: entries, using: names, annotations: annotations)
      if copy["OutputIntents"].isNull, source.root["OutputIntents"].isArray {
        copy["OutputIntents"] = adopt(source.root["OutputIntents"])
      }
      adoptFormFields(copy["Annots"].items.filter { $0["Subtype"].name == "Widget" }, of: source)
    }
    adoptLayers(of: source)
  }

  /// Completes a document made by `append`, once its links are in place.
  package func finishAssembly() {
    let pages = (0..<pageCount).map { page($0 + 1) }
    for page in pages where page["Annots"].isArray {
      page["Annots"] = array(page["Annots"].items.filter { $0.isDictionary && !Self.isSpentLink($0) })
    }
    // Many viewers look for the colors' profile only in the catalog, where it holds for every page.
    if let intents = pages.first?["OutputIntents"], pages.allSatisfy({ $0["OutputIntents"].id == intents.id }) {
      root["OutputIntents"] = intents
    }
  }

  private static let actionKeys = ["A", "AA", "Dest"]
  private static let inheritedKeys = ["MediaBox", "CropBox", "Rotate"]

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
    let resources = page.inherited("Resources").shallowCopy()
    if let names {
      for kind in Resources.Kind.allCases where resources[kind.rawValue].isDictionary {
        resources[kind.rawValue] = resources[kind.rawValue].shallowCopy {
          names.contains(Resources.Name(kind: kind, text: $0))
        }
      }
    }
    for key in entries { draft[key] = Self.inheritedKeys.contains(key) ? page.inherited(key) : page[key] }
    draft["Resources"] = resources
    if !annotations.isEmpty { draft["Annots"] = source.array(annotations) }
    let copy = adopt(draft)
    copy["Type"] = name("Page")
    append(page: copy)
    return copy
  }

  /// A field without an appearance of its own is drawn with the fonts and defaults of its document's form.
  private func adoptFormFields(_ widgets: [PDFObject], of source: PDFDocument) {
    let theirs = source.root["AcroForm"]
    guard !widgets.isEmpty, theirs.isDictionary else { return }
    let defaults = adopt(theirs.shallowCopy { ["DA", "DR", "Q", "NeedAppearances"].contains($0) })
    if !root["AcroForm"].isDictionary { root["AcroForm"] = defaults }
    let fields = widgets.map { widget in
      let ancestors = sequence(first: widget) { $0["Parent"].isDictionary ? $0["Parent"] : nil }
      return Array(ancestors.prefix(64)).last ?? widget
    }
    root["AcroForm"]["Fields"] = array((root["AcroForm"]["Fields"].items + fields.map(\.indirect)).distinct(by: \.id))
  }

  package func setOutline(_ bookmarks: [Bookmark], title: String) {
    func attach(_ children: [Bookmark], to parent: PDFObject, isOpen: Bool) {
      let items = children.map {
        dictionary(["Title": text($0.title), "Parent": parent, "Dest": destination(page: $0.page)]).indirect
      }
      guard let first = items.first, let last = items.last else { return }
      for (item, next) in zip(items, items.dropFirst()) { (item["Next"], next["Prev"]) = (next, item) }
      for (item, child) in zip(items, children) { attach(child.children, to: item, isOpen: false) }
      (parent["First"], parent["Last"], parent["Count"]) = (
        first, last, number(Double(isOpen ? items.count : -items.count))
      )
    }
    let outline = dictionary(["Type": name("Outlines")]).indirect
    attach(bookmarks, to: outline, isOpen: true)
    (root["Outlines"], root["PageMode"]) = (outline, name("UseOutlines"))
    trailer["Info"] = dictionary(["Title": text(title)]).indirect
  }
}
