import BoltLayout
import Glibc

/// What the [rules] sections of bolt.ini say.
package struct RuleGrades: Sendable {
  private struct Grade {
    let entry: INIFile.Entry
    /// Nil turns the rule off.
    let severity: Severity?

    /// Shell patterns. None means the whole binder.
    var sheets: [String] { entry.subject.parts(",").map(\.trimmed) }

    func names(_ sheet: String) -> Bool { sheets.contains { fnmatch($0.caseless, sheet.caseless, 0) == 0 } }
  }

  private var grades: [Grade] = []

  package init() {}

  mutating func read(_ entry: INIFile.Entry) throws {
    let severity: Severity? = try entry.choice(["off": nil, "info": .info, "warning": .warning, "error": .error])
    grades.append(Grade(entry: entry, severity: severity))
  }

  /// A rule's severity on a sheet; nil if it is off there. The last matching line wins, and a sheet's over the binder's.
  package func severity(of rule: String, on sheet: String?, otherwise usual: Severity) -> Severity? {
    let ofRule = grades.filter { $0.entry.key == rule }
    let ofSheet = sheet.flatMap { sheet in ofRule.last { $0.names(sheet) } }
    guard let grade = ofSheet ?? ofRule.last(where: \.sheets.isEmpty) else { return usual }
    return grade.severity
  }

  package func warnings(knownRules: [String]) -> [String] {
    grades.filter { !knownRules.contains($0.entry.key) }.map { $0.entry.warningOfUnknownKey(known: knownRules) }
  }
}
