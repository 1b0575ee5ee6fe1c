import BoltBase
import BoltJobs
import BoltPlaces

/// Tells how a map's labels are drawn, and so whether a search can find them.
struct LetteringCheck {
  private let recording: PageRecording
  private let content: PageContent
  private let frame: MapFrame
  private let hasPicture: Bool
  private let mapLabels: [Label]

  // One marker repeated is not lettering, so it takes this many different glyphs, or outlines.
  private static let fewestUnknownCharacters = 8
  private static let fewestOutlineShapes = 4
  /// Beside readable text, it takes more than this many outlines for each label.
  private static let mostOutlinesPerLabel = 10
  /// A picture that covers more of the frame than this may be the map itself.
  private static let scanShare = 0.5
  // Either of these shows that the text over a picture labels it.
  private static let fewestAddressLabels = 2
  private static let fewestDifferentLabels = 5
  /// The most characters of a route's number.
  private static let longestRouteNumber = 3
  /// How far a street's name stands from its road, in ems.
  private static let farthestFromRoad = 2.0

  /// `hasPicture` is false if the page's images are all flat color, and so hold no lettering.
  init(of recording: PageRecording, content: PageContent, frame: MapFrame, hasPicture: Bool) {
    self.recording = recording
    self.content = content
    self.frame = frame
    self.hasPicture = hasPicture
    mapLabels = content.labels.filter { $0.zone == .map }
  }

  var lettering: Lettering {
    if isUndecodable { return .undecodable }
    if isOutlined { return .outlines }
    if isScanned { return .pixels }
    return mapLabels.isEmpty ? .nothing : .text
  }

  private var readableCharacters: Int {
    mapLabels.reduce(0) { sum, label in sum + label.text.unicodeScalars.count { $0 != Glyph.unknownCharacter } }
  }

  private var isUndecodable: Bool {
    let unknown = recording.glyphs.filter { glyph in
      guard glyph.isVisible, glyph.isUndecodable else { return false }
      return recording.fonts[glyph.font]?.isSymbolic == false && frame.zone(of: glyph.center) == .map
    }
    return unknown.count > readableCharacters && Set(unknown.map(\.code)).count >= Self.fewestUnknownCharacters
  }

  private var isOutlined: Bool {
    let grid = SpatialGrid(side: Label.gridSide, boxes: mapLabels.map(\.rect))
    func isHalo(_ box: Rect) -> Bool { grid.items(near: box).contains { mapLabels[$0].rect.touches(box) } }
    let outlines = recording.shapes.filter { $0.isLetterLike && frame.holds($0.box) && !isHalo($0.box) }
    guard Set(outlines.map(\.vertices)).count >= Self.fewestOutlineShapes else { return false }
    return readableCharacters == 0 || outlines.count > Self.mostOutlinesPerLabel * mapLabels.count
  }

  private var isScanned: Bool {
    // A flat color is only a background if a map is drawn over it.
    let hasMapOverIt = !mapLabels.isEmpty || !content.strokes.isEmpty
    if !hasPicture, hasMapOverIt { return false }
    let isMostlyPicture = recording.picturedArea(in: frame.box) > Self.scanShare * frame.box.area
    return isMostlyPicture && !hasOwnLabels
  }

  /// Whether text over a picture is the map's labels, rather than a stamp or a credit line over a scan.
  private var hasOwnLabels: Bool {
    let addressLike = mapLabels.count { $0.text.utf8.first?.isDigit == true || Self.namesStreet($0.text) }
    if addressLike >= Self.fewestAddressLabels { return true }
    if Set(mapLabels.map(\.text)).count >= Self.fewestDifferentLabels { return true }
    // A rural sheet may name a single road. Unlike a scan, it then draws that road, and has text in its margin.
    guard content.labels.contains(where: { $0.zone == .margin }) else { return false }
    let streets = mapLabels.filter { Self.namesStreet($0.text) }
    return streets.contains { street in content.strokes.contains { Self.runs($0, beside: street) } }
  }

  /// ASH ST, ASH ST W or HIGHWAY 124.
  static func namesStreet(_ text: String) -> Bool {
    var words = text.lowercased().words
    let endsInDirection = words.last.flatMap { StreetWords.directions[$0] } != nil
    if words.count > 2, endsInDirection { words.removeLast() }
    guard let last = words.last else { return false }
    let beforeLast = words.dropLast().last.flatMap { StreetWords.types[$0] }
    let isNumberedRoute = last.count <= longestRouteNumber && ["hwy", "rte", "rd"].contains(beforeLast)
    return StreetWords.isType(last) || isNumberedRoute
  }

  private static func runs(_ stroke: Stroke, beside label: Label) -> Bool {
    let center = label.rect.center
    let reach = farthestFromRoad * label.size + stroke.width
    return zip(stroke.points, stroke.points.dropFirst()).contains {
      center.nearest(onSegmentFrom: $0, to: $1).distance(to: center) < reach
    }
  }
}
