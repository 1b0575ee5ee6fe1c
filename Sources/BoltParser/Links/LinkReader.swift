import BoltCore
import BoltModel

/// Walks Annots → Rect → A → S → F.
struct LinkReader {
  private let document: PDFDocument, destinations: Destinations, layers: Layers
  private static let longestChain = 64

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

  private func links(of annotation: PDFObject, at place: Link) -> [Link] {
    switch annotation["Subtype"].name {
    case "Link":
      let links = actions(from: [annotation["A"]]).map { self.link($0, at: place) }
      guard links.isEmpty else { return links }
      var link = place
      if !annotation["Dest"].isNull {
        (link.action, link.targetPage) = (.goto, destinations.page(of: annotation["Dest"]))
      }
      return [link]
    case "Widget":
      // Most form fields' scripts format or check a value; only a push button's are links.
      let isPushButton = (annotation.inherited("Ff").number?.whole ?? 0) & 1 << 16 != 0
      return actions(from: [annotation["A"], annotation["AA"]["U"], annotation["AA"]["D"]]).map {
        self.link($0, at: place)
      }
      .filter { $0.action != .other && ($0.action != .javascript || isPushButton) }
    default: return []
    }
  }

  /// Each action with those chained to it by /Next, once each.
  private func actions(from starts: [PDFObject]) -> [PDFObject] {
    var found: [PDFObject] = []
    var waiting = Array(starts.reversed())
    var seen = Set<Int>()
    while let action = waiting.popLast(), found.count < Self.longestChain {
      guard action.isDictionary, action.id == 0 || seen.insert(action.id).inserted else { continue }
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
      (link.action, link.written) = (.gotor, fileName(action["F"]))
      link.targetPage = action["D"].items.first?.number.map { $0.whole + 1 }
      link.destination = Destinations.name(of: action["D"])
    case "GoTo": (link.action, link.targetPage) = (.goto, destinations.page(of: action["D"]))
    case "URI":
      link.action = .uri
      link.written = action["URI"].text.map { uri in
        LinkPath.scheme(of: uri) == nil ? (document.root["URI"]["Base"].text ?? "") + uri : uri
      }
    case "JavaScript": link.action = .javascript
    default: break
    }
    return link
  }

  /// /UF comes first: Acrobat fills /F with dots where a name is not Latin.
  private func fileName(_ specification: PDFObject) -> String? {
    let spellings =
      specification.isDictionary ? ["UF", "F", "Unix", "DOS", "Mac"].map { specification[$0] } : [specification]
    return spellings.lazy.compactMap { $0.text ?? $0.name }.first { !$0.isEmpty }
  }

  private func isHidden(_ annotation: PDFObject) -> Bool {
    let hiddenOrNoView = 2 | 32
    return (annotation["F"].number?.whole ?? 0) & hiddenOrNoView != 0 || !layers.shows(annotation["OC"])
  }
}
