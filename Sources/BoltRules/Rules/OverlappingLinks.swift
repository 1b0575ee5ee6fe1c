import BoltCore
import BoltModel

extension Rule {
  /// A few points of overlap come from drawing boxes with a mouse. A plate's small box on its cell's is meant too.
  static let overlappingLinks = Rule(
    name: "overlapping-links", severity: .warning, summary: "Two links overlap, so a tap would be ambiguous"
  ) { binder in
    let tappable = binder.links.filter { binder.isUsable($0) && $0.link.written != nil && $0.outcome != .elsewhere }
    return Dictionary(grouping: tappable) { [$0.sheet, $0.page] }.sorted { $0.key.lexicographicallyPrecedes($1.key) }
      .flatMap { _, links -> [Finding] in
        let rects = links.compactMap(\.link.rect)
        let grid = SpatialGrid(side: rects.map(\.width).median ?? 1, boxes: rects)
        return links.indices.compactMap { index in
          let link = links[index]
          let rect = rects[index]
          let other = grid.items(near: rect).first { other in
            guard other < index, links[other].link.annotation != link.link.annotation,
              links[other].wantedName != link.wantedName, let shared = rect.intersection(rects[other])
            else { return false }
            let (small, large) = rect.area < rects[other].area ? (index, other) : (other, index)
            let isDetail =
              rects[small].area < 0.6 * rects[large].area && links[small].meant.map(binder.atlas.kind) == .plate
            return !isDetail && shared.area > 0.2 * rects[small].area && min(shared.width, shared.height) > 4
          }
          return other.map { other in
            var finding = binder.finding(
              at: link,
              "the links to \(links[other].link.written ?? "") and \(link.link.written ?? "") overlap, so a tap could open either",
              fix: "Move or resize one of them.")
            finding.rect = rect.intersection(rects[other])
            return finding
          }
        }
      }
  }
}
