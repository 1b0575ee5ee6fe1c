import BoltBase
import BoltJobs
import BoltPlaces

/// Boils a page's drawing down to info. Marks store the hashes, so what goes into them must never change.
struct DrawingSummary {
  let page: DrawablePage
  let recording: PageRecording
  let content: PageContent
  let frame: MapFrame

  /// How finely the map's hash tells where a label is.
  private static let hashStepsPerPoint = 4.0
  /// How finely the sketch tells where anything is, in points.
  private static let sketchStep = 2.0
  /// A map is known by its picture if that covers this share of the frame, under fewer lines than this.
  private static let largePictureShare = 0.2
  private static let fewLines = 100
  private static let mostMarginNames = 24

  func write(into info: inout PageInfo) {
    info.frame = frame.box
    info.insets = frame.insets
    info.missingFonts = recording.missingFonts.sorted()
    info.damage = page.damage.isEmpty ? DrawingMessages.damage(in: recording.messages.sorted()) : page.damage
    info.lettering =
      LetteringCheck(of: recording, content: content, frame: frame, hasPicture: page.hasPicture).lettering
    info.pictureScale =
      page.hasPicture ? (page.pixelCount / max(1, recording.picturedArea(in: page.bounds))).squareRoot() : 0
    info.sketch = sketch
    if info.georeference == nil { info.edgeCrossings = EdgeCrossings(of: content, frame: frame.box) }
    info.marginNames = marginNames
    info.inlineImageHash = page.inlineImageHash
    info.mapHash = pictureHash
    addShapes(to: &info)
    addText(to: &info)
  }

  private var marginNames: [Label] {
    let words = content.labels.filter {
      $0.zone == .margin && $0.text.words.count == 1 && $0.text.contains(where: \.isNumber)
    }
    return words.prefix(Self.mostMarginNames).map { label in
      var bare = label
      bare.spine = []
      return bare
    }
  }

  /// Outlines count among the shapes, however they were read.
  private var textLabels: [Label] { content.labels.filter { $0.source == .text } }

  private var pictureHash: UInt64 { page.imageHash &+ page.inlineImageHash }

  private func addShapes(to info: inout PageInfo) {
    for shape in recording.shapes {
      info.count(hash: shape.hash, detail: shape.vertices, isOnMap: frame.holds(shape.box))
    }
  }

  private func addText(to info: inout PageInfo) {
    for label in textLabels {
      let hash = Self.hash(of: label.text, style: label.style, at: label.rect.center)
      info.count(hash: hash, detail: label.text.utf8.count, isOnMap: label.zone != .margin)
    }
    for symbol in content.symbols {
      let hash = Self.hash(of: symbol.name, style: 0, at: symbol.rect.center)
      info.count(hash: hash, detail: symbol.name.utf8.count, isOnMap: true)
    }
  }

  private static func hash(of text: String, style: UInt64, at center: Point) -> UInt64 {
    var fingerprint = Fingerprint()
    fingerprint.mix(text)
    fingerprint.mix(style)
    fingerprint.mix((center.x * hashStepsPerPoint).whole)
    fingerprint.mix((center.y * hashStepsPerPoint).whole)
    return fingerprint.value
  }

  /// A map that is a large picture with few lines over it is known by that picture: the rest may be any sheet's legend.
  private var sketch: DrawingSample {
    let onMap = textLabels.filter { $0.zone == .map }
    let labels = onMap.map { Self.sketchHash($0.text, Rect(enclosing: [$0.rect.center])) }
    let lines = recording.shapes.filter { frame.holds($0.box) && $0.paint != .image }
    if lines.count < Self.fewLines, hasLargePicture {
      return DrawingSample(labels: labels, lines: [Self.sketchHash(String(pictureHash), frame.box)])
    }
    return DrawingSample(labels: labels, lines: lines.map { Self.sketchHash("", $0.box) })
  }

  private var hasLargePicture: Bool {
    page.hasPicture && recording.picturedArea(in: frame.box) > Self.largePictureShare * frame.box.area
  }

  private static func sketchHash(_ text: String, _ box: Rect) -> UInt64 {
    var fingerprint = Fingerprint()
    fingerprint.mix(text)
    for side in [box.x0, box.y0, box.x1, box.y1] { fingerprint.mix((side / sketchStep).whole) }
    return fingerprint.value
  }
}

extension PageInfo {
  /// Hashes are summed, so that the order of drawing does not matter.
  fileprivate mutating func count(hash: UInt64, detail: Int, isOnMap: Bool) {
    if isOnMap {
      mapHash &+= hash
      self.detail += detail
    } else {
      marginHash &+= hash
    }
  }
}
