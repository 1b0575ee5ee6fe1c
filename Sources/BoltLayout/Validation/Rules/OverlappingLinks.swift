import BoltBase

extension Rule {
  static let overlappingLinks = Rule(
    name: "overlapping-links", severity: .warning, summary: "Two links overlap, so a tap would be ambiguous"
  ) { binder in
    let tappable = binder.links.filter { binder.isUsable($0) && $0.isMeantForAnotherFile }
    let byPage = Dictionary(grouping: tappable) { [$0.sheet, $0.page] }
    return byPage.sorted { $0.key.lexicographicallyPrecedes($1.key) }.flatMap { _, links in
      PageOfLinks(links, in: binder).findings()
    }
  }
}

private struct PageOfLinks {
  private let binder: Inspection
  private let links: [ResolvedLink]
  private let rects: [Rect]

  /// So much overlap comes from drawing boxes with a mouse: a few points, or a share of the smaller box.
  private static let slipInPoints = 4.0, slipAsShare = 0.2
  /// A plate's box that is smaller than this share of its cell's is meant to lie on it.
  private static let shareOfDetail = 0.6

  /// Each link has a rectangle.
  init(_ links: [ResolvedLink], in binder: Inspection) {
    self.binder = binder
    self.links = links
    rects = links.compactMap(\.link.rect)
  }

  /// One for each link that overlaps an earlier one.
  func findings() -> [Finding] {
    let grid = SpatialGrid(side: rects.map(\.width).median ?? 1, boxes: rects)
    return links.indices.compactMap { later in
      let earlier = grid.items(near: rects[later]).first { $0 < later && compete($0, later) }
      return earlier.map { finding($0, later) }
    }
  }

  private func compete(_ earlier: Int, _ later: Int) -> Bool {
    guard links[earlier].link.annotation != links[later].link.annotation else { return false }
    guard links[earlier].wantedName != links[later].wantedName else { return false }
    guard let shared = rects[later].intersection(rects[earlier]) else { return false }
    let small = rects[later].area < rects[earlier].area ? later : earlier
    let largeArea = max(rects[later].area, rects[earlier].area)
    let opensPlate = links[small].meant.map(binder.series.kind) == .plate
    if opensPlate, rects[small].area < Self.shareOfDetail * largeArea { return false }
    return shared.area > Self.slipAsShare * rects[small].area && min(shared.width, shared.height) > Self.slipInPoints
  }

  private func finding(_ earlier: Int, _ later: Int) -> Finding {
    let targets = [earlier, later].map { links[$0].link.written ?? "" }
    var finding = binder.finding(
      at: links[later], "the links to \(targets.listed()) overlap, so a tap could open either",
      fix: "Move or resize one of them.")
    finding.rect = rects[later].intersection(rects[earlier])
    return finding
  }
}
