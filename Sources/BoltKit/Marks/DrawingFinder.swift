import BoltIndex
import BoltModel

/// One page's map, as a mark without a place on the ground is tied to it.
package struct Drawing {
  let sheet: String, page: Int, kind: SheetKind
  fileprivate let fileHash: String, sketch: DrawingSketch
  /// As this release makes it, and then as release 1.0 did, which left out inline images.
  private let mapHashes: [String]

  init(sheet: String, page: Int, kind: SheetKind, fileHash: String, facts: PageFacts) {
    self.sheet = sheet
    self.page = page
    self.kind = kind
    self.fileHash = String(fileHash.prefix(16))
    sketch = facts.sketch
    let earlier = facts.lettering == .pixels ? [] : [facts.mapHash &- facts.inlineImageHash]
    mapHashes = ([facts.mapHash] + earlier).map { String($0, radix: 16) }
  }

  package init(_ record: PageRecord) {
    self.init(
      sheet: record.sheet, page: record.number, kind: record.kind, fileHash: record.fileHash, facts: record.facts)
  }

  static func all(in atlas: Atlas) -> [Drawing] {
    atlas.sheets.enumerated().flatMap { index, sheet in
      zip(sheet.facts.pages, 1...).map {
        Drawing(sheet: sheet.name, page: $1, kind: atlas.kind(of: index), fileHash: sheet.hash, facts: $0)
      }
    }
  }

  /// What a mark stores of it.
  package var edition: [String] { [fileHash, mapHashes[0], sketch.text] }

  /// A place that stands for the drawing itself.
  var place: MarkPlace {
    var place = MarkPlace()
    place.sheet = sheet
    place.page = page
    place.point = Point()
    place.edition = edition
    return place
  }

  func isNamed(by place: MarkPlace) -> Bool { sheet == place.sheet && page == place.page }

  /// Whether it is, line for line, the map that the mark was put on.
  func isUnchanged(since place: MarkPlace) -> Bool {
    (place.edition.contains(fileHash) && page == place.page) || mapHashes.contains(where: place.edition.contains)
  }
}

/// Finds the map that a mark was put on among those of today's edition, whatever it is called now.
final class DrawingFinder {
  /// The share that an edited map must have in common with what it was. A cell needs less, since its name tells where
  /// it lies, while a plate's may pass to any building.
  private static let sameDrawing = 0.5, sameCell = 0.2
  /// By how much a map of another name must fit better than any other.
  private static let clearLead = 0.2

  private let drawings: [Drawing], bySheet: [String: [Drawing]]
  /// Many marks share a map.
  private var found: [[String]: Drawing?] = [:]

  init(_ drawings: [Drawing]) {
    self.drawings = drawings
    bySheet = Dictionary(grouping: drawings, by: \.sheet)
  }

  /// Nil if it is gone, or if that is in doubt.
  func find(_ place: MarkPlace) -> Drawing? {
    guard let sheet = place.sheet else { return nil }
    let named = bySheet[sheet]?.first { $0.isNamed(by: place) }
    if place.edition.isEmpty || named?.isUnchanged(since: place) == true { return named }
    let key = [sheet, "\(place.page) \(place.point == nil)"] + place.edition
    if let known = found[key] { return known }
    let result = successor(of: place, named: named)
    found[key] = result
    return result
  }

  private func successor(of place: MarkPlace, named: Drawing?) -> Drawing? {
    let others = drawings.filter { !$0.isNamed(by: place) }
    let sketch = place.sketch ?? others.first { $0.isUnchanged(since: place) }?.sketch
    let isCell = named.map { $0.kind != .plate } ?? false
    // With nothing to compare, only the name of a cell still says where the mark is.
    guard let sketch else { return isCell ? named : nil }
    let ownFit = named.map { sketch.likeness(to: $0.sketch) } ?? 0
    let rivals = others.map { (drawing: $0, fit: $0.isUnchanged(since: place) ? 1 : sketch.likeness(to: $0.sketch)) }
      .filter { $0.fit >= Self.sameDrawing - Self.clearLead }.sorted { $0.fit > $1.fit }
    if let best = rivals.first, best.fit >= Self.sameDrawing, best.fit >= ownFit {
      let runnerUp = max(ownFit, rivals.dropFirst().first?.fit ?? 0)
      return best.fit - runnerUp >= Self.clearLead ? best.drawing : nil
    }
    let isAboutWholeCell = isCell && place.point == nil
    return isAboutWholeCell || ownFit >= (isCell ? Self.sameCell : Self.sameDrawing) ? named : nil
  }

  /// A place that release 1.0 stored, with the sketch of its map added. Nil if it has one, or if the map has changed.
  func sketched(_ place: MarkPlace) -> MarkPlace? {
    guard place.sketch == nil, let drawing = find(place), drawing.isUnchanged(since: place) else { return nil }
    var completed = place
    completed.edition.append(drawing.sketch.text)
    return completed
  }
}

extension MarkPlace {
  fileprivate var sketch: DrawingSketch? { edition.lazy.compactMap(DrawingSketch.init).first }
}
