/// Which of a document's layers show when it opens.
struct Layers {
  /// By object id. The objects last only until the document releases its own; the ids stay good.
  let hidden: [Int: PDFObject]
  /// An expression may refer to itself.
  private static let deepestExpression = 50

  /// Without `usage`, the rules that switch layers for viewing or printing are left aside.
  init(_ document: PDFDocument, usage: Bool = true) {
    let properties = document.root["OCProperties"]
    let start = properties["D"]
    var hidden: [Int: PDFObject] = [:]
    func hide(_ layers: [PDFObject]) { for layer in layers where !layer.isDirect { hidden[layer.id] = layer } }
    if start["BaseState"].name == "OFF" {
      hide(properties["OCGs"].items)
      for layer in start["ON"].items { hidden[layer.id] = nil }
    }
    hide(start["OFF"].items)
    for rule in start["AS"].items where usage && Self.isForViewing(rule) {
      hide(rule["OCGs"].items.filter { $0["Usage"]["View"]["ViewState"].name == "OFF" })
    }
    // A layer that the document does not list cannot be switched off.
    let listed = hidden.isEmpty ? [] : Set(properties["OCGs"].items.map(\.id))
    self.hidden = hidden.filter { listed.contains($0.key) }
  }

  private static func isForViewing(_ rule: PDFObject) -> Bool {
    rule["Event"].name == "View" && rule["Category"].items.contains { $0.name == "View" }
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
