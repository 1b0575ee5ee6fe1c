import BoltCore

/// Which of a document's layers show when it opens.
struct Layers {
  /// By object id. The objects last only until the document releases its own; the ids stay good.
  fileprivate let hidden: [Int: PDFObject]
  private static let deepestExpression = 50

  /// Without `usage`, the rules that switch layers for viewing or printing are left aside.
  init(_ document: PDFDocument, usage: Bool = true) {
    let properties = document.root["OCProperties"]
    let start = properties["D"]
    var hidden: [Int: PDFObject] = [:]
    func hide(_ layers: [PDFObject]) { for layer in layers where layer.id != 0 { hidden[layer.id] = layer } }
    if start["BaseState"].name == "OFF" {
      hide(properties["OCGs"].items)
      for layer in start["ON"].items { hidden[layer.id] = nil }
    }
    hide(start["OFF"].items)
    for rule in start["AS"].items
    where usage && rule["Event"].name == "View" && rule["Category"].items.contains(where: { $0.name == "View" }) {
      hide(rule["OCGs"].items.filter { $0["Usage"]["View"]["ViewState"].name == "OFF" })
    }
    // A layer that the document does not list cannot be switched off.
    let listed = hidden.isEmpty ? [] : Set(properties["OCGs"].items.map(\.id))
    self.hidden = hidden.filter { listed.contains($0.key) }
  }

  /// `condition` is an /OC entry: a layer, or a rule over several.
  func shows(_ condition: PDFObject) -> Bool {
    guard condition["Type"].name == "OCMD" else { return hidden[condition.id] == nil }
    if condition["VE"].isArray { return holds(condition["VE"], depth: 0) }
    let members = condition["OCGs"].oneOrMany.filter(\.isDictionary)
    let off = members.count { hidden[$0.id] != nil }
    guard !members.isEmpty else { return true }
    switch condition["P"].name {
    case "AllOn": return off == 0
    case "AnyOff": return off > 0
    case "AllOff": return off == members.count
    default: return off < members.count
    }
  }

  /// As in poppler, an expression that makes no sense hides nothing.
  private func holds(_ expression: PDFObject, depth: Int) -> Bool {
    guard expression.isArray else { return hidden[expression.id] == nil }
    guard depth <= Self.deepestExpression else { return true }
    let operands = expression.items.dropFirst()
    switch expression.items.first?.name {
    case "And": return operands.allSatisfy { holds($0, depth: depth + 1) }
    case "Or": return operands.contains { holds($0, depth: depth + 1) }
    case "Not" where operands.count == 1: return !holds(operands[1], depth: depth + 1)
    default: return true
    }
  }
}

extension PDFDocument {
  /// Switches the layers that came along with a page of `source` as they are there. An atlas may have twenty layers
  /// for each of its pages, so copying them all would cost more than the page.
  func switchLayers(asIn source: PDFDocument) {
    guard source.root["OCProperties"].isDictionary else { return }
    let present = allObjects.filter { $0["Type"].name == "OCG" || ($0["Type"].isNull && $0["Name"].text != nil) }
    let off = Layers(source).hidden.sorted { $0.key < $1.key }.map(\.value).filter(\.isDictionary).map(adopt)
    let all = (present + off).distinct(by: \.id)
    root["OCProperties"] = dictionary(["OCGs": array(all), "D": dictionary(["OFF": array(off)])])
  }

  /// Adds another document's layers, each on or off as it is when that document opens.
  func adoptLayers(of source: PDFDocument) {
    let layers = source.root["OCProperties"]["OCGs"].items.filter { $0.isDictionary && $0.id != 0 }
    guard !layers.isEmpty else { return }
    let existing = root["OCProperties"]
    let copies = layers.map(adopt)
    // MuPDF takes layers that look alike for one, and then shows all but the first.
    if case let count = existing["OCGs"].items.count, count > 0 {
      for (copy, number) in zip(copies, (count + 1)...) {
        copy["Name"] = text("\(copy["Name"].text ?? "Layer") (\(number))")
      }
    }
    let states = Layers(source, usage: false)
    let off = existing["D"]["OFF"].items + layers.filter { !states.shows($0) }.map(adopt)
    let all = existing["OCGs"].items + copies
    // These say which layers show only in print, or only at some zooms.
    let usageRules = existing["D"]["AS"].items + source.root["OCProperties"]["D"]["AS"].items.map(adopt)
    let start = dictionary(["Order": array(all), "OFF": array(off)])
    if !usageRules.isEmpty { start["AS"] = array(usageRules) }
    root["OCProperties"] = dictionary(["OCGs": array(all), "D": start])
  }
}
