import BoltBase
import BoltGraphics
import BoltLayout
import BoltMarks
import BoltPlaces
import BoltSystem

/// The answer to `GET /api/binder`. Sources/Web/scripts/data.d.ts has the same shapes.
struct BinderData: Encodable {
  let title: String
  let edition: String
  let time = Timestamp.now
  /// When the newest sheet's file was written.
  let mapsTime: Timestamp
  @Nullable var overview: String?
  @Nullable var units: String?
  let indexSize: Int
  let sheets: [SheetData]
  let pages: [PageData]
  let legend: [KindData]
  /// The viewer's own files, for a device to store, and the build that they are of.
  let shell = WebAssets.names
  let build = WebAssets.stamp
  /// A `TabletEdition`.
  let packed: String
}

struct SheetData: Encodable {
  let name: String
  let kind: String
  let neighbors: [String: String?]
  @Nullable var problem: String?

  init(_ index: Int, in series: MapSeries) {
    name = series.sheets[index].name
    kind = series.kind(of: index).rawValue
    neighbors = series.neighborNames(of: index)
    problem = series.sheets[index].info.unreadable?.cause
  }
}

struct KindData: Encodable {
  let id: String, name: String, symbol: String, color: String
  let fields: [String]

  init(_ kind: MarkKind) {
    id = kind.id
    name = kind.name
    symbol = kind.symbol
    color = kind.color.hexColor
    fields = kind.fields
  }
}

struct PageData: Encodable {
  struct Link: Encodable {
    let rect: [Double]
    let target: String
    @Nullable var targetPage: Int?
  }

  struct Tiles: Encodable { let url: String, levels: Int, scale: Double, side: Int, all: [String] }

  let sheet: String
  let page: Int
  let kind: String
  let bounds: [Double]
  let frame: [Double]
  let isGeoreferenced: Bool
  let links: [Link]
  let picture: String
  @Nullable var tiles: Tiles?
  @Nullable var problem: String?

  init(
    _ shown: MapPage, links: [Link], picture: PagePicture, in pictures: String, style: RenderStyle,
    problem: String?
  ) {
    sheet = shown.sheet
    page = shown.number
    kind = shown.kind.rawValue
    bounds = shown.bounds.roundedNumbers
    frame = shown.frame.roundedNumbers
    isGeoreferenced = shown.georeference != nil
    self.links = links
    // The address of a picture names its content, so that a device keeps it until its sheet changes.
    let query = "?edition=\(picture.version)-\(style.name)-\(RenderKey.revision)"
    self.picture = pictures / picture.path.percentEncoded + query
    let folder = pictures / TilePyramid.folder(for: picture.path).percentEncoded
    tiles = picture.pyramid.map { pyramid in
      Tiles(
        url: folder / "{z}/{x}_{y}.png" + query, levels: pyramid.deepestLevel, scale: pyramid.scale,
        side: TilePyramid.side,
        all: pyramid.tiles.map { folder / $0 + query })
    }
    self.problem = problem
  }

  /// Large boxes first, so that a small one within stays on top.
  static func tappable(among links: [ResolvedLink], on page: MapPage, in series: MapSeries) -> [Link] {
    let boxes = links.compactMap { link -> (rect: Rect, link: Link)? in
      guard link.page == page.number, !link.link.isHidden, let target = link.target, let rect = link.link.rect else {
        return nil
      }
      let opensThisPage = target == link.sheet && link.link.targetPage == link.page
      guard rect.touches(page.bounds), !opensThisPage else { return nil }
      return (
        rect, Link(rect: rect.roundedNumbers, target: series.sheets[target].name, targetPage: link.link.targetPage)
      )
    }
    return boxes.sorted { $0.rect.area > $1.rect.area }.map(\.link)
  }
}

extension String {
  /// Slashes stay.
  var percentEncoded: String {
    utf8.map { byte in
      let isPlain = byte.isLetter || byte.isDigit || "/-._".utf8.contains(byte)
      return isPlain ? String(utf8: [byte]) : "%" + [byte].hex.uppercased()
    }.joined()
  }
}

/// A page's picture.
struct PagePicture: Sendable {
  let sheet: String
  let page: Int
  /// Of the sheet's file.
  let hash: String
  /// Within a folder of renders.
  let path: String
  let pyramid: TilePyramid?

  /// What a picture's address says of its content.
  var version: String { String(hash.prefix(12)) }
}
