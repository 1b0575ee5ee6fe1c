import BoltBase
import BoltPlaces
import BoltRouting

/// Some sources give a freeway and the road that bridges it a shared vertex. No road crosses a freeway on its level,
/// so where both run straight through, they do not meet.
enum Overpasses {
  /// The cosine of the widest bend that is still straight through, about 30°.
  private static let straight = 0.87
  private static let freewayTypes = ["fwy", "mtwy", "i"]
  private static let freewayWords = ["autobahn", "autoroute", "autopista", "autostrada"]

  static func separated(_ links: [RoadMesh.Link], in mesh: inout RoadMesh) -> [RoadMesh.Link] {
    let freeways = Set(mesh.streets.indices.filter { isFreeway(mesh.streets[$0].name) })
    let areFreeways = mesh.lines.map { $0.isFreeway || $0.street.map(freeways.contains) == true }
    guard areFreeways.contains(true) else { return links }
    var separated = links
    let exits = Exits(links, spotCount: mesh.points.count)
    for spot in mesh.points.indices where exits[spot].count == 4 {
      func isOnFreeway(_ exit: Exits.Exit) -> Bool { areFreeways[links[exit.edge].line] }
      func heading(_ exit: Exits.Exit) -> Point {
        (mesh.points[exit.isForward ? links[exit.edge].to : links[exit.edge].from] - mesh.points[spot]).unit
      }
      guard let first = exits[spot].first(where: isOnFreeway) else { continue }
      let others = exits[spot].filter { $0.edge != first.edge }
      guard let onward = others.least(by: { heading($0).dot(heading(first)) }) else { continue }
      let across = others.filter { $0.edge != onward.edge }.map(heading)
      let runsThrough =
        heading(first).dot(heading(onward)) < -straight && across.count == 2 && across[0].dot(across[1]) < -straight
      // Ramps leave at a slant.
      guard runsThrough, abs(across[0].dot(heading(first))) < straight else { continue }
      let twin = mesh.twin(of: spot)
      for exit in [first, onward] {
        if exit.isForward { separated[exit.edge].from = twin } else { separated[exit.edge].to = twin }
      }
    }
    return separated
  }

  /// I-70 is one, and its outer road, I-70 Dr SW, is not.
  static func isFreeway(_ name: StreetName) -> Bool {
    if freewayTypes.contains(name.type) { return true }
    guard name.type.isEmpty || name.type == "hwy" else { return false }
    let letters = String(name.core.prefix { !$0.isNumber })
    let isNumbered = String(name.core.dropFirst(letters.count)).isDigits
    return isNumbered && freewayWords.contains { letters.hasPrefix($0) }
  }
}
