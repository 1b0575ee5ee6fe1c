extension Rule {
  static let missingCenterlines = Rule(
    name: "missing-centerlines", severity: .warning, summary: "The centerlines that bolt.ini names are not there"
  ) { binder in
    guard let path = binder.missingCenterlineFile else { return [] }
    let finding = Finding(
      "its file of centerlines, \(path), is not there, so routes know nothing of one-way streets",
      fix: "Put the file in the binder, or correct centerlines under [roads].")
    return [finding.onFile("bolt.ini")]
  }
}
