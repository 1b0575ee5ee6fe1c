import BoltCore
import BoltModel

/// Finds the map that a mark was put on among those of one edition, whatever it is called there.
package final class DrawingFinder {
  /// The share that an edited map must have in common with what it was. A cell needs less, since its name tells where
  /// it lies, while a plate's may pass to any building.
  private static let sameDrawing = 0.5, sameCell = 0.2
  /// By how much a map of another name must fit better than any other does, or did when the mark was made.
  private static let clearLead = 0.2
  fileprivate static let twinPrefix = "twin:"

  private let drawings: [Drawing], bySheet: [String: [Drawing]]
  /// Many marks share a map.
  private var found: [[String]: [Drawing]] = [:], editions: [String: [String]] = [:]

  package init(_ drawings: [Drawing]) {
    self.drawings = drawings
    bySheet = Dictionary(grouping: drawings, by: \.sheet)
  }

  /// What a mark stores of a page: its hashes, its sketch, and how like it the most similar other plate is.
  /// Buildings of one floor plan would otherwise pass for edits of one another.
  package func edition(ofSheet sheet: String, page: Int) -> [String] {
    let key = "\(page) \(sheet)"
    if let known = editions[key] { return known }
    guard let own = bySheet[sheet]?.first(where: { $0.page == page }) else { return [] }
    var edition = own.hashes + [own.sketch.text]
    let twin = likenessOfClosestPlate(to: own)
    if twin > Self.sameCell { edition.append(Self.twinPrefix + String((twin * 100).rounded(.up).whole)) }
    editions[key] = edition
    return edition
  }

  private func likenessOfClosestPlate(to own: Drawing) -> Double {
    guard own.kind == .plate else { return 0 }
    let otherPlates = drawings.lazy.filter { other in
      let isItself = other.sheet == own.sheet && other.page == own.page
      // What its own last edition left behind is no other building.
      let mayBeItsLeftover = other.mayBeLeftover && own.isLinked
      return other.kind == .plate && !isItself && !mayBeItsLeftover
    }
    return otherPlates.map { own.sketch.likeness(to: $0.sketch) }.max() ?? 0
  }

  /// The pages that show the place's map, the best first. None if it is gone, or if that is in doubt.
  func find(_ place: MarkPlace) -> [Drawing] {
    guard let sheet = place.sheet else { return [] }
    let named = bySheet[sheet]?.first { $0.isNamed(by: place) }
    if place.edition.isEmpty { return [named].compactMap { $0 } }
    let key = [sheet, "\(place.page) \(place.point == nil)"] + place.edition
    if let known = found[key] { return known }
    var pages: [Drawing?] = []
    if let named, named.isUnchanged(since: place) {
      if named.mayBeLeftover { pages.append(successor(of: place, among: drawings.filter(\.isLinked), named: nil)) }
      pages.append(named)
    } else {
      pages.append(successor(of: place, among: drawings.filter { !$0.isNamed(by: place) }, named: named))
    }
    let showing = pages.compactMap { $0 }
    found[key] = showing
    return showing
  }

  private func successor(of place: MarkPlace, among others: [Drawing], named: Drawing?) -> Drawing? {
    let sketch = place.sketch ?? others.first { $0.isUnchanged(since: place) }?.sketch
    let isCell = named.map { $0.kind != .plate } ?? false
    // With nothing to compare, only the name of a cell still says where the mark is.
    guard let sketch else { return isCell ? named : nil }
    let ownFit = named.map { sketch.likeness(to: $0.sketch) } ?? 0
    let rivals = others.map { (drawing: $0, fit: $0.isUnchanged(since: place) ? 1 : sketch.likeness(to: $0.sketch)) }
      .filter { $0.fit >= Self.sameDrawing - Self.clearLead }.sorted { $0.fit > $1.fit }
    if let best = rivals.first, best.fit >= Self.sameDrawing, best.fit >= ownFit {
      let twin = best.drawing.isUnchanged(since: place) ? 0 : place.twinLikeness
      let runnerUp = max(ownFit, twin, rivals.dropFirst().first?.fit ?? 0)
      return best.fit - runnerUp >= Self.clearLead ? best.drawing : nil
    }
    if isCell { return place.point == nil || ownFit >= Self.sameCell ? named : nil }
    return ownFit >= Self.sameDrawing && ownFit > place.twinLikeness ? named : nil
  }

  /// A place that release 1.0 stored, with the sketch of its map added. Nil if it has one, or if the map has changed.
  func sketched(_ place: MarkPlace) -> MarkPlace? {
    guard place.sketch == nil, let drawing = find(place).first(where: { $0.isUnchanged(since: place) }) else {
      return nil
    }
    var completed = place
    completed.edition += edition(ofSheet: drawing.sheet, page: drawing.page).dropFirst(drawing.hashes.count)
    return completed
  }
}

extension MarkPlace {
  fileprivate var sketch: DrawingSketch? { edition.lazy.compactMap(DrawingSketch.init).first }

  fileprivate var twinLikeness: Double {
    let prefix = DrawingFinder.twinPrefix
    return edition.first { $0.hasPrefix(prefix) }.flatMap { Int($0.dropFirst(prefix.count)) }.map { Double($0) / 100 }
      ?? 0
  }
}

extension Binder {
  package func drawingFinder() throws -> DrawingFinder {
    DrawingFinder(try withPages { try $0.allPages() }.map(Drawing.init))
  }
}
