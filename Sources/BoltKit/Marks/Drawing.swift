import BoltIndex
import BoltModel

/// One page's map, as a mark without a place on the ground is tied to it.
package struct Drawing {
  let sheet: String, page: Int, kind: SheetKind
  /// Whether a link on another sheet opens it.
  let isLinked: Bool
  let sketch: DrawingSketch
  private let fileHash: String
  /// As it is made now, and then as release 1.0 made it, without inline images.
  private let mapHashes: [String]

  private init(sheet: String, page: Int, kind: SheetKind, isLinked: Bool, fileHash: String, facts: PageFacts) {
    self.sheet = sheet
    self.page = page
    self.kind = kind
    self.isLinked = isLinked
    self.fileHash = String(fileHash.prefix(16))
    sketch = facts.sketch
    let earlier = facts.lettering == .pixels ? [] : [facts.mapHash &- facts.inlineImageHash]
    mapHashes = ([facts.mapHash] + earlier).map { String($0, radix: 16) }
  }

  package init(_ record: PageRecord) {
    self.init(
      sheet: record.sheet, page: record.number, kind: record.kind, isLinked: record.isLinked,
      fileHash: record.fileHash, facts: record.facts)
  }

  static func all(in atlas: Atlas) -> [Drawing] {
    let linked = atlas.linkedSheets
    return atlas.sheets.enumerated().flatMap { index, sheet in
      zip(sheet.facts.pages, 1...).map { facts, page in
        Drawing(
          sheet: sheet.name, page: page, kind: atlas.kind(of: index), isLinked: linked.contains(index),
          fileHash: sheet.hash, facts: facts)
      }
    }
  }

  var hashes: [String] { [fileHash, mapHashes[0]] }

  /// A plate that nothing opens may be the last edition's, left behind under its old name.
  var mayBeLeftover: Bool { kind == .plate && !isLinked }

  func isNamed(by place: MarkPlace) -> Bool { sheet == place.sheet && page == place.page }

  /// Whether it is, line for line, the map that the mark was put on.
  func isUnchanged(since place: MarkPlace) -> Bool {
    (place.edition.contains(fileHash) && page == place.page) || mapHashes.contains(where: place.edition.contains)
  }
}
