import BoltBase
import BoltGraphics
import BoltJobs
import BoltKit
import BoltStore
import BoltSystem
import BoltTables
import BoltViewModel

/// A binder at one moment, as the viewer needs it.
struct ViewerEdition: Sendable {

  /// Changes with anything that would change what the viewer shows, apart from marks.
  let id: String
  let title: String
  let feeds: [FeedSettings]
  let push: PushSettings
  let limits: Limits
  /// The answer to `GET /api/binder`.
  let json: [UInt8]
  /// By path.
  let pictures: [String: PagePicture]

  static func id(of binder: Binder, addresses: AddressFile?) throws -> String {
    let build = "\(WebAssets.stamp) \(SheetInfo.version) \(RenderKey.revision)"
    return String(SHA256.hex(of: try binder.loader.editionHash(addresses: addresses) + build).prefix(16))
  }

  /// `failures` are pages known not to draw, and `folder` is where an export keeps its pictures.
  init(_ binder: Binder, addresses: AddressFile?, failures: [RenderedPage] = [], folder: String = "") throws {
    let series = try binder.load(.sheets).series
    id = try Self.id(of: binder, addresses: addresses)
    title = binder.folder.title
    feeds = binder.settings.feedsInOrder
    push = binder.settings.push
    limits = binder.settings.limits

    var tablet = TabletEdition()
    tablet.pages = series.mapPages
    tablet.legend = binder.settings.legend
    tablet.roadSettings = binder.settings.roads
    tablet.phoneNumbers = binder.settings.phoneNumbers

    let style = binder.renders.compactStyle
    let links = Dictionary(grouping: series.links, by: \.sheet)
    var pictures: [String: PagePicture] = [:]
    let pages = tablet.pages.sorted { $0.precedes($1) }.compactMap { page -> PageData? in
      guard let index = series.index(of: page.sheet) else { return nil }
      let picture = PagePicture(
        sheet: page.sheet, page: page.number, hash: series.sheets[index].hash,
        path: binder.folder.listing.sheets[index].picture(ofPage: page.number),
        pyramid: TilePyramid(bounds: page.bounds, style: style))
      pictures[picture.path] = picture
      let failure = failures.first { $0.name == page.sheet && $0.page == page.number }
      return PageData(
        page, links: PageData.tappable(among: links[index] ?? [], on: page, in: series), picture: picture,
        in: folder / "pictures", style: style,
        problem: series.sheets[index].info.pages[page.number - 1].damage.first ?? failure?.problem?.cause)
    }
    self.pictures = pictures

    // With the roads, so that the first call does not wait for them.
    let counts = try binder.load([.wholeIndex, .search], addresses: addresses).counts()
    let home = series.overview ?? (series.sheets.count == 1 ? 0 : nil)
    json = try JSON.answer(
      BinderData(
        title: title, edition: id,
        mapsTime: Timestamp(nanoseconds: binder.folder.listing.sheets.compactMap(\.status?.modified).max() ?? 0),
        overview: home.map { series.sheets[$0].name },
        units: binder.settings.usesFeet.map { $0 ? "feet" : "meters" }, indexSize: counts.numbers + counts.points,
        sheets: series.readingOrder.map { SheetData($0, in: series) }, pages: pages,
        legend: binder.settings.legend.kinds.map(KindData.init), packed: PackedData(tablet).packed))
  }

  /// What a path within a folder of renders means: a page's whole picture, or one of its tiles.
  func pictureAndTile(at path: String) -> (picture: PagePicture, tile: String?)? {
    if let whole = pictures[path] { return (whole, nil) }
    let pyramid = path.folder.folder
    guard pyramid.fileExtension == TilePyramid.suffix, let picture = pictures[pyramid.withoutExtension + ".png"],
      let tile = path.within(pyramid), picture.pyramid?.tiles.contains(tile) == true
    else { return nil }
    return (picture, tile)
  }

  func hasSheet(_ name: String) -> Bool { pictures.values.contains { $0.sheet == name } }
}
