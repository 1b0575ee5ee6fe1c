import BoltBase
import BoltPlaces

extension MapPage {
  /// A plate that nothing opens may be the last edition's, left behind under its old name.
  var mayBeLeftover: Bool { kind == .plate && !isLinked }

  package func isNamed(by place: MarkPlace) -> Bool { sheet == place.sheet && number == place.page }

  /// Whether it is, line for line, the map that the mark was put on.
  package func isUnchanged(since place: MarkPlace) -> Bool {
    let isSamePageOfSameFile = place.signature.has(hash: drawing.fileHash) && number == place.page
    return isSamePageOfSameFile || drawing.mapHashes.contains { place.signature.has(hash: $0) }
  }
}

/// Finds the map that a mark was put on among those of one edition, whatever it is called there.
package final class DrawingFinder {
  /// All that the answer for a place depends on. Many marks share a map.
  private struct Question: Hashable {
    let sheet: String
    let page: Int
    let isOnWholeSheet: Bool
    let signature: MapSignature
  }

  /// The share that an edited map must have in common with what it was. A cell needs less, since its name tells where
  /// it lies, while a plate's may pass to any building.
  private static let sameDrawing = 0.5, sameCell = 0.2
  /// By how much a map of another name must fit better than any other does, or did when the mark was made.
  private static let clearLead = 0.2

  private let pages: [MapPage]
  private let pagesBySheet: [String: [MapPage]]
  private var answers: [Question: [MapPage]] = [:]
  private var twinLikenesses: [String: Double] = [:]

  package init(_ pages: [MapPage]) {
    self.pages = pages
    pagesBySheet = Dictionary(grouping: pages) { $0.sheet }
  }

  /// A point on a page, or without one the whole page.
  package func place(on page: MapPage, at point: Point?) -> MarkPlace {
    var place = MarkPlace()
    place.sheet = page.sheet
    place.page = page.number
    place.point = point
    place.ground = point.flatMap(page.place)
    if place.ground == nil || page.isFitted {
      place.signature = MapSignature(of: page.drawing, twinLikeness: twinLikeness(of: page))
    }
    return place
  }

  /// A place that release 1.0 stored, with the sketch of its map added. Nil if it has one, or if the map has changed.
  package func sketched(_ place: MarkPlace) -> MarkPlace? {
    guard place.signature.sketch == nil, let page = find(place).first(where: { $0.isUnchanged(since: place) }) else {
      return nil
    }
    var completed = place
    completed.signature.add(sketch: page.drawing.sketch, twinLikeness: twinLikeness(of: page))
    return completed
  }

  /// How like a plate the most similar other one is, if that is enough to matter.
  /// Buildings of one floor plan would otherwise pass for edits of one another.
  private func twinLikeness(of own: MapPage) -> Double? {
    guard own.kind == .plate else { return nil }
    func isOtherBuilding(_ other: MapPage) -> Bool {
      let mayBeItsOwnLeftover = other.mayBeLeftover && own.isLinked
      return other.kind == .plate && !other.isSame(as: own) && !mayBeItsOwnLeftover
    }
    let key = "\(own.number) \(own.sheet)"
    let likeness =
      twinLikenesses[key] ?? pages.filter(isOtherBuilding).map { own.drawing.sketch.likeness(to: $0.drawing.sketch) }
      .max() ?? 0
    twinLikenesses[key] = likeness
    return likeness > Self.sameCell ? likeness : nil
  }

  /// The pages that show the place's map, the best first. None if it is gone, or if that is in doubt.
  package func find(_ place: MarkPlace) -> [MapPage] {
    guard let sheet = place.sheet else { return [] }
    let named = pagesBySheet[sheet]?.first { $0.isNamed(by: place) }
    if place.signature.isEmpty { return [named].compactMap { $0 } }
    let question = Question(
      sheet: sheet, page: place.page, isOnWholeSheet: place.point == nil, signature: place.signature)
    if let known = answers[question] { return known }
    let showing: [MapPage?]
    if let named, named.isUnchanged(since: place) {
      let replacement =
        named.mayBeLeftover ? successor(of: place, among: pages.filter { $0.isLinked }, named: nil) : nil
      showing = [replacement, named]
    } else {
      showing = [successor(of: place, among: pages.filter { !$0.isNamed(by: place) }, named: named)]
    }
    let answer = showing.compactMap { $0 }
    answers[question] = answer
    return answer
  }

  /// `named` is the page that now has the name which the mark's had.
  private func successor(of place: MarkPlace, among others: [MapPage], named: MapPage?) -> MapPage? {
    let isCell = named.map { $0.kind != .plate } ?? false
    guard let sketch = place.signature.sketch ?? others.first(where: { $0.isUnchanged(since: place) })?.drawing.sketch
    else {
      // With nothing to compare, only the name of a cell still says where the mark is.
      return isCell ? named : nil
    }
    func fit(_ page: MapPage) -> Double {
      page.isUnchanged(since: place) ? 1 : sketch.likeness(to: page.drawing.sketch)
    }
    let namedFit = named.map { sketch.likeness(to: $0.drawing.sketch) } ?? 0
    let rivals = others.map { (page: $0, fit: fit($0)) }.filter { $0.fit >= Self.sameDrawing - Self.clearLead }
      .sorted { $0.fit > $1.fit }
    if let best = rivals.first, best.fit >= Self.sameDrawing, best.fit >= namedFit {
      let twin = best.page.isUnchanged(since: place) ? 0 : place.signature.twinLikeness
      let runnerUp = max(namedFit, twin, rivals.dropFirst().first?.fit ?? 0)
      return best.fit - runnerUp >= Self.clearLead ? best.page : nil
    }
    if isCell { return place.point == nil || namedFit >= Self.sameCell ? named : nil }
    return namedFit >= Self.sameDrawing && namedFit > place.signature.twinLikeness ? named : nil
  }
}
