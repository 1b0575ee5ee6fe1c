import BoltJobs
import BoltPlaces

extension MapSeries {
  /// Every page as searches and marks see it, sheet by sheet.
  package var mapPages: [MapPage] {
    let linksBySheet = Dictionary(grouping: links, by: \.sheet)
    let linked = linkedSheets
    let cores = coresOfDetails()
    return sheets.enumerated().flatMap { index, sheet in
      zip(sheet.info.pages, 1...).map { info, number in
        var page = MapPage(info, number: number, of: sheet)
        page.kind = kind(of: index)
        page.isLinked = linked.contains(index)
        page.placement = placement(of: index, page: number)
        page.metersPerUnit = metersPerUnit
        page.core = number == 1 ? cores[index] : nil
        if page.kind != .overview {
          page.plates = (linksBySheet[index] ?? []).filter { $0.page == number }.compactMap(plate)
        }
        return page
      }
    }
  }

  private func plate(openedBy link: ResolvedLink) -> MapPage.Plate? {
    guard let target = link.target, target != link.sheet, kind(of: target) == .plate else { return nil }
    return link.link.rect.map { MapPage.Plate(name: sheets[target].name, rect: $0) }
  }
}

extension MapPage {
  /// With what the page says of itself, and nothing of its place in the binder.
  package init(_ info: PageInfo, number: Int, of sheet: Sheet) {
    self.init()
    self.sheet = sheet.name
    self.number = number
    bounds = info.bounds
    frame = info.frame
    insets = info.insets
    georeference = info.georeference
    isFitted = number == 1 && sheet.placement != nil
    lettering = info.lettering
    isDamaged = !info.damage.isEmpty
    // Without its inline images a scan draws nothing, and would be taken for every other scan.
    let withoutInlineImages = info.lettering == .pixels ? [] : [info.mapHash &- info.inlineImageHash]
    drawing = DrawingIdentity(
      fileHash: sheet.hash, mapHashes: [info.mapHash] + withoutInlineImages, sketch: info.sketch)
  }
}
