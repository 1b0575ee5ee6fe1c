import BoltJobs

/// Walks Annots → Rect → A → S → F.
struct LinkReader {
  private let document: PDFDocument
  private let destinations: Destinations
  private let layers: Layers

  /// The most actions that are read from one annotation.
  private static let longestChain = 64
  /// Bits of an annotation's /F (ISO 32000, 12.5.3).
  private static let hiddenFlag = 1 << 1, noViewFlag = 1 << 5
  /// A bit of a form field's /Ff (ISO 32000, 12.7.4.2).
  private static let pushButtonFlag = 1 << 16

  init(_ document: PDFDocument) {
    self.document = document
    destinations = Destinations(document)
    layers = Layers(document)
  }

  func links(onPage number: Int) -> [Link] {
    let page = document.page(number)
    let toDisplay = PageGeometry(page).toDisplay
    return page["Annots"].items.enumerated().flatMap { index, annotation -> [Link] in
      var place = Link()
      place.annotation = index
      place.rect = annotation["Rect"].rect.map { toDisplay($0) }
      place.isHidden = isHidden(annotation)
      return links(of: annotation, at: place)
    }
  }

  /// `place` is a link with no action yet, which says where the annotation is.
  private func links(of annotation: PDFObject, at place: Link) -> [Link] {
    switch annotation["Subtype"].name {
    case "Link": links(ofLink: annotation, at: place)
    case "Widget": links(ofField: annotation, at: place)
    default: []
    }
  }

  private func links(ofLink annotation: PDFObject, at place: Link) -> [Link] {
    let links = actions(from: [annotation["A"]]).map { self.link($0, at: place) }
    guard links.isEmpty else { return links }
    var link = place
    if !annotation["Dest"].isNull {
      link.action = .goto
      link.targetPage = destinations.page(of: annotation["Dest"])
    }
    return [link]
  }

  private func links(ofField field: PDFObject, at place: Link) -> [Link] {
    let flags = field.inherited("Ff").number?.whole ?? 0
    let isPushButton = flags & Self.pushButtonFlag != 0
    let onRelease = field["AA"]["U"]
    let onPress = field["AA"]["D"]
    let links = actions(from: [field["A"], onRelease, onPress]).map { link($0, at: place) }
    // Most form fields' scripts format or check a value; only a push button's are links.
    return links.filter { $0.action != .other && ($0.action != .javascript || isPushButton) }
  }

  /// Each action with those chained to it by /Next, once each.
  private func actions(from starts: [PDFObject]) -> [PDFObject] {
    var found: [PDFObject] = []
    var waiting = Array(starts.reversed())
    var seen = Set<Int>()
    while let action = waiting.popLast(), found.count < Self.longestChain {
      guard action.isDictionary, action.isDirect || seen.insert(action.id).inserted else { continue }
      found.append(action)
      waiting += action["Next"].oneOrMany.reversed()
    }
    return found
  }

  private func link(_ action: PDFObject, at place: Link) -> Link {
    var link = place
    switch action["S"].name {
    case "Launch":
      link.action = .launch
      link.written =
        fileName(action["F"]) ?? fileName(action["Win"]["F"]) ?? fileName(action["Unix"]) ?? fileName(action["Mac"])
    case "GoToR":
      link.action = .gotor
      link.written = fileName(action["F"])
      link.targetPage = action["D"].items.first?.number.map { $0.whole + 1 }
      link.destination = Destinations.name(of: action["D"])
    case "GoTo":
      link.action = .goto
      link.targetPage = destinations.page(of: action["D"])
    case "URI":
      link.action = .uri
      link.written = action["URI"].text.map(withBase)
    case "JavaScript": link.action = .javascript
    default: break
    }
    return link
  }

  /// A document may give a base for its relative URIs.
  private func withBase(_ uri: String) -> String {
    guard LinkPath.scheme(of: uri) == nil else { return uri }
    return (document.root["URI"]["Base"].text ?? "") + uri
  }

  /// /UF comes first: Acrobat fills /F with dots where a name is not Latin.
  private func fileName(_ specification: PDFObject) -> String? {
    let spellings =
      specification.isDictionary ? ["UF", "F", "Unix", "DOS", "Mac"].map { specification[$0] } : [specification]
    return spellings.lazy.compactMap { $0.text ?? $0.name }.first { !$0.isEmpty }
  }

  private func isHidden(_ annotation: PDFObject) -> Bool {
    let flags = annotation["F"].number?.whole ?? 0
    let isFlaggedHidden = flags & (Self.hiddenFlag | Self.noViewFlag) != 0
    return isFlaggedHidden || !layers.shows(annotation["OC"])
  }
}
