import BoltBase

extension Rule {
  static let badRect = Rule(name: "bad-rect", severity: .warning, summary: "A link has no area, or lies off the page") {
    binder in
    let untappable = binder.links.filter { !binder.isUsable($0) && $0.link.action != .other }
    // A button with several actions has one rectangle.
    return untappable.distinct { [$0.sheet, $0.page, $0.link.annotation] }.map { link in
      let subject = link.link.written.map { "the link to \($0)" } ?? "the link"
      return binder.finding(
        at: link, "\(subject) \(fault(of: link.link.rect)), so nobody can tap it", fix: "Draw it again, or delete it.")
    }
  }
}

private func fault(of rect: Rect?) -> String {
  guard let rect else { return "has no rectangle" }
  return rect.hasArea ? "lies off the page" : "has no area"
}
