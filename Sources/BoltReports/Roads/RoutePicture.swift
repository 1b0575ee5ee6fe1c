import BoltBase
import BoltMarks
import BoltRouting

extension Mosaic {
  /// In meters.
  private static let roomAroundRoute = 90.0

  /// A PNG of a route, with its steps numbered where they begin.
  package func picture(of route: Route, closureMarks: [PlacedMark], inFeet: Bool?) throws -> [UInt8] {
    let sheets = route.steps.flatMap(\.sheets)
    let points = route.line + [route.start.point, route.end.point]
    let margin = max(Self.roomAroundRoute, route.meters / 20)
    let view = try view(
      of: points, margin: margin, upright: pages.first { $0.sheet == sheets.last }, preferring: sheets)
    view.canvas.route(view.line(route.line), width: 9)
    view.canvas.line(view.line([route.end.curb.point, route.end.point]), color: Ink.route, width: 2, dash: 3)
    for closure in route.closures {
      guard let point = closure.point, let placed = closureMarks.first(where: { $0.mark.id == closure.id }) else {
        continue
      }
      view.canvas.badge(placed, at: view.fromPlane(point), radius: 9)
    }
    for (number, step) in zip(1..., route.steps) {
      view.canvas.tag(String(number), at: view.fromPlane(step.line[0]), radius: 9, color: Ink.route)
    }
    view.canvas.highlight(Rect(around: view.fromPlane(route.end.point), side: 14), unit: 1.8)
    view.caption(["\(route.heading(inFeet: inFeet)). \(route.arrival).", route.notes.joined(separator: " ")])
    return try view.canvas.finish()
  }
}
