import BoltBase

extension PDFDocument {
  /// Switches the layers that came along with a page of `source` as they are there. An atlas may have twenty layers
  /// for each of its pages, so copying them all would cost more than the page.
  func switchLayers(asIn source: PDFDocument) {
    guard source.root["OCProperties"].isDictionary else { return }
    let present = allObjects.filter(Self.looksLikeLayer)
    let hidden = Layers(source).hidden.sorted { $0.key < $1.key }.map(\.value)
    let off = hidden.filter(\.isDictionary).map(adopt)
    let all = (present + off).distinct(by: \.id)
    root["OCProperties"] = dictionary(["OCGs": array(all), "D": dictionary(["OFF": array(off)])])
  }

  /// Adds another document's layers, each on or off as it is when that document opens.
  func adoptLayers(of source: PDFDocument) {
    let layers = source.root["OCProperties"]["OCGs"].items.filter { $0.isDictionary && !$0.isDirect }
    guard !layers.isEmpty else { return }
    let existing = root["OCProperties"]
    let copies = layers.map(adopt)
    let existingCount = existing["OCGs"].items.count
    if existingCount > 0 { numberNames(of: copies, from: existingCount + 1) }

    let states = Layers(source, usage: false)
    let off = existing["D"]["OFF"].items + layers.filter { !states.shows($0) }.map(adopt)
    let all = existing["OCGs"].items + copies
    // These say which layers show only in print, or only at some zooms.
    let usageRules = existing["D"]["AS"].items + source.root["OCProperties"]["D"]["AS"].items.map(adopt)
    let start = dictionary(["Order": array(all), "OFF": array(off)])
    if !usageRules.isEmpty { start["AS"] = array(usageRules) }
    root["OCProperties"] = dictionary(["OCGs": array(all), "D": start])
  }

  private static func looksLikeLayer(_ object: PDFObject) -> Bool {
    object["Type"].isNull ? object["Name"].text != nil : object["Type"].name == "OCG"
  }

  /// MuPDF takes layers that look alike for one, and then shows all but the first.
  private func numberNames(of layers: [PDFObject], from first: Int) {
    for (layer, number) in zip(layers, first...) {
      layer["Name"] = text("\(layer["Name"].text ?? "Layer") (\(number))")
    }
  }
}
