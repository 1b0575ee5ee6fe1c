import BoltBase
import BoltGraphics
import BoltStore
import BoltSystem

/// The frame of an HTML report: one file, with no script and nothing to fetch.
enum ReportPage {
  static func document(title: String, summary: String, isGood: Bool, body: Markup) -> String {
    let page: Markup = """
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <title>\(title)</title><style>\(style)</style></head>
      <body><h1>\(title)</h1><p class="summary \(isGood ? "good" : "error")">\(summary)</p>
      \(body)
      </body></html>
      """
    return page.text
  }

  /// Empty without any rows.
  static func list(_ title: String, state: String, _ rows: [(subject: String, text: String)]) -> Markup {
    guard !rows.isEmpty else { return "" }
    let paragraphs = rows.map { "<p><b>\($0.subject)</b> \($0.text)</p>" as Markup }
    return #"<h2>\#(title)</h2><article class="\#(state)"><div>\#(paragraphs)</div></article>"#
  }

  /// A picture with shapes over it, in the page's own coordinates.
  static func figure(_ crop: Crop, description: String, shapes: [Markup]) throws -> Markup {
    let data = try PNG.encode(crop.bitmap, palette: Palette(crop.bitmap)).base64
    let rect = crop.rect
    return """
      <div class="map"><img alt="\(description)" src="data:image/png;base64,\(Markup(stringLiteral: data))">
      <svg viewBox="\(rect.x0) \(rect.y0) \(rect.width) \(rect.height)" preserveAspectRatio="none">\(shapes)</svg></div>
      """
  }

  static func box(_ rect: Rect, state: String, title: String = "") -> Markup {
    // A box without area would not be drawn at all.
    let size: Markup = #"width="\#(max(1, rect.width))" height="\#(max(1, rect.height))""#
    return #"<rect class="\#(state)" x="\#(rect.x0)" y="\#(rect.y0)" \#(size)><title>\#(title)</title></rect>"#
  }

  static func line(_ points: [Point], state: String, width: Double) -> Markup {
    let numbers = points.map { "\($0.x),\($0.y)" as Markup }
    return #"<polyline class="\#(state)" stroke-width="\#(width)" points="\#(numbers)"/>"#
  }

  private static let style: Markup = """
    body { font: 16px/1.45 system-ui, sans-serif; color: #1b2027; max-width: 1100px; margin: 2rem auto; padding: 0 1rem }
    h1 { margin: 0 0 .5rem; font-size: 1.7rem } h2 { margin: 2rem 0 .6rem; font-size: 1.2rem }
    .good { --tone: #1b7f3b } .error { --tone: #c62828 } .warning { --tone: #b26a00 } .info { --tone: #1e5aa8 }
    .summary { font-size: 1.15rem; font-weight: 600; color: var(--tone); margin: 0 }
    .map { position: relative; border: 1px solid #c9ced6; line-height: 0 } .map img { width: 100% }
    .map svg { position: absolute; inset: 0; width: 100%; height: 100% }
    rect { fill: var(--tone); fill-opacity: .25; stroke: var(--tone); stroke-width: 3; vector-effect: non-scaling-stroke }
    rect.outline { fill: none; stroke-width: 2 } rect.good { fill-opacity: .08; stroke-width: 1 } rect.warning { stroke-dasharray: 8 4 }
    polyline { fill: none; stroke: var(--tone); stroke-opacity: .7; stroke-linecap: round } polyline.name { stroke-opacity: .25 }
    .layout { display: block; width: 100%; max-height: 340px; overflow: visible }
    .key span { border-left: 1em solid var(--tone); padding: 0 1.2em 0 .4em }
    article { display: flex; flex-wrap: wrap; gap: 1rem; margin: .7rem 0; padding: .8rem 1rem; break-inside: avoid;
      border: 1px solid #dde1e7; border-left: 5px solid var(--tone); border-radius: 6px }
    article > div { flex: 1 1 320px; align-self: start; min-width: 0 } article p { margin: .2rem 0; overflow-wrap: anywhere }
    article b { color: var(--tone) } small { color: #59616d }
    .pair { display: grid; grid-template-columns: 1fr 1fr; gap: .8rem }
    """
}
