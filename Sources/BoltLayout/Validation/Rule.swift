import BoltBase

/// One thing that can be wrong with a binder. Each rule is a pure function, in a file of its own.
package struct Rule: Sendable {
  package let name: String
  package let severity: Severity
  package let summary: String
  let check: @Sendable (Inspection) -> [Finding]

}

extension Finding {
  func on(_ sheet: Sheet, page: Int? = nil, rect: Rect? = nil) -> Finding {
    var finding = self
    finding.sheet = sheet.name
    finding.file = sheet.file
    finding.page = page
    finding.rect = rect
    return finding
  }

  func onMissingSheet(_ name: String) -> Finding {
    var finding = self
    finding.sheet = name
    return finding
  }

  /// For a file that is no sheet.
  func onFile(_ path: String) -> Finding {
    var finding = self
    finding.file = path
    return finding
  }
}
