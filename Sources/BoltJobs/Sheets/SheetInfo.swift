import BoltBase
import BoltPlaces
import BoltSystem

/// What one reading of a PDF found, apart from its labels and lines. It depends on the file's bytes alone.
package struct SheetInfo: Sendable, Equatable, Packable {
  /// Raise this whenever the parser would find something else in the same bytes.
  package static let version = 14

  /// Why the file could not be read at all.
  package var unreadable: FileError?
  package var pages: [PageInfo] = []

  package init() {}
  package init(unreadable: FileError) { self.unreadable = unreadable }

  package init(pageCount: Int, pastLimit most: Int) {
    unreadable = FileError("it has \(pageCount) pages, past the limit of \(most)", Limits.remedy("sheets"))
  }

  /// Whether all of every page was read.
  package var isWhole: Bool { unreadable == nil && pages.allSatisfy(\.damage.isEmpty) }

  /// The first reason why it is not whole.
  package var fault: String? { unreadable?.cause ?? pages.flatMap(\.damage).first }

  /// Whole, but without a line or a letter on any page.
  package var isBlank: Bool { isWhole && pages.allSatisfy { $0.mapHash == 0 && $0.marginHash == 0 } }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&unreadable, &pages) }
}

package struct PageInfo: Sendable, Equatable, Packable, FramedMap {
  package var bounds = Rect()
  /// From the page's own coordinates to those of the page as displayed.
  package var toDisplay = Transform()
  /// Where the map is drawn; the rest is margin. The whole page if no frame was found.
  package var frame = Rect()
  /// Other maps on the page, such as a locator.
  package var insets: [Rect] = []
  /// One of those is as large and as detailed as the map, so that its houses are missed.
  package var hasSecondMap = false
  package var georeference: Georeference?
  /// Why georeferencing that the page carries cannot be used.
  package var georeferenceProblem: String?
  package var links: [Link] = []
  /// Why part of the page cannot be drawn.
  package var damage: [String] = []
  package var missingFonts: [String] = []
  package var lettering = Lettering.nothing
  /// How many pixels its pictures have to a point, on average. Zero without any.
  package var pictureScale = 0.0
  /// Hashes of what is drawn inside and outside the frame, whatever the order of drawing.
  package var mapHash: UInt64 = 0, marginHash: UInt64 = 0
  /// The part of `mapHash` that comes from inline images.
  package var inlineImageHash: UInt64 = 0
  package var sketch = DrawingSample()
  /// Only of a page without georeferencing.
  package var edgeCrossings = EdgeCrossings()
  /// An overview that Bolt drew shows what was known already, and so is evidence of nothing.
  package var isDrawnOverview = false
  /// Its content has a `DeclaredMap`.
  package var isDeclared = false
  /// How much is drawn inside the frame, in vertices and glyphs.
  package var detail = 0
  package var bookmark: String?, pageLabel: String?
  /// The words in the margin that may be other sheets' names.
  package var marginNames: [Label] = []
  /// The names by which a link in another file may open this page.
  package var destinations: [String] = []

  package init() {}

  package var hasPictureToRead: Bool { lettering == .pixels && damage.isEmpty && pictureScale > 0 }
  /// Of the whole page, as fine as its pictures are.
  package var megapixels: Double { bounds.area * pictureScale * pictureScale / 1e6 }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&bounds, &frame, &insets, &georeference, &georeferenceProblem, &links)
    wire.pass(&damage, &missingFonts, &lettering, &mapHash, &marginHash, &detail)
    wire.pass(&bookmark, &pageLabel, &toDisplay, &destinations, &inlineImageHash, &sketch)
    wire.pass(&marginNames, &pictureScale, &hasSecondMap, &edgeCrossings)
    wire.pass(&isDrawnOverview, &isDeclared)
  }
}

/// One action of a link or button.
package struct Link: Sendable, Equatable, Packable {
  package enum Action: String, Sendable, PackableCase { case other, launch, gotor, goto, uri, javascript }

  /// Its place in the page's Annots array.
  package var annotation = 0
  /// Nil if the PDF gives none that can be read.
  package var rect: Rect?
  package var action = Action.other
  /// The file name or URI as the PDF gives it, decoded.
  package var written: String?
  /// The page it opens, from 1, where the PDF says.
  package var targetPage: Int?
  /// The place in another file that it opens, where the PDF names one instead of a page.
  package var destination: String?
  /// Hidden, or on a layer that is off, so that nobody can tap it.
  package var isHidden = false
  /// The one most prominent label under it, which often names the sheet it should open.
  package var caption: String?

  package init() {}

  /// Where it points, for a link on a sheet in `folder`. Nil if it names no file.
  package func path(from folder: String) -> LinkPath? {
    written.map { LinkPath($0, isURI: action == .uri, folder: folder) }
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&annotation, &rect, &action, &written, &targetPage, &isHidden)
    wire.pass(&caption, &destination)
  }
}
