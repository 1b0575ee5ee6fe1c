extension Rule {
  static let wrongTarget = Rule(
    name: "wrong-target", severity: .error, summary: "The box over one cell or plate opens another"
  ) { binder in
    binder.misdirected.sorted { $0.key < $1.key }.compactMap { index, verdict in
      let link = binder.links[index]
      guard let target = link.target else { return nil }
      let fix =
        verdict.rightSheet.map { "Point it at \(binder.path(from: link.sheet, to: $0))." }
        ?? "Move it over the area that \(binder.sheets[target].name) shows, or delete it."
      return binder.finding(
        at: link, "the box over \(verdict.place) opens \(binder.sheets[target].file)", fix: fix,
        target: verdict.rightSheet)
    }
  }
}
