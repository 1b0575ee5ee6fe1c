/// A page's content streams, tidied, with everything that they draw with.
struct PageDrawing {
  private(set) var content = ContentTidier.Result()
  /// Forms that have to be drawn from other bytes than their own.
  private(set) var rewrittenForms: [(form: PDFObject, content: ContentTidier.Result)] = []
  private(set) var fonts: [PDFObject] = []
  private(set) var images: [PDFObject] = []
  private(set) var inlineImages: [(name: String, image: PDFObject)] = []
  private(set) var damage: [String] = []
  /// Which of the page's resources are used. Nil if that is not certain.
  private(set) var usedNames: Set<Resources.Name>? = []

  /// Damage counts in the map itself. Glyphs, patterns, masks and markup are read only for the names that they use.
  private enum Role { case map, accessory }

  /// Forms within forms are followed no deeper than this.
  private static let deepestNesting = 100
  private let document: PDFDocument
  /// Object ids.
  private var seen: [Role: Set<Int>] = [:]

  /// `tolerance` is how far curves may move, in the page's units. Inline images are made in `document`. `onWhite` says that
  /// it is only to be drawn, on white.
  init(_ page: PDFObject, tolerance: Double, imagesIn document: PDFDocument, onWhite: Bool = false) {
    self.document = document
    let streams = page["Contents"].oneOrMany
    // qpdf drops an entry that refers to a missing object, but keeps that object's number.
    let refersToNothing = streams.isEmpty && !page["Contents"].isDirect
    if refersToNothing || streams.contains(where: { !$0.isStream }) {
      damage.append("the page's drawing is missing from the file")
    }
    let own = page.inherited("Resources")
    let resources = Resources().entering(own)
    content = read(streams.filter(\.isStream), tolerance: tolerance, resources: resources, role: .map, onWhite: onWhite)
    usedNames?.formUnion(content.names)
    follow(content, own: own, resources: resources, role: .map, depth: 0)
    for appearance in page["Annots"].items.flatMap(Self.appearances) {
      visit(appearance, from: resources, role: .accessory, depth: 0)
    }
  }

  /// An annotation has one, or one for each of its states.
  private static func appearances(of annotation: PDFObject) -> [PDFObject] {
    let normal = annotation["AP"]["N"]
    return normal.isStream ? [normal] : normal.keys.map { normal[$0] }
  }

  private mutating func read(
    _ streams: [PDFObject], tolerance: Double, resources: Resources, role: Role, onWhite: Bool = false
  )
    -> ContentTidier.Result
  {
    let parts = streams.map { StreamData($0) }
    let bytes = parts.count == 1 ? parts[0].bytes : Array(parts.map(\.bytes).joined(separator: "\n".utf8))
    let tidied = ContentTidier.tidy(
      bytes, tolerance: tolerance, resources: resources, imagesIn: document, onWhite: onWhite)
    // A wrong checksum counts only if the drawing has faults too.
    let isCorrupt = parts.contains { $0.state == .broken || ($0.state == .wrongChecksum && tidied.repairs > 0) }
    let cause = isCorrupt ? "the drawing is cut short or corrupt" : tidied.damage
    if !tidied.isTidied || cause != nil { usedNames = nil }
    if role == .map {
      inlineImages += tidied.inlineImages
      if let cause { damage.append(cause) }
    }
    return tidied
  }

  /// Visits all that a stream draws with. `own` is its own dictionary of resources, the innermost of `resources`.
  private mutating func follow(
    _ stream: ContentTidier.Result, own: PDFObject, resources: Resources, role: Role, depth: Int
  ) {
    // What was not read may use anything that is listed.
    let listed = stream.isReadToEnd ? [] : Self.fontsAndObjects(in: own)
    for name in stream.names.union(listed).sorted() {
      let isBorrowed = own[name.kind.rawValue][name.text].isNull
      if isBorrowed { usedNames?.insert(name) }
      follow(name, resources: resources, role: role, depth: depth)
    }
    for name in stream.graphicsStates {
      guard let mask = resources.find(name, among: "ExtGState")?["SMask"]["G"] else { continue }
      visit(mask, from: resources, role: .accessory, depth: depth)
    }
  }

  private static func fontsAndObjects(in resources: PDFObject) -> [Resources.Name] {
    [Resources.Kind.font, .object].flatMap { kind in
      resources[kind.rawValue].keys.map { Resources.Name(kind: kind, text: $0) }
    }
  }

  private mutating func follow(_ name: Resources.Name, resources: Resources, role: Role, depth: Int) {
    let found = resources.find(name) ?? document.null
    switch name.kind {
    case .font:
      if role == .map { fonts.append(found) }
      // A Type 3 font's glyphs are content streams.
      for glyph in found["CharProcs"].keys {
        visit(found["CharProcs"][glyph], own: found["Resources"], from: resources, role: .accessory, depth: depth)
      }
    case .object where !found.isStream:
      if role == .map { damage.append("the image or form \(name.text) is missing from the file") }
    case .object where found["Subtype"].name == "Image":
      if role == .map, isNew(found, as: role) { images += [found, found["SMask"]].filter(\.isStream) }
    case .object: visit(found, from: resources, role: role, depth: depth)
    case .pattern: visit(found, from: resources, role: .accessory, depth: depth)
    case .shading: break
    }
  }

  private mutating func visit(_ stream: PDFObject, own: PDFObject? = nil, from outer: Resources, role: Role, depth: Int)
  {
    guard stream.isStream, isNew(stream, as: role) else { return }
    guard depth < Self.deepestNesting else {
      usedNames = nil
      return
    }
    let own = own ?? stream["Resources"]
    let resources = outer.entering(own)
    let tidied = read([stream], tolerance: 0, resources: resources, role: role)
    let needsRewriting = tidied.repairs > 0 || !tidied.inlineImages.isEmpty
    if role == .map, tidied.isTidied, needsRewriting { rewrittenForms.append((stream, tidied)) }
    follow(tidied, own: own, resources: resources, role: role, depth: depth + 1)
  }

  private mutating func isNew(_ object: PDFObject, as role: Role) -> Bool {
    seen[role, default: []].insert(object.id).inserted
  }
}
