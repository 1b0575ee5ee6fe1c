import BoltCore
import BoltModel

/// One thing that can be wrong with a binder. Each rule is a pure function, in a file of its own.
package struct Rule: Sendable {
  package let name: String, severity: Severity, summary: String
  let check: @Sendable (Inspection) -> [Finding]

  package static let all: [Rule] = [
    .missingOverview, .unreadable, .damagedPage, .blankSheet, .brokenLink, .wrongTarget, .absolutePath, .outsideBinder,
    .unreachableSheet, .duplicateSheet, .misplacedSheet, .conflictedCopy, .badRect, .overlappingLinks, .nameCase,
    .badName, .noText, .fontNotEmbedded, .missingAddresses, .staleMark, .unreadableMarks, .manyPages, .gridGap,
  ]

  /// All findings, by sheet in natural order and then by rule, and how many more bolt.ini turned off.
  package static func findings(in inspection: Inspection, grades: RuleGrades = RuleGrades()) -> (
    findings: [Finding], silencedCount: Int
  ) {
    let atlas = inspection.atlas
    var silencedCount = 0
    let findings = all.flatMap { rule in
      rule.check(inspection).compactMap { found -> Finding? in
        guard let severity = grades.severity(of: rule.name, on: found.sheet, otherwise: rule.severity) else {
          if rule.severity != .info { silencedCount += 1 }
          return nil
        }
        var finding = found
        (finding.rule, finding.severity) = (rule.name, severity)
        return finding
      }
    }
    func rank(_ finding: Finding) -> Int { finding.sheet == nil ? -1 : finding.sheet.flatMap(atlas.index) ?? .max }
    let ordered = findings.enumerated().sorted { (rank($0.element), $0.offset) < (rank($1.element), $1.offset) }
    return (ordered.map(\.element), silencedCount)
  }
}

extension Finding {
  func on(_ sheet: Sheet, page: Int? = nil, rect: Rect? = nil) -> Finding {
    var finding = self
    (finding.sheet, finding.file, finding.page, finding.rect) = (sheet.name, sheet.file, page, rect)
    return finding
  }
}
