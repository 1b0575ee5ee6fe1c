import BoltCore

extension Rule {
  static let badRect = Rule(name: "bad-rect", severity: .warning, summary: "A link has no area, or lies off the page") {
    binder in
    binder.links.filter { !binder.isUsable($0) && $0.link.action != .other }.distinct {
      [$0.sheet, $0.page, $0.link.annotation]
    }.map { link in
      let fault =
        link.link.rect.map { $0.width < 1 || $0.height < 1 ? "has no area" : "lies off the page" } ?? "has no rectangle"
      return binder.finding(
        at: link, "the link\(link.link.written.map { " to \($0)" } ?? "") \(fault), so nobody can tap it",
        fix: "Draw it again, or delete it.")
    }
  }
}
