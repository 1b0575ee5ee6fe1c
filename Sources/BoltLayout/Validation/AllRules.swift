extension Rule {
  package static let all: [Rule] = [
    .missingOverview, .unreadable, .damagedPage, .blankSheet, .brokenLink, .wrongTarget, .absolutePath, .outsideBinder,
    .unreachableSheet, .duplicateSheet, .misplacedSheet, .conflictedCopy, .badRect, .overlappingLinks, .nameCase,
    .badName, .misprintedName, .stalePlacement, .unreadablePlacements, .noText, .fontNotEmbedded, .missingAddresses,
    .missingCenterlines, .noGeoreferencing, .staleMark, .unreadableMarks, .markConflict, .manyPages, .gridGap,
  ]

  /// All findings, by sheet in natural order and then by rule, and how many more were turned off. `grade` gives a
  /// rule's severity on a sheet, or nil where it is off.
  package static func findings(
    in inspection: Inspection, grade: (Rule, _ sheet: String?) -> Severity? = { rule, _ in rule.severity }
  ) -> (
    findings: [Finding], silencedCount: Int
  ) {
    var findings: [Finding] = []
    var silencedCount = 0
    for rule in all {
      for var finding in rule.check(inspection) {
        if let severity = grade(rule, finding.sheet) {
          finding.rule = rule.name
          finding.severity = severity
          findings.append(finding)
        } else if rule.severity != .info {
          silencedCount += 1
        }
      }
    }
    return (inOrderOfSheets(findings, in: inspection.series), silencedCount)
  }

  /// Those about the whole binder come first, and those about a sheet that it lacks come last.
  private static func inOrderOfSheets(_ findings: [Finding], in series: MapSeries) -> [Finding] {
    func rank(_ finding: Finding) -> Int {
      guard let sheet = finding.sheet else { return .min }
      return series.index(of: sheet) ?? .max
    }
    return findings.sorted { rank($0) < rank($1) }
  }
}
