import BoltBase
import BoltJobs

/// Gives each link the text of the one most prominent label under it.
enum LinkCaptions {
  /// How many times the size of any other label under the link a caption must have.
  private static let leastProminence = 1.1

  static func add(to links: inout [Link], from labels: [Label]) {
    guard !links.isEmpty else { return }
    let grid = SpatialGrid(side: Label.gridSide, boxes: labels.map { Rect(enclosing: [$0.rect.center]) })
    for (index, link) in links.enumerated() {
      guard let rect = link.rect else { continue }
      let under = grid.items(near: rect).map { labels[$0] }.filter { rect.contains($0.rect.center) }
      links[index].caption = mostProminent(of: under)?.text
    }
  }

  private static func mostProminent(of labels: [Label]) -> Label? {
    let bySize = labels.sorted { $0.size > $1.size }
    guard bySize.count > 1 else { return bySize.first }
    return bySize[0].size > leastProminence * bySize[1].size ? bySize[0] : nil
  }
}
