extension Rule {
  static let missingAddresses = Rule(
    name: "missing-addresses", severity: .warning, summary: "The address file that bolt.ini names is not there"
  ) { binder in
    guard let path = binder.missingAddressFile else { return [] }
    let finding = Finding(
      "its address file, \(path), is not there, so no search can be confirmed",
      fix: "Put the file in the binder, or correct file under [addresses].")
    return [finding.onFile("bolt.ini")]
  }
}
