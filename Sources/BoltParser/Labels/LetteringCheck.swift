import BoltCore
import BoltModel

extension Lettering {
  /// `hasPicture` is false if the page's images are all flat color, and so hold no lettering.
  init(of recording: PageRecording, content: PageContent, frame: MapFrame, hasPicture: Bool) {
    let onMap = content.labels.filter { $0.zone == .map }
    let letters = onMap.reduce(0) { $0 + $1.text.unicodeScalars.count { $0 != "\u{FFFD}" } }
    let unknown = recording.glyphs.filter {
      $0.isVisible && $0.isUndecodable && recording.fonts[$0.font]?.isSymbolic == false
        && frame.zone(of: $0.center) == .map
    }
    // One marker repeated is not lettering, and neither are the halos of real text.
    let text = SpatialGrid(side: 40, boxes: onMap.map(\.rect))
    let outlines = recording.shapes.filter { shape in
      shape.isLetterLike && frame.holds(shape.box)
        && !text.items(near: shape.box).contains { onMap[$0].rect.touches(shape.box) }
    }
    let pictured = recording.picturedArea(in: frame.box)
    // A flat color is only a background if a map is drawn over it.
    let isBackground = !hasPicture && !(onMap.isEmpty && content.strokes.isEmpty)
    if unknown.count > letters, Set(unknown.map(\.code)).count >= 8 {
      self = .undecodable
    } else if Set(outlines.map(\.vertices)).count >= 4, letters == 0 || outlines.count > 10 * onMap.count {
      self = .outlines
    } else if !isBackground, pictured > 0.5 * frame.box.area, !Self.areTheMapsOwn(onMap, in: content) {
      self = .pixels
    } else {
      self = onMap.isEmpty ? .nothing : .text
    }
  }

  /// Whether text over a picture is the map's labels, rather than a stamp or a credit line over a scan.
  private static func areTheMapsOwn(_ labels: [Label], in content: PageContent) -> Bool {
    let streets = labels.filter { namesStreet($0.text) }
    let addressLike = labels.count { $0.text.utf8.first?.isDigit == true || namesStreet($0.text) }
    if addressLike >= 2 || Set(labels.map(\.text)).count >= 5 { return true }
    // A rural sheet may name a single road. Unlike a scan, it then draws that road, and has text in its margin.
    return content.labels.contains { $0.zone == .margin }
      && streets.contains { street in content.strokes.contains { runs($0, beside: street) } }
  }

  /// ASH ST, ASH ST W or HIGHWAY 124.
  private static func namesStreet(_ text: String) -> Bool {
    var words = text.lowercased().words
    if words.count > 2, words.last.flatMap({ StreetWords.directions[$0] }) != nil { words.removeLast() }
    guard let last = words.last else { return false }
    let beforeLast = words.dropLast().last.flatMap { StreetWords.types[$0] }
    return StreetWords.isType(last) || (last.count <= 3 && ["hwy", "rte", "rd"].contains(beforeLast))
  }

  private static func runs(_ stroke: Stroke, beside label: Label) -> Bool {
    let center = label.rect.center
    return zip(stroke.points, stroke.points.dropFirst()).contains {
      center.nearest(onSegmentFrom: $0, to: $1).distance(to: center) < 2 * label.size + stroke.width
    }
  }
}
